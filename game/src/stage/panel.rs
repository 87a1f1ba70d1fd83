//! A panel with a heading, text, a table and rows to choose from. Every menu is one.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::Content;

use super::pen::{CYAN, GOLD, MUTED, Pen, WHITE, faded};
use super::{Hotspot, Stage, Target};

#[derive(Default)]
pub struct Panel {
    pub heading: String,
    /// A rank, drawn very large.
    pub badge: String,
    pub lines: Vec<Line>,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// Said of the selected row, or of the keys.
    pub hint: String,
    pub place: Place,
}

pub enum Line {
    Text(String),
    Golden(String),
    /// A line of a table, with the first cell on the left and the others on the right of their columns.
    Cells(Vec<String>),
    GoldenCells(Vec<String>),
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Whether left and right step the value.
    pub is_stepped: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Middle,
    /// Beneath the logo, and beside the field if there is room.
    Low,
    /// On the right, or at the bottom of an upright picture, to leave room for what it speaks of.
    Aside,
}

/// Sizes in lines of small text.
const MARGIN: f32 = 1.6;
const LINE_PITCH: f32 = 1.3;
const GAP: f32 = 0.8;
/// Room for a value that changes, so that the panel keeps its size.
const STEPPED_WIDTH: f32 = 10.0;

/// A panel, measured in the font's own pixels.
struct Layout {
    /// The inside of the panel.
    extent: Vec2,
    columns: Vec<f32>,
    /// The scale of the rows' text, and how far apart they are.
    rows: (f32, f32),
    hint: Vec<String>,
}

impl Panel {
    fn measure(&self, pen: &Pen, is_upright: bool) -> Layout {
        let (line, mut columns) = (pen.height(), Vec::<f32>::new());
        let row_scale = if self.rows.iter().all(|row| row.value.is_empty()) { 1.5 } else { 1.0 };
        let row_pitch = line * (row_scale + if is_upright { 1.5 } else { 0.7 });
        let (mut width, longest) =
            (pen.width(&self.heading) * 2.0, if is_upright { 27.0 } else { 40.0 } * line);
        for shown in &self.lines {
            match shown {
                Line::Text(text) | Line::Golden(text) => width = width.max(pen.width(text).min(longest)),
                Line::Cells(cells) | Line::GoldenCells(cells) => {
                    columns.resize(columns.len().max(cells.len()), 0.0);
                    columns
                        .iter_mut()
                        .zip(cells)
                        .for_each(|(column, cell)| *column = column.max(pen.width(cell)));
                }
            }
        }
        width = width.max(columns.iter().map(|column| column + 1.2 * line).sum());
        for Row { label, value, is_stepped } in &self.rows {
            let value = if *is_stepped {
                (pen.width(value) + 3.0 * line).max(STEPPED_WIDTH * line)
            } else {
                pen.width(value)
            };
            width = width.max(pen.width(label) * row_scale + value + 2.0 * line);
        }
        width = width.max(if self.place == Place::Low { 0.0 } else { 21.0 * line });
        let mut hint = pen.wrap(&self.hint, width);
        // The hints of an aside differ from row to row.
        hint.resize(hint.len().max(if self.place == Place::Aside { 3 } else { 0 }), String::new());
        let lines = self.lines.iter().map(|shown| match shown {
            Line::Text(text) | Line::Golden(text) => pen.wrap(text, width).len().max(1),
            Line::Cells(_) | Line::GoldenCells(_) => 1,
        });
        let blocks = [
            if self.heading.is_empty() { 0.0 } else { 2.0 * line },
            if self.badge.is_empty() { 0.0 } else { 4.6 * line },
            lines.sum::<usize>() as f32 * LINE_PITCH * line,
            self.rows.len() as f32 * row_pitch,
            hint.len() as f32 * LINE_PITCH * line,
        ];
        let height = blocks.iter().filter(|&&block| block > 0.0).map(|block| block + GAP * line).sum::<f32>();
        Layout { extent: vec2(width, height - GAP * line), columns, rows: (row_scale, row_pitch), hint }
    }
}

impl Stage {
    pub fn panel(&mut self, skin: &Arc<Content>, panel: &Panel) {
        let (size, is_upright) = (self.size, self.size.x < self.size.y);
        let Some(mut pen) = Pen::for_menus(self, skin) else { return };
        let layout = panel.measure(&pen, is_upright);
        let outside = layout.extent + 2.0 * MARGIN * pen.height();
        let scale = pen.small().min((size * 0.98 / outside).min_element());
        let (outside, line) = (outside * scale, pen.height() * scale);
        let share = match panel.place {
            Place::Middle => Vec2::splat(0.5),
            Place::Aside if !is_upright => vec2(0.9, 0.5),
            Place::Low if size.x > 1.5 * size.y => vec2(0.03, 0.9),
            Place::Low | Place::Aside => vec2(0.5, 0.86),
        };
        let corner = ((size - outside) * share).round();
        pen.panel(corner, outside, scale);
        let mut sheet =
            Sheet { pen, at: corner + MARGIN * line, width: layout.extent.x * scale, scale, line };
        for (text, size, lines) in [(&panel.heading, 2.0, 2.0), (&panel.badge, 5.0, 4.6)] {
            if !text.is_empty() {
                sheet.centred(text, size, if size > 2.0 { CYAN } else { GOLD }, lines + GAP);
            }
        }
        panel.lines.iter().for_each(|shown| sheet.line(shown, &layout));
        sheet.at.y += if panel.lines.is_empty() { 0.0 } else { GAP * line };
        panel
            .rows
            .iter()
            .enumerate()
            .for_each(|(index, row)| sheet.row(row, index, panel.selected, layout.rows));
        sheet.at.y += if panel.rows.is_empty() { 0.0 } else { GAP * line };
        layout.hint.iter().for_each(|text| sheet.centred(text, 1.0, MUTED, LINE_PITCH));
    }
}

/// A pen that works its way down a panel.
struct Sheet<'a> {
    pen: Pen<'a>,
    at: Vec2,
    width: f32,
    scale: f32,
    line: f32,
}

impl Sheet<'_> {
    fn centred(&mut self, text: &str, size: f32, tint: [u8; 4], lines: f32) {
        self.pen.text(text, self.at + Vec2::X * self.width / 2.0, 0.5, size * self.scale, tint);
        self.at.y += lines * self.line;
    }

    fn line(&mut self, line: &Line, Layout { extent, columns, .. }: &Layout) {
        match line {
            Line::Text(text) | Line::Golden(text) => {
                let tint = if matches!(line, Line::Text(_)) { WHITE } else { GOLD };
                let lines = self.pen.wrap(if text.is_empty() { " " } else { text }, extent.x);
                lines.iter().for_each(|text| self.centred(text, 1.0, tint, LINE_PITCH));
            }
            Line::Cells(cells) | Line::GoldenCells(cells) => {
                let gap = (extent.x - columns.iter().sum::<f32>()) / (columns.len().max(2) - 1) as f32;
                let mut right = -gap;
                for (index, (cell, column)) in cells.iter().zip(columns).enumerate() {
                    right += gap + column;
                    let (x, align, tint) = if index == 0 { (0.0, 0.0, MUTED) } else { (right, 1.0, WHITE) };
                    let tint = if matches!(line, Line::GoldenCells(_)) { GOLD } else { tint };
                    self.pen.text(cell, self.at + Vec2::X * x * self.scale, align, self.scale, tint);
                }
                self.at.y += LINE_PITCH * self.line;
            }
        }
    }

    fn row(&mut self, row: &Row, index: usize, selected: usize, (size, pitch): (f32, f32)) {
        let (Self { pen, at, width, scale, line }, is_selected) = (self, index == selected);
        let (corner, extent) = (*at - Vec2::X * *line * 0.6, vec2(*width + 1.2 * *line, pitch * *scale));
        let (start, tint) =
            (*at + Vec2::Y * (extent.y - size * *line * 0.8) / 2.0, if is_selected { GOLD } else { WHITE });
        if is_selected {
            pen.stage.fill(corner, extent, [26, 62, 110, 255]);
            pen.stage.fill(corner, vec2(2.0 * *scale, extent.y), CYAN);
        }
        pen.stage.hotspots.push(Hotspot { corner, extent, target: Target::Row(index) });
        let (right, value_tint) = (start + Vec2::X * *width, if is_selected { WHITE } else { MUTED });
        if size > 1.0 {
            pen.text(&row.label, start + Vec2::X * *width / 2.0, 0.5, size * *scale, tint);
        } else {
            pen.text(&row.label, start, 0.0, *scale, tint);
        }
        if row.is_stepped {
            let span = (pen.width(&row.value) * *scale + 3.0 * *line).max(STEPPED_WIDTH * *line);
            let arrows = faded(CYAN, if is_selected { 1.0 } else { 0.25 });
            pen.text("<", right - Vec2::X * span, 0.0, *scale, arrows);
            pen.text(&row.value, right - Vec2::X * span / 2.0, 0.5, *scale, value_tint);
            pen.text(">", right, 1.0, *scale, arrows);
            let less = vec2(right.x - span - *line, corner.y);
            pen.stage.hotspots.push(Hotspot {
                corner: less,
                extent: vec2(span / 2.0, extent.y),
                target: Target::RowBackwards(index),
            });
        } else {
            pen.text(&row.value, right, 1.0, *scale, value_tint);
        }
        at.y += extent.y;
    }
}
