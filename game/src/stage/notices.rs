//! The strips along the bottom of the picture that hold notices.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::Content;

use super::Stage;
use super::pen::{DARK, GOLD, Pen, WHITE};

/// The most lines of one notice.
const NOTICE_LINES: usize = 6;

impl Stage {
    /// Draws notices upwards from the bottom edge.
    pub fn notices(&mut self, skin: &Arc<Content>, notices: &[&str]) {
        let size = self.size;
        let Some(mut pen) = Pen::for_menus(self, skin) else { return };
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
