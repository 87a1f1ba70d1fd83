//! A replay's timeline and buttons.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::{Content, Playback};

use super::pen::{CYAN, GOLD, Pen, WHITE};
use super::{Hotspot, Stage, Target};
use crate::controls::MenuInput;
use crate::words::duration;

impl Stage {
    pub fn transport(&mut self, skin: &Arc<Content>, playback: &Playback, is_paused: bool, speed: f32) {
        let size = self.size;
        let Some(mut pen) = Pen::for_menus(self, skin) else { return };
        let (small, line, length) = (pen.small(), pen.small() * pen.height(), playback.replay().ticks());
        let width = (size.x - 2.0 * line).min(44.0 * line);
        let at = vec2((size.x - width) / 2.0, size.y - 4.2 * line);
        pen.bar(at, vec2(width, 3.0 * small), playback.position() as f32 / length.max(1) as f32, CYAN);
        pen.stage.hotspots.push(Hotspot {
            corner: at - Vec2::Y * line,
            extent: vec2(width, 1.8 * line),
            target: Target::Timeline,
        });
        let time = format!("{} / {}", duration(playback.position()), duration(length));
        pen.text(&time, at - Vec2::Y * 1.4 * line, 0.0, small, WHITE);
        pen.text(&format!("REPLAY x{speed}"), at + vec2(width, -1.4 * line), 1.0, small, GOLD);
        let buttons = [
            ("BACK", MenuInput::Back),
            ("-5s", MenuInput::Left),
            (if is_paused { "PLAY" } else { "PAUSE" }, MenuInput::Accept),
            ("+5s", MenuInput::Right),
            ("SLOW", MenuInput::Down),
            ("FAST", MenuInput::Up),
        ];
        let pitch = width / buttons.len() as f32;
        for ((name, input), place) in buttons.into_iter().zip(0..) {
            let corner = at + vec2(pitch * place as f32 + small, line);
            pen.button(name, corner, vec2(pitch - 2.0 * small, 2.6 * line), small, Target::MenuInput(input));
        }
    }
}
