//! Drawing a panel: its heading, the text and rows that may scroll, and its hint.

use std::sync::Arc;

use glam::{Vec2, vec2};
use voxcade_sim::Content;

use super::contents::{Line, Panel};
use super::fit::Fit;
use super::layout::{BADGE_HEIGHT, Form, GAP, HEADING_SCALE, LINE_PITCH, Layout};
use super::rows::draw_rows;
use crate::stage::canvas::Stage;
use crate::stage::colors::{CYAN, GOLD, MUTED, Rgba, WHITE, faded};
use crate::stage::pen::{Align, Pen};
use crate::stage::rect::Rect;

const BADGE_SCALE: f32 = 5.0;

pub fn draw_panel(stage: &mut Stage, skin: &Arc<Content>, panel: &Panel) {
    let Some(mut pen) = Pen::for_menus(stage, skin) else { return };
    let fit = Fit::new(panel, &pen);
    let Fit { layout, scale, .. } = &fit;
    pen.panel(fit.frame.corner, fit.frame.extent, *scale);
    let inside = fit.frame.shrunk(fit.margin);
    let below_heading = inside.below(inside.corner.y + layout.heading_height * scale);
    let window = below_heading.above(inside.end().y - layout.hint_height * scale);

    let mut writer = TextWriter::new(&mut pen, &fit, inside.corner, layout.width);
    writer.centred(&panel.heading, HEADING_SCALE, GOLD);
    draw_body(&mut pen, panel, &fit, window);
    let mut writer = TextWriter::new(&mut pen, &fit, window.point(Vec2::Y), layout.width);
    writer.move_down(GAP);
    for text in &layout.hint {
        writer.centred(text, 1.0, MUTED);
        writer.move_down(LINE_PITCH);
    }
}

/// Draws as much of the text and the rows as shows in `window`.
fn draw_body(pen: &mut Pen, panel: &Panel, fit: &Fit, window: Rect) {
    let Fit { layout, scale, overflow, .. } = fit;
    let scroll = panel.scroll.min(*overflow).max(0.0);
    // Side by side, what fits stands in the middle, and the other scrolls only as far as it has to.
    let top_of = |height: f32| {
        let spare = window.extent.y - height * scale;
        if spare > 0.0 { spare / 2.0 } else { spare.max(-scroll) }
    };
    let [text_offset, rows_offset] = match layout.form {
        Form::Stacked | Form::Columns => {
            [vec2(0.0, -scroll), vec2(0.0, (layout.body_height - layout.rows.y) * scale - scroll)]
        }
        Form::Split => [
            vec2(0.0, top_of(layout.text.y)),
            vec2((layout.width - layout.rows.x) * scale, top_of(layout.rows.y)),
        ],
    };
    let first_quad = pen.stage.frame.overlay.len();
    let first_hotspot = pen.stage.hotspots.len();
    TextWriter::new(pen, fit, window.corner + text_offset, layout.text.x).write(panel);
    draw_rows(pen, panel, fit, window.corner + rows_offset);
    if *overflow > 0.0 {
        pen.stage.clip(first_quad, first_hotspot, window.shrunk(Vec2::NEG_X * fit.margin.x));
        pen.stage.scroll_range = *overflow;
        draw_scroll_bar(pen, fit, window, scroll);
    }
}

/// In the right margin.
fn draw_scroll_bar(pen: &mut Pen, fit: &Fit, window: Rect, scroll: f32) {
    let dot = pen.dot(fit.scale);
    let track = Rect::new(window.point(Vec2::X) + Vec2::X * 7.0 * dot, vec2(3.0 * dot, window.extent.y));
    let body_height = window.extent.y + fit.overflow;
    let thumb = track.extent * vec2(1.0, window.extent.y / body_height);
    pen.stage.fill(track.corner, track.extent, faded(CYAN, 0.06));
    pen.stage.fill(track.point(Vec2::Y * scroll / body_height), thumb, CYAN);
}

/// Writes a column of text from the top down.
struct TextWriter<'a, 'b> {
    pen: &'a mut Pen<'b>,
    layout: &'a Layout,
    /// The top left of what is written next, in the picture's pixels.
    at: Vec2,
    /// In the font's own pixels.
    width: f32,
    scale: f32,
}

impl<'a, 'b> TextWriter<'a, 'b> {
    fn new(pen: &'a mut Pen<'b>, fit: &'a Fit, at: Vec2, width: f32) -> Self {
        Self { pen, layout: &fit.layout, at, width, scale: fit.scale }
    }

    fn write(&mut self, panel: &Panel) {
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
    }

    fn move_down(&mut self, lines: f32) {
        self.at.y += lines * self.pen.height() * self.scale;
    }

    /// What is too wide is set smaller.
    fn centred(&mut self, text: &str, text_scale: f32, tint: Rgba) {
        let middle = self.at + Vec2::X * self.width * self.scale / 2.0;
        let fitting_scale = text_scale.min(self.width / self.pen.width(text).max(1.0));
        self.pen.text(text, middle, Align::Centre, fitting_scale * self.scale, tint);
    }

    fn paragraph(&mut self, text: &str, tint: Rgba) {
        let text = if text.is_empty() { " " } else { text };
        for line in self.pen.wrap(text, self.width) {
            self.centred(&line, 1.0, tint);
            self.move_down(LINE_PITCH);
        }
    }

    fn cells(&mut self, cells: &[String], first_tint: Rgba, tint: Rgba) {
        let columns = &self.layout.column_widths;
        let spare_width = self.width - columns.iter().sum::<f32>();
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
}
