//! Drawing the keys and the rows of a panel, each with its hotspot.

use glam::{Vec2, vec2};

use super::contents::{Panel, Row};
use super::fit::Fit;
use super::layout::{GUTTER, Layout, stepper_width};
use crate::stage::colors::{CYAN, GOLD, MUTED, NAVY, WHITE, faded};
use crate::stage::hotspot::{Hotspot, Target};
use crate::stage::pen::{Align, Pen};
use crate::stage::rect::Rect;

/// How far a row reaches beyond its text on each side, in lines.
const OVERHANG: f32 = 0.6;

/// `corner` is their top left, in the picture's pixels.
pub fn draw_rows(pen: &mut Pen, panel: &Panel, fit: &Fit, corner: Vec2) {
    let Fit { layout, scale, .. } = fit;
    let line = pen.height() * scale;
    let mut writer = RowWriter { pen, layout, scale: *scale, line, selected: panel.selected };

    let [key_columns, key_rows] = panel.key_grid();
    let overhang = Vec2::X * OVERHANG * line;
    let keyboard_width = layout.rows.x * scale + 2.0 * overhang.x;
    let key_extent = vec2(keyboard_width / key_columns as f32, layout.key_height * scale);
    for (index, key) in panel.rows[..panel.key_count].iter().enumerate() {
        let cell = vec2((index % key_columns) as f32, (index / key_columns) as f32);
        writer.key(key, index, Rect::new(corner - overhang + cell * key_extent, key_extent));
    }

    let first = corner + Vec2::Y * key_rows as f32 * key_extent.y;
    let extent = layout.row * scale;
    let pitch = extent + Vec2::X * GUTTER * line;
    for (place, row) in panel.plain_rows().iter().enumerate() {
        let cell = vec2((place / layout.rows_a_column) as f32, (place % layout.rows_a_column) as f32);
        writer.row(row, panel.key_count + place, Rect::new(first + cell * pitch, extent));
    }
}

/// Its lengths are in the picture's pixels.
struct RowWriter<'a, 'b> {
    pen: &'a mut Pen<'b>,
    layout: &'a Layout,
    scale: f32,
    line: f32,
    selected: usize,
}

impl RowWriter<'_, '_> {
    /// Under a finger each has a face, which shows where to tap. Returns that.
    fn button(&mut self, index: usize, area: Rect) -> Rect {
        let is_touched = self.pen.stage.is_touched;
        let face = if is_touched { area.shrunk(Vec2::splat(self.pen.dot(self.scale))) } else { area };
        if index == self.selected {
            self.pen.stage.fill(face.corner, face.extent, NAVY);
        } else if is_touched {
            self.pen.stage.fill(face.corner, face.extent, faded(NAVY, 0.2));
        }
        self.pen.stage.hotspots.push(Hotspot { area, target: Target::Row(index) });
        face
    }

    fn key(&mut self, key: &Row, index: usize, area: Rect) {
        self.button(index, area);
        let top = area.point(Vec2::splat(0.5)) - Vec2::Y * 0.6 * self.line;
        let tint = if index == self.selected { GOLD } else { WHITE };
        self.pen.text(&key.label, top, Align::Centre, 1.5 * self.scale, tint);
    }

    /// `area` is what its text may take.
    fn row(&mut self, row: &Row, index: usize, area: Rect) {
        let is_selected = index == self.selected;
        let face = self.button(index, area.shrunk(Vec2::NEG_X * OVERHANG * self.line));
        if is_selected {
            self.pen.stage.fill(face.corner, vec2(2.0 * self.pen.dot(self.scale), face.extent.y), CYAN);
        }
        let tint = row.color.unwrap_or(if is_selected { GOLD } else { WHITE });
        let row_scale = self.layout.row_scale;
        if row_scale > 1.0 {
            self.pen.text(&row.label, self.text_at(area, 0.5), Align::Centre, row_scale * self.scale, tint);
        } else {
            self.pen.text(&row.label, self.text_at(area, 0.0), Align::Left, self.scale, tint);
        }
        self.value(row, index, area);
    }

    /// The top of a row's text, at a share of its width.
    fn text_at(&self, area: Rect, share: f32) -> Vec2 {
        let text_height = self.layout.row_scale * self.line * 0.8;
        area.point(vec2(share, 0.5)) - Vec2::Y * text_height / 2.0
    }

    fn value(&mut self, row: &Row, index: usize, area: Rect) {
        let is_selected = index == self.selected;
        let right = self.text_at(area, 1.0);
        let tint = if is_selected { WHITE } else { MUTED };
        if !row.is_stepped {
            self.pen.text(&row.value, right, Align::Right, self.scale, tint);
            return;
        }
        let span = stepper_width(self.pen.width(&row.value) * self.scale, self.line);
        let arrow_tint = if is_selected || self.pen.stage.is_touched { CYAN } else { faded(CYAN, 0.25) };
        self.pen.text("<", right - Vec2::X * span, Align::Left, self.scale, arrow_tint);
        self.pen.text(&row.value, right - Vec2::X * span / 2.0, Align::Centre, self.scale, tint);
        self.pen.text(">", right, Align::Right, self.scale, arrow_tint);

        // A finger that aims at the arrow lands on either side of it.
        let least = self.pen.stage.least_target();
        let left = right.x - span - self.line.max(least / 2.0);
        let end = (right.x - span / 2.0 - self.line).max(left + least);
        let left_arrow = Rect::new(vec2(left, area.corner.y), vec2(end - left, area.extent.y));
        self.pen.stage.hotspots.push(Hotspot { area: left_arrow, target: Target::RowBackwards(index) });
    }
}
