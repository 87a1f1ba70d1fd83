//! Drawing the pieces of a HUD.

use glam::{UVec2, Vec2, vec2};

use super::layout::{Figure, Mark};
use crate::stage::pen::{Align, Pen};
use crate::stage::rect::Rect;

/// From one line of a text to the next, in its own heights.
const LINE_PITCH: f32 = 1.2;

/// Draws a mark that was laid out in `area`, and returns what it covers.
pub fn draw(pen: &mut Pen, area: Rect, mark: &Mark) -> Rect {
    let line = pen.line();
    let at = area.corner + mark.at * line;
    let height = mark.size * line;
    let start = |width: f32| at - Vec2::X * width * mark.align;
    match &mark.figure {
        Figure::Text(text) => draw_text(pen, area, mark, text),
        &Figure::Bar { width, share } => {
            let bar = Rect::new(start(width * line), vec2(width * line, height));
            pen.bar(bar.corner, bar.extent, share, mark.color);
            bar
        }
        Figure::Icons { sprite, count } => {
            let Some(info) = pen.content.sprite(sprite) else { return Rect::default() };
            let pixels = UVec2::from(info.sprite.frames[0].size).as_vec2();
            let extent = pixels * (height / pixels.y.max(1.0));
            let dot = pen.dot(pen.small());
            let pitch = extent.x + 2.0 * dot;
            let width = pitch * *count as f32;
            for place in 0..*count {
                pen.nine_slice(sprite, start(width) + Vec2::X * pitch * place as f32, extent, dot);
            }
            Rect::new(start(width), vec2(width, height))
        }
    }
}

/// A text that would cross a side is moved in, and one that is wider than `area` is set smaller.
fn draw_text(pen: &mut Pen, area: Rect, mark: &Mark, text: &str) -> Rect {
    let at = area.corner + mark.at * pen.line();
    let widest = pen.widest(text.lines());
    let scale = (mark.size * pen.small()).min(area.extent.x / widest.max(1.0));
    let width = widest * scale;
    let left = area.keep_across(at.x - width * mark.align, width);
    let pitch = LINE_PITCH * pen.height() * scale;
    for (row, words) in text.lines().enumerate() {
        let indent = (width - pen.width(words) * scale) * mark.align;
        pen.text(words, vec2(left + indent, at.y + pitch * row as f32), Align::Left, scale, mark.color);
    }
    Rect::new(vec2(left, at.y), vec2(width, pitch * text.lines().count() as f32))
}
