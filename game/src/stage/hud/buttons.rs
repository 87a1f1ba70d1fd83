//! What a finger or a mouse cannot do by dragging.

use glam::{Vec2, vec2};
use voxcade_defs::{ActionTouch, AxisMouse, AxisTouch};
use voxcade_sim::{BoundAction, Input, World};

use super::Hud;
use crate::controls::{Device, ThumbStick, button_text};
use crate::stage::colors::{CYAN, WHITE, faded};
use crate::stage::hotspot::Target;
use crate::stage::pen::Pen;
use crate::stage::rect::Rect;

/// In lines.
const PAUSE_SIDE: f32 = 3.5;
const PAUSE_TOP: f32 = 5.5;
const BUTTON_EXTENT: Vec2 = vec2(6.0, 4.5);
const BUTTONS_A_COLUMN: usize = 4;
/// The dots in the rim of a stick.
const RIM_DOTS: u32 = 24;

/// `taken` is what the pieces of the HUD cover.
pub fn draw(pen: &mut Pen, world: &World, hud: &Hud, taken: &[Rect]) {
    let drags = world.content().scheme().axes.iter().any(|bound| bound.axis.mouse == AxisMouse::Drag);
    if hud.device == Device::Touch || (hud.device == Device::Mouse && drags) {
        // Alone, it keeps its place whatever comes and goes. Partners' pieces are there to stay.
        draw_pause(pen, if world.progress.players() > 1 { taken } else { &[] });
    }
    if hud.device == Device::Touch {
        draw_actions(pen, world);
        for stick in hud.sticks.iter().flatten() {
            draw_stick(pen, stick);
        }
    }
}

/// At the right edge, in the first place from the top that is not `taken`.
fn draw_pause(pen: &mut Pen, taken: &[Rect]) {
    let area = pen.stage.safe_area();
    let line = pen.line();
    let side = (PAUSE_SIDE * line).max(pen.stage.least_target());
    let first = vec2(area.end().x - line - side, area.corner.y + PAUSE_TOP * line);
    let places = (0..4).map(|step| Rect::new(first + Vec2::Y * 5.0 * line * step as f32, Vec2::splat(side)));
    let mut free = places.filter(|place| taken.iter().all(|piece| !piece.overlaps(*place)));
    let corner = free.next().map_or(first, |place| place.corner);
    pen.button("II", corner, Vec2::splat(side), pen.small(), Target::Pause);
}

/// In columns from a bottom corner, where the thumb is that does not move the player.
fn draw_actions(pen: &mut Pen, world: &World) {
    let scheme = world.content().scheme();
    let line = pen.line();
    let area = pen.stage.safe_area().shrunk(Vec2::splat(line));
    let is_on_right = scheme.axes.iter().any(|bound| bound.axis.touch == AxisTouch::LeftStick);
    let buttons = scheme.actions.iter().rev().filter(|bound| has_button(bound, world));
    let named: Vec<_> =
        buttons.map(|bound| (button_text(&bound.action, &pen.stage.text), bound.bit)).collect();
    let widest = pen.widest(named.iter().map(|(name, _)| name.as_str())) * pen.small() + line;
    let least = (BUTTON_EXTENT * line).max(Vec2::splat(pen.stage.least_target()));
    let extent = vec2(widest.min(area.extent.x / 3.0).max(least.x), least.y);
    let pitch = extent + line;
    // On the right, a column must end below the pause button.
    let pause_end = PAUSE_TOP * line + (PAUSE_SIDE * line).max(pen.stage.least_target());
    let fitting = ((area.extent.y + line - pause_end) / pitch.y) as usize;
    let column_length = fitting.clamp(1, BUTTONS_A_COLUMN);
    for (place, (name, bit)) in named.iter().enumerate() {
        let from_corner = vec2((place / column_length) as f32, (place % column_length) as f32) * pitch;
        let left =
            if is_on_right { area.end().x - from_corner.x - extent.x } else { area.corner.x + from_corner.x };
        let top = area.end().y - from_corner.y - extent.y;
        pen.button(name, vec2(left, top), extent, pen.small(), Target::Action(*bit));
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
