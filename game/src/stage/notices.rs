//! The strips along the bottom of the picture that hold notices.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::Content;

use super::canvas::Stage;
use super::colors::{DARK, GOLD, WHITE};
use super::pen::{Align, Pen};

/// Of one notice.
const MOST_LINES: usize = 6;

/// Draws notices upwards from the bottom of the safe area.
pub fn draw_notices(stage: &mut Stage, skin: &Arc<Content>, notices: &[&str]) {
    let size = stage.size;
    let area = stage.safe_area();
    let Some(mut pen) = Pen::for_menus(stage, skin) else { return };
    let small = pen.small();
    let line = pen.line();
    let mut top = area.end().y;
    pen.stage.fill(Vec2::Y * top, vec2(size.x, size.y - top), DARK);
    for notice in notices {
        let mut lines = pen.wrap(pen.stage.text.get(notice), (area.extent.x - 2.0 * line) / small);
        lines.truncate(MOST_LINES);
        let height = (0.8 + 1.2 * lines.len() as f32) * line;
        top -= height;
        pen.stage.fill(Vec2::Y * top, vec2(size.x, height), DARK);
        pen.stage.fill(vec2(area.corner.x, top), vec2(3.0 * pen.dot(small), height), GOLD);
        for (row, text) in lines.iter().enumerate() {
            let at = vec2(area.corner.x + line, top + (0.55 + 1.2 * row as f32) * line);
            pen.text(text, at, Align::Left, small, WHITE);
        }
    }
}
