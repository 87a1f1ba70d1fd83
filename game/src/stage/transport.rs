//! The strips along the edges of the picture: a replay's controls, and notices.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::{Content, Playback};

use super::pen::{CYAN, DARK, GOLD, Pen, WHITE};
use super::{Spot, Stage};
use crate::controls::Nudge;
use crate::menus::duration;

/// The most lines of one notice.
const NOTICE_LINES: usize = 6;

impl Stage {
    pub fn transport(&mut self, playback: &Playback, is_paused: bool, speed: f32) {
        let size = self.size;
        let Some(mut pen) = Pen::for_menus(self, playback.world().content()) else { return };
        let (small, line, length) = (pen.small(), pen.small() * pen.height(), playback.replay().ticks());
        let width = (size.x - 2.0 * line).min(44.0 * line);
        let at = vec2((size.x - width) / 2.0, size.y - 4.2 * line);
        pen.bar(at, vec2(width, 3.0 * small), playback.position() as f32 / length.max(1) as f32, CYAN);
        pen.stage.spots.push((at - Vec2::Y * line, vec2(width, 1.8 * line), Spot::Timeline));
        let time = format!("{} / {}", duration(playback.position()), duration(length));
        pen.text(&time, at - Vec2::Y * 1.4 * line, 0.0, small, WHITE);
        pen.text(&format!("REPLAY x{speed}"), at + vec2(width, -1.4 * line), 1.0, small, GOLD);
        let buttons = [
            ("BACK", Nudge::Back),
            ("-5s", Nudge::Left),
            (if is_paused { "PLAY" } else { "PAUSE" }, Nudge::Accept),
            ("+5s", Nudge::Right),
            ("SLOW", Nudge::Down),
            ("FAST", Nudge::Up),
        ];
        let pitch = width / buttons.len() as f32;
        for ((name, nudge), place) in buttons.into_iter().zip(0..) {
            let corner = at + vec2(pitch * place as f32 + small, line);
            pen.button(name, corner, vec2(pitch - 2.0 * small, 2.6 * line), small, Spot::Nudge(nudge));
        }
    }

    /// Draws notices upwards from the bottom edge.
    pub fn notices<'a>(&mut self, content: &Arc<Content>, notices: impl Iterator<Item = &'a str>) {
        let (size, mut notices) = (self.size, notices.peekable());
        let Some(mut pen) = notices.peek().and_then(|_| Pen::for_menus(self, content)) else { return };
        let (small, line, mut bottom) = (pen.small(), pen.small() * pen.height(), size.y);
        for notice in notices {
            let mut lines = pen.wrap(notice, (size.x - 2.0 * line) / small);
            lines.truncate(NOTICE_LINES);
            let height = (0.8 + 1.2 * lines.len() as f32) * line;
            bottom -= height;
            pen.stage.fill(Vec2::Y * bottom, vec2(size.x, height), DARK);
            pen.stage.fill(Vec2::Y * bottom, vec2(3.0 * small, height), GOLD);
            for (text, row) in lines.iter().zip(0..) {
                pen.text(text, vec2(line, bottom + (0.55 + 1.2 * row as f32) * line), 0.0, small, WHITE);
            }
        }
    }
}
