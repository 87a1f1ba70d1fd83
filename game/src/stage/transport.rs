//! A replay's timeline and buttons.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::{Content, Playback};

use super::canvas::Stage;
use super::colors::{CYAN, GOLD, WHITE};
use super::hotspot::{Hotspot, Target};
use super::pen::{Align, Pen};
use crate::controls::MenuInput;
use crate::words::duration;

pub fn draw_transport(
    stage: &mut Stage,
    skin: &Arc<Content>,
    playback: &Playback,
    is_paused: bool,
    speed: f32,
) {
    let size = stage.size;
    let Some(mut pen) = Pen::for_menus(stage, skin) else { return };
    let line = pen.line();
    let width = (size.x - 2.0 * line).min(44.0 * line);
    let at = vec2((size.x - width) / 2.0, size.y - 4.2 * line);
    timeline(&mut pen, at, width, playback, speed);
    buttons(&mut pen, at, width, is_paused);
}

fn timeline(pen: &mut Pen, at: Vec2, width: f32, playback: &Playback, speed: f32) {
    let small = pen.small();
    let line = pen.line();
    let length = playback.replay().ticks();
    let share_played = playback.position() as f32 / length.max(1) as f32;
    pen.bar(at, vec2(width, 3.0 * pen.dot(small)), share_played, CYAN);
    pen.stage.hotspots.push(Hotspot {
        corner: at - Vec2::Y * line,
        extent: vec2(width, 1.8 * line),
        target: Target::Timeline,
    });
    let time = format!("{} / {}", duration(playback.position()), duration(length));
    pen.text(&time, at - Vec2::Y * 1.4 * line, Align::Left, small, WHITE);
    let title = pen.stage.text.fill("REPLAY x{speed}", &[("speed", &speed)]);
    pen.text(&title, at + vec2(width, -1.4 * line), Align::Right, small, GOLD);
}

fn buttons(pen: &mut Pen, timeline_start: Vec2, width: f32, is_paused: bool) {
    let small = pen.small();
    let line = pen.line();
    let buttons = [
        ("BACK", MenuInput::Back),
        ("-5s", MenuInput::Left),
        (if is_paused { "PLAY" } else { "PAUSE" }, MenuInput::Accept),
        ("+5s", MenuInput::Right),
        ("SLOW", MenuInput::Down),
        ("FAST", MenuInput::Up),
    ];
    let pitch = width / buttons.len() as f32;
    let extent = vec2(pitch - 2.0 * pen.dot(small), 2.6 * line);
    for (column, (name, input)) in buttons.into_iter().enumerate() {
        let corner = timeline_start + vec2(pitch * column as f32 + pen.dot(small), line);
        let name = pen.stage.text.get(name).to_owned();
        pen.button(&name, corner, extent, small, Target::MenuInput(input));
    }
}
