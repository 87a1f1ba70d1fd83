//! A replay's timeline and buttons.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::{Content, Playback};

use super::canvas::Stage;
use super::colors::{CYAN, GOLD, WHITE};
use super::hotspot::{Hotspot, Target};
use super::pen::{Align, Pen};
use super::rect::Rect;
use crate::controls::MenuInput;
use crate::words::duration;

const BUTTON_COUNT: usize = 6;
/// Under a finger, a bar of this many fingers across has its buttons beside the timeline, and covers less.
const WIDE: f32 = 13.0;
/// The share of such a bar that is for the buttons.
const BUTTON_SHARE: f32 = 0.6;

/// Where the two parts are, in pixels.
struct Layout {
    /// With the time and the speed over its track.
    timeline: Rect,
    buttons: Rect,
}

impl Layout {
    fn new(pen: &Pen) -> Self {
        let line = pen.line();
        let least = pen.stage.least_target();
        let area = pen.stage.safe_area().shrunk(vec2(line, 0.6 * line));
        let height = (2.6 * line).max(least);
        let width = area.extent.x.min((44.0 * line).max(16.0 * least));
        let corner = area.point(vec2(0.5, 1.0)) - vec2(width / 2.0, height);
        let bottom_row = Rect::new(corner, vec2(width, height));
        if pen.stage.is_touched && width >= WIDE * least {
            let buttons = Rect::new(corner, vec2(BUTTON_SHARE * width, height));
            let timeline = Rect::between(vec2(buttons.end().x + line, corner.y), bottom_row.end());
            return Self { timeline, buttons };
        }
        Self { timeline: Rect::new(corner - Vec2::Y * height, bottom_row.extent), buttons: bottom_row }
    }
}

/// The rows at the bottom of the safe area that [`draw_transport`] covers.
pub fn transport_height(stage: &mut Stage, skin: &Arc<Content>) -> f32 {
    let bottom = stage.safe_area().end().y;
    Pen::for_menus(stage, skin).map_or(0.0, |pen| bottom - Layout::new(&pen).timeline.corner.y)
}

pub fn draw_transport(
    stage: &mut Stage,
    skin: &Arc<Content>,
    playback: &Playback,
    is_paused: bool,
    speed: f32,
) {
    let Some(mut pen) = Pen::for_menus(stage, skin) else { return };
    let layout = Layout::new(&pen);
    timeline(&mut pen, layout.timeline, playback, speed);
    buttons(&mut pen, layout.buttons, is_paused);
}

fn timeline(pen: &mut Pen, area: Rect, playback: &Playback, speed: f32) {
    let line = pen.line();
    let dot = pen.dot(pen.small());
    let length = playback.replay().ticks();
    let share_played = playback.position() as f32 / length.max(1) as f32;
    let track = Rect::new(area.point(vec2(0.0, 0.5)) + Vec2::Y * 0.4 * line, vec2(area.extent.x, 3.0 * dot));
    pen.bar(track.corner, track.extent, share_played, CYAN);
    let knob = vec2(5.0, 9.0) * dot;
    pen.stage.fill(track.point(vec2(share_played, 0.5)) - knob / 2.0, knob, WHITE);
    pen.stage.hotspots.push(Hotspot { area, target: Target::Timeline });

    let time = format!("{} / {}", duration(playback.position()), duration(length));
    let title = pen.stage.text.fill("REPLAY x{speed}", &[("speed", &speed)]);
    let scale = pen.small().min(area.extent.x / (pen.width(&time) + pen.height() + pen.width(&title)));
    let start = track.corner - Vec2::Y * 1.4 * line;
    pen.text(&time, start, Align::Left, scale, WHITE);
    pen.text(&title, start + Vec2::X * area.extent.x, Align::Right, scale, GOLD);
}

fn buttons(pen: &mut Pen, area: Rect, is_paused: bool) {
    let small = pen.small();
    let buttons: [_; BUTTON_COUNT] = [
        ("BACK", MenuInput::Back),
        ("-5s", MenuInput::Left),
        (if is_paused { "PLAY" } else { "PAUSE" }, MenuInput::Accept),
        ("+5s", MenuInput::Right),
        ("SLOW", MenuInput::Down),
        ("FAST", MenuInput::Up),
    ];
    let pitch = area.extent.x / BUTTON_COUNT as f32;
    let extent = vec2(pitch - 2.0 * pen.dot(small), area.extent.y);
    for (column, (name, input)) in buttons.into_iter().enumerate() {
        let corner = area.corner + Vec2::X * (pitch * column as f32 + pen.dot(small));
        let name = pen.stage.text.get(name).to_owned();
        pen.button(&name, corner, extent, small, Target::MenuInput(input));
    }
}
