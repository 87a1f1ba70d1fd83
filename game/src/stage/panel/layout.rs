//! How much room the parts of a panel need. All lengths are in the font's own pixels.

use glam::{Vec2, vec2};

use super::contents::{Line, Panel, Place, Row};
use crate::stage::pen::Pen;

// Sizes in lines of small text.
pub const BADGE_HEIGHT: f32 = 4.6;
pub const LINE_PITCH: f32 = 1.3;
pub const GAP: f32 = 0.8;
/// Between two columns.
pub const GUTTER: f32 = 1.6;
const HEADING_HEIGHT: f32 = 2.0;
const KEY_PITCH: f32 = 2.8;
const LEAST_WIDTH: f32 = 21.0;
/// Of a text that stands beside the rows.
const LEAST_TEXT_WIDTH: f32 = 16.0;
/// Room for a value that changes, so that the panel keeps its size.
const STEPPED_WIDTH: f32 = 10.0;

pub const HEADING_SCALE: f32 = 2.0;
/// The hints of an aside differ from row to row, so it keeps this many lines for them.
const ASIDE_HINT_LINES: usize = 3;

/// How the text and the rows stand, between the heading and the hint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The text over the rows.
    Stacked,
    /// The same, with the rows in two columns.
    Columns,
    /// The text on the left, and the rows on the right.
    Split,
}

/// What a layout must go by.
#[derive(Clone, Copy)]
pub struct Terms {
    pub form: Form,
    pub is_upright: bool,
    /// The least height of a row and width of a key under a finger, or 0.
    pub finger: f32,
    /// Text wraps to stay within it. Rows and tables cannot.
    pub most_width: f32,
}

pub struct Layout {
    pub form: Form,
    /// Of the panel's inside.
    pub width: f32,
    /// With the gap below it.
    pub heading_height: f32,
    /// Of the badge and the lines.
    pub text: Vec2,
    pub column_widths: Vec<f32>,
    /// Of the keys and the rows.
    pub rows: Vec2,
    pub key_height: f32,
    pub rows_a_column: usize,
    /// Of the rows' text.
    pub row_scale: f32,
    pub row: Vec2,
    pub hint: Vec<String>,
    /// With the gap above it.
    pub hint_height: f32,
    /// Of the text and the rows together, which is what scrolls.
    pub body_height: f32,
}

/// The width of a value with an arrow on each side, in the unit of both arguments.
pub fn stepper_width(value_width: f32, line: f32) -> f32 {
    (value_width + 3.0 * line).max(STEPPED_WIDTH * line)
}

impl Layout {
    pub fn new(panel: &Panel, pen: &Pen, terms: Terms) -> Self {
        let line = pen.height();
        let row_scale = row_scale(panel, pen);
        let column_widths = column_widths(panel, pen);
        let [width, text_width, rows_width] = widths(panel, pen, terms);

        let row_columns = if terms.form == Form::Columns { 2 } else { 1 };
        let rows_a_column = panel.plain_rows().len().div_ceil(row_columns).max(1);
        let row_padding = if terms.is_upright { 1.5 } else { 0.7 };
        let row = vec2(
            (rows_width + GUTTER * line) / row_columns as f32 - GUTTER * line,
            (line * (row_scale + row_padding)).max(terms.finger),
        );
        let key_height = if terms.finger > 0.0 { terms.finger } else { KEY_PITCH * line };
        let [_, key_rows] = panel.key_grid();
        let plain_height = rows_a_column.min(panel.plain_rows().len()) as f32 * row.y;
        let rows = vec2(rows_width, key_rows as f32 * key_height + plain_height);

        let badge_height = if panel.badge.is_empty() { 0.0 } else { BADGE_HEIGHT * line };
        let lines_height = wrapped_line_count(panel, pen, text_width) as f32 * LINE_PITCH * line;
        let text = vec2(text_width, stacked_height([badge_height, lines_height], GAP * line));
        let body_height = match terms.form {
            Form::Stacked | Form::Columns => stacked_height([text.y, rows.y], GAP * line),
            Form::Split => text.y.max(rows.y),
        };

        let mut hint = pen.wrap(&panel.hint, width);
        if panel.place == Place::Aside && hint.len() < ASIDE_HINT_LINES {
            hint.resize(ASIDE_HINT_LINES, String::new());
        }
        Self {
            form: terms.form,
            width,
            heading_height: if panel.heading.is_empty() { 0.0 } else { (HEADING_HEIGHT + GAP) * line },
            text,
            column_widths,
            rows,
            key_height,
            rows_a_column,
            row_scale,
            row,
            hint_height: if hint.is_empty() { 0.0 } else { (GAP + hint.len() as f32 * LINE_PITCH) * line },
            hint,
            body_height,
        }
    }

    /// Of the panel's inside, if nothing scrolls.
    pub fn extent(&self) -> Vec2 {
        vec2(self.width, self.heading_height + self.body_height + self.hint_height)
    }
}

/// The width of what cannot wrap.
pub fn least_width(panel: &Panel, pen: &Pen, form: Form) -> f32 {
    let gutter = GUTTER * pen.height();
    let table = table_width(panel, pen);
    let row = widest_row(panel, pen);
    match form {
        Form::Stacked => table.max(row),
        Form::Columns => table.max(2.0 * row + gutter),
        Form::Split => table.max(LEAST_TEXT_WIDTH * pen.height()) + gutter + row,
    }
}

/// Of the panel's inside, of its text and of its rows.
fn widths(panel: &Panel, pen: &Pen, terms: Terms) -> [f32; 3] {
    let line = pen.height();
    let mut wanted = pen.width(&panel.heading) * HEADING_SCALE;
    if panel.place != Place::Low {
        wanted = wanted.max(LEAST_WIDTH * line);
    }
    if panel.key_count > 0 {
        let [columns, _] = panel.key_grid();
        wanted = wanted.max(columns as f32 * (KEY_PITCH * line).max(1.2 * terms.finger));
    }
    let text = paragraph_width(panel, pen, terms.is_upright);
    // A short label still needs a row that is easy to hit.
    let row = widest_row(panel, pen).max(4.0 * terms.finger);
    wanted = wanted.max(match terms.form {
        Form::Stacked => text.max(row),
        Form::Columns => text.max(2.0 * row + GUTTER * line),
        Form::Split => text.max(table_width(panel, pen)).max(LEAST_TEXT_WIDTH * line) + GUTTER * line + row,
    });
    let least = least_width(panel, pen, terms.form);
    let width = wanted.min(terms.most_width).max(least);
    if terms.form != Form::Split {
        return [width; 3];
    }
    let rows_width = row.min(widest_row(panel, pen) + width - least);
    [width, width - GUTTER * line - rows_width, rows_width]
}

/// The width of the longest text, short of where text wraps.
fn paragraph_width(panel: &Panel, pen: &Pen, is_upright: bool) -> f32 {
    let wrap_lines = if is_upright { 27.0 } else { 40.0 };
    let paragraphs = panel.lines.iter().filter_map(|line| match line {
        Line::Text(text) | Line::Golden(text) => Some(text.as_str()),
        Line::Cells(_) | Line::GoldenCells(_) => None,
    });
    pen.widest(paragraphs).min(wrap_lines * pen.height())
}

fn table_width(panel: &Panel, pen: &Pen) -> f32 {
    column_widths(panel, pen).iter().map(|column| column + 1.2 * pen.height()).sum()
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

/// Labels with no values beside them are set larger, but less so where all text is large already.
fn row_scale(panel: &Panel, pen: &Pen) -> f32 {
    match (panel.rows.iter().any(|row| !row.value.is_empty()), pen.stage.is_touched) {
        (true, _) => 1.0,
        (false, true) => 1.25,
        (false, false) => 1.5,
    }
}

fn widest_row(panel: &Panel, pen: &Pen) -> f32 {
    let row_scale = row_scale(panel, pen);
    panel.plain_rows().iter().map(|row| row_width(row, pen, row_scale)).fold(0.0, f32::max)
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

/// The height of one block over another, with a gap if neither is empty.
fn stacked_height([upper, lower]: [f32; 2], gap: f32) -> f32 {
    if upper > 0.0 && lower > 0.0 { upper + gap + lower } else { upper + lower }
}
