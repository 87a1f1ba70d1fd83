//! Placing a panel in the picture, and writing it from the top down.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::Content;

use super::contents::{KEY_COLUMNS, Line, Panel, Place, Row};
use super::layout::{
    BADGE_HEIGHT, GAP, HEADING_HEIGHT, HEADING_SCALE, KEY_PITCH, LINE_PITCH, Layout, stepper_width,
};
use crate::stage::canvas::Stage;
use crate::stage::colors::{CYAN, GOLD, MUTED, NAVY, Rgba, WHITE, faded};
use crate::stage::hotspot::{Hotspot, Target};
use crate::stage::pen::{Align, Pen};

/// In lines of small text.
const MARGIN: f32 = 1.6;
const BADGE_SCALE: f32 = 5.0;

pub fn draw_panel(stage: &mut Stage, skin: &Arc<Content>, panel: &Panel) {
    let size = stage.size;
    let is_upright = size.x < size.y;
    let Some(mut pen) = Pen::for_menus(stage, skin) else { return };
    let layout = Layout::new(panel, &pen, is_upright);
    let with_margin = layout.extent + 2.0 * MARGIN * pen.height();
    let scale = pen.small().min((size * 0.98 / with_margin).min_element());
    let extent = with_margin * scale;
    let anchor = match panel.place {
        Place::Middle => Vec2::splat(0.5),
        Place::Aside if !is_upright => vec2(0.9, 0.5),
        Place::Low if size.x > 1.5 * size.y => vec2(0.03, 0.9),
        Place::Low | Place::Aside => vec2(0.5, 0.86),
    };
    let corner = ((size - extent) * anchor).round();
    pen.panel(corner, extent, scale);
    let line = pen.height() * scale;
    let mut writer = PanelWriter {
        pen,
        layout: &layout,
        at: corner + MARGIN * line,
        width: layout.extent.x * scale,
        scale,
        line,
    };
    writer.write(panel);
}

/// Its lengths are in the picture's pixels.
struct PanelWriter<'a> {
    pen: Pen<'a>,
    layout: &'a Layout,
    /// The top left of what is written next.
    at: Vec2,
    width: f32,
    scale: f32,
    line: f32,
}

impl PanelWriter<'_> {
    fn write(&mut self, panel: &Panel) {
        if !panel.heading.is_empty() {
            self.centred(&panel.heading, HEADING_SCALE, GOLD);
            self.move_down(HEADING_HEIGHT + GAP);
        }
        if !panel.badge.is_empty() {
            self.centred(&panel.badge, BADGE_SCALE, CYAN);
            self.move_down(BADGE_HEIGHT + GAP);
        }
        for line in &panel.lines {
            match line {
                Line::Text(text) => self.paragraph(text, WHITE),
                Line::Golden(text) => self.paragraph(text, GOLD),
                Line::Cells(cells) => self.cells(cells, MUTED, WHITE),
                Line::GoldenCells(cells) => self.cells(cells, GOLD, GOLD),
            }
        }
        if !panel.lines.is_empty() {
            self.move_down(GAP);
        }
        self.keyboard(panel);
        for (index, row) in panel.rows.iter().enumerate().skip(panel.key_count) {
            self.row(row, index, index == panel.selected);
        }
        if !panel.rows.is_empty() {
            self.move_down(GAP);
        }
        for text in &self.layout.hint {
            self.centred(text, 1.0, MUTED);
            self.move_down(LINE_PITCH);
        }
    }

    fn move_down(&mut self, lines: f32) {
        self.at.y += lines * self.line;
    }

    fn centred(&mut self, text: &str, text_scale: f32, tint: Rgba) {
        let middle = self.at + Vec2::X * self.width / 2.0;
        self.pen.text(text, middle, Align::Centre, text_scale * self.scale, tint);
    }

    fn paragraph(&mut self, text: &str, tint: Rgba) {
        let text = if text.is_empty() { " " } else { text };
        for line in self.pen.wrap(text, self.layout.extent.x) {
            self.centred(&line, 1.0, tint);
            self.move_down(LINE_PITCH);
        }
    }

    fn cells(&mut self, cells: &[String], first_tint: Rgba, tint: Rgba) {
        let columns = &self.layout.column_widths;
        let spare_width = self.layout.extent.x - columns.iter().sum::<f32>();
        let gap = spare_width / (columns.len().max(2) - 1) as f32;
        let mut right = -gap;
        for (index, (cell, column)) in cells.iter().zip(columns).enumerate() {
            right += gap + column;
            if index == 0 {
                self.pen.text(cell, self.at, Align::Left, self.scale, first_tint);
            } else {
                self.pen.text(cell, self.at + Vec2::X * right * self.scale, Align::Right, self.scale, tint);
            }
        }
        self.move_down(LINE_PITCH);
    }

    fn keyboard(&mut self, panel: &Panel) {
        let extent = vec2(self.width / KEY_COLUMNS as f32, KEY_PITCH * self.line);
        for (index, key) in panel.rows[..panel.key_count].iter().enumerate() {
            let corner = self.at + vec2((index % KEY_COLUMNS) as f32, (index / KEY_COLUMNS) as f32) * extent;
            let is_selected = index == panel.selected;
            if is_selected {
                self.pen.stage.fill(corner, extent, NAVY);
            }
            let top = corner + (extent - Vec2::Y * 1.2 * self.line) / 2.0;
            self.pen.text(
                &key.label,
                top,
                Align::Centre,
                1.5 * self.scale,
                if is_selected { GOLD } else { WHITE },
            );
            self.pen.stage.hotspots.push(Hotspot { corner, extent, target: Target::Row(index) });
        }
        self.at.y += panel.key_count.div_ceil(KEY_COLUMNS) as f32 * extent.y;
    }

    fn row(&mut self, row: &Row, index: usize, is_selected: bool) {
        let corner = self.at - Vec2::X * self.line * 0.6;
        let extent = vec2(self.width + 1.2 * self.line, self.row_height());
        if is_selected {
            self.pen.stage.fill(corner, extent, NAVY);
            self.pen.stage.fill(corner, vec2(2.0 * self.pen.dot(self.scale), extent.y), CYAN);
        }
        self.pen.stage.hotspots.push(Hotspot { corner, extent, target: Target::Row(index) });
        self.label(&row.label, row.color.unwrap_or(if is_selected { GOLD } else { WHITE }));
        self.value(row, index, is_selected);
        self.at.y += extent.y;
    }

    fn row_height(&self) -> f32 {
        self.layout.row_pitch * self.scale
    }

    fn row_text_start(&self) -> Vec2 {
        let text_height = self.layout.row_scale * self.line * 0.8;
        self.at + Vec2::Y * (self.row_height() - text_height) / 2.0
    }

    fn label(&mut self, label: &str, tint: Rgba) {
        let start = self.row_text_start();
        if self.layout.row_scale > 1.0 {
            let middle = start + Vec2::X * self.width / 2.0;
            self.pen.text(label, middle, Align::Centre, self.layout.row_scale * self.scale, tint);
        } else {
            self.pen.text(label, start, Align::Left, self.scale, tint);
        }
    }

    fn value(&mut self, row: &Row, index: usize, is_selected: bool) {
        let right = self.row_text_start() + Vec2::X * self.width;
        let tint = if is_selected { WHITE } else { MUTED };
        if !row.is_stepped {
            self.pen.text(&row.value, right, Align::Right, self.scale, tint);
            return;
        }
        let span = stepper_width(self.pen.width(&row.value) * self.scale, self.line);
        let arrow_tint = if is_selected { CYAN } else { faded(CYAN, 0.25) };
        self.pen.text("<", right - Vec2::X * span, Align::Left, self.scale, arrow_tint);
        self.pen.text(&row.value, right - Vec2::X * span / 2.0, Align::Centre, self.scale, tint);
        self.pen.text(">", right, Align::Right, self.scale, arrow_tint);
        let left_arrow = Hotspot {
            corner: vec2(right.x - span - self.line, self.at.y),
            extent: vec2(span / 2.0, self.row_height()),
            target: Target::RowBackwards(index),
        };
        self.pen.stage.hotspots.push(left_arrow);
    }
}
