//! How much room a panel needs.

use glam::{Vec2, vec2};

use super::contents::{KEY_COLUMNS, Line, Panel, Place, Row};
use crate::stage::pen::Pen;

// Sizes in lines of small text.
pub const HEADING_HEIGHT: f32 = 2.0;
pub const BADGE_HEIGHT: f32 = 4.6;
pub const LINE_PITCH: f32 = 1.3;
pub const GAP: f32 = 0.8;
pub const KEY_PITCH: f32 = 2.8;
const LEAST_WIDTH: f32 = 21.0;
/// Room for a value that changes, so that the panel keeps its size.
const STEPPED_WIDTH: f32 = 10.0;

pub const HEADING_SCALE: f32 = 2.0;
/// The hints of an aside differ from row to row, so it keeps this many lines for them.
const ASIDE_HINT_LINES: usize = 3;

/// A panel, measured in the font's own pixels.
pub struct Layout {
    /// The inside of the panel.
    pub extent: Vec2,
    pub column_widths: Vec<f32>,
    /// Of the rows' text.
    pub row_scale: f32,
    pub row_pitch: f32,
    pub hint: Vec<String>,
}

/// The width of a value with an arrow on each side, in the unit of both arguments.
pub fn stepper_width(value_width: f32, line: f32) -> f32 {
    (value_width + 3.0 * line).max(STEPPED_WIDTH * line)
}

impl Layout {
    pub fn new(panel: &Panel, pen: &Pen, is_upright: bool) -> Self {
        let line = pen.height();
        let has_values = panel.rows.iter().any(|row| !row.value.is_empty());
        let row_scale = if has_values { 1.0 } else { 1.5 };
        let row_padding = if is_upright { 1.5 } else { 0.7 };
        let row_pitch = line * (row_scale + row_padding);
        let column_widths = column_widths(panel, pen);

        let table_width = column_widths.iter().map(|column| column + 1.2 * line).sum();
        let mut width = text_width(panel, pen, is_upright).max(table_width);
        for row in panel.plain_rows() {
            width = width.max(row_width(row, pen, row_scale));
        }
        if panel.place != Place::Low {
            width = width.max(LEAST_WIDTH * line);
        }

        if panel.key_count > 0 {
            width = width.max(KEY_COLUMNS as f32 * KEY_PITCH * line);
        }

        let mut hint = pen.wrap(&panel.hint, width);
        if panel.place == Place::Aside && hint.len() < ASIDE_HINT_LINES {
            hint.resize(ASIDE_HINT_LINES, String::new());
        }
        let blocks = [
            if panel.heading.is_empty() { 0.0 } else { HEADING_HEIGHT * line },
            if panel.badge.is_empty() { 0.0 } else { BADGE_HEIGHT * line },
            wrapped_line_count(panel, pen, width) as f32 * LINE_PITCH * line,
            panel.key_count.div_ceil(KEY_COLUMNS) as f32 * KEY_PITCH * line
                + panel.plain_rows().len() as f32 * row_pitch,
            hint.len() as f32 * LINE_PITCH * line,
        ];
        let height = stacked_height(&blocks, GAP * line);
        Self { extent: vec2(width, height), column_widths, row_scale, row_pitch, hint }
    }
}

/// The width of the heading or the longest text, short of where text wraps.
fn text_width(panel: &Panel, pen: &Pen, is_upright: bool) -> f32 {
    let wrap_lines = if is_upright { 27.0 } else { 40.0 };
    let wrap_width = wrap_lines * pen.height();
    let mut width = pen.width(&panel.heading) * HEADING_SCALE;
    for line in &panel.lines {
        if let Line::Text(text) | Line::Golden(text) = line {
            width = width.max(pen.width(text).min(wrap_width));
        }
    }
    width
}

fn column_widths(panel: &Panel, pen: &Pen) -> Vec<f32> {
    let mut widths = Vec::<f32>::new();
    for line in &panel.lines {
        let (Line::Cells(cells) | Line::GoldenCells(cells)) = line else { continue };
        if widths.len() < cells.len() {
            widths.resize(cells.len(), 0.0);
        }
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = width.max(pen.width(cell));
        }
    }
    widths
}

fn row_width(row: &Row, pen: &Pen, row_scale: f32) -> f32 {
    let line = pen.height();
    let mut value_width = pen.width(&row.value);
    if row.is_stepped {
        value_width = stepper_width(value_width, line);
    }
    pen.width(&row.label) * row_scale + value_width + 2.0 * line
}

fn wrapped_line_count(panel: &Panel, pen: &Pen, width: f32) -> usize {
    let count = |line: &Line| match line {
        Line::Text(text) | Line::Golden(text) => pen.wrap(text, width).len().max(1),
        Line::Cells(_) | Line::GoldenCells(_) => 1,
    };
    panel.lines.iter().map(count).sum()
}

/// The height of the blocks that are not empty, with a gap between each and the next.
fn stacked_height(blocks: &[f32], gap: f32) -> f32 {
    let with_gaps: f32 = blocks.iter().filter(|&&block| block > 0.0).map(|block| block + gap).sum();
    with_gaps - gap
}
