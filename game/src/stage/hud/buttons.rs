//! What a finger or a mouse cannot do by dragging.

use glam::{Vec2, vec2};
use voxcade_defs::{ActionTouch, AxisMouse, AxisTouch};
use voxcade_sim::{BoundAction, Input, World};

use super::Hud;
use crate::controls::{Device, ThumbStick, button_text};
use crate::stage::colors::{CYAN, WHITE, faded};
use crate::stage::hotspot::Target;
use crate::stage::pen::Pen;

/// In lines, with the gap between two.
const BUTTON_PITCH: f32 = 5.5;
const BUTTONS_A_COLUMN: usize = 4;
/// The dots in the rim of a stick.
const RIM_DOTS: u32 = 24;

pub fn draw(pen: &mut Pen, world: &World, hud: &Hud) {
    let scheme = world.content().scheme();
    let line = pen.line();
    let drags = scheme.axes.iter().any(|bound| bound.axis.mouse == AxisMouse::Drag);
    if hud.device == Device::Touch || (hud.device == Device::Mouse && drags) {
        let at = vec2(pen.stage.size.x - 4.5 * line, 5.5 * line);
        pen.button("II", at, Vec2::splat(3.5 * line), pen.small(), Target::Pause);
    }
    if hud.device != Device::Touch {
        return;
    }
    // They go where the thumb is that does not move the player.
    let is_on_right = scheme.axes.iter().any(|bound| bound.axis.touch == AxisTouch::LeftStick);
    let buttons = scheme.actions.iter().rev().filter(|bound| has_button(bound, world));
    for (place, bound) in buttons.enumerate() {
        let name = button_text(&bound.action, &pen.stage.text);
        let extent = vec2((pen.width(&name) * pen.small() + line).max(6.0 * line), 4.5 * line);
        let from_edge = line + (place / BUTTONS_A_COLUMN) as f32 * 9.0 * line;
        let left = if is_on_right { pen.stage.size.x - from_edge - extent.x } else { from_edge };
        let top = pen.stage.size.y - BUTTON_PITCH * line * (place % BUTTONS_A_COLUMN + 1) as f32;
        pen.button(&name, vec2(left, top), extent, pen.small(), Target::Action(bound.bit));
    }
    for stick in hud.sticks.iter().flatten() {
        draw_stick(pen, stick);
    }
}

/// A game that declares no actions shows those of a `PlayerControl` only while they would do something.
fn has_button(bound: &BoundAction, world: &World) -> bool {
    let mut players = world.entities.tables.player_control.iter();
    let is_of_use = match bound.bit {
        _ if world.content().game.actions.is_some() => true,
        Input::DASH => players.any(|(_, player)| player.dash_speed > 0.0),
        Input::BOMB => world.bombs() > 0,
        _ => true,
    };
    bound.action.touch == ActionTouch::Button && is_of_use
}

fn draw_stick(pen: &mut Pen, stick: &ThumbStick) {
    let dot = Vec2::splat(stick.radius * 0.07);
    for place in 0..RIM_DOTS {
        let way = Vec2::from_angle(place as f32 * std::f32::consts::TAU / RIM_DOTS as f32);
        pen.stage.fill(stick.centre + way * stick.radius - dot / 2.0, dot, faded(WHITE, 0.4));
    }
    let knob = Vec2::splat(stick.radius * 0.5);
    pen.stage.fill(stick.centre + stick.push * stick.radius - knob / 2.0, knob, faded(CYAN, 0.35));
}
