//! Text and panels over the picture, in a pack's own font and skin.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use voxcade_defs::Name;
use voxcade_pack::{Font, PlacedGlyph, SpriteFrame};
use voxcade_render::Quad;
use voxcade_sim::Content;

use super::canvas::Stage;
use super::colors::{DARK, Rgba, WHITE, faded};
use super::gpu_cache::PackFont;
use super::hotspot::{Hotspot, Target};
use super::rect::Rect;

/// The lines of small text that fit across and down the safe area, at least.
const ROOM: Vec2 = vec2(30.0, 34.0);

/// Borders, bars and shadows are made to suit a line of this many pixels.
const DOTS_A_LINE: f32 = 10.0;

/// Which part of a line of text is at the point that it is drawn at.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Pen<'a> {
    pub stage: &'a mut Stage,
    pub content: Arc<Content>,
    font: Rc<Font>,
    /// What holds the font, and in which pack.
    font_content: Arc<Content>,
    font_pack: usize,
}

/// A rectangle of an atlas page.
struct Region {
    content: Arc<Content>,
    pack: usize,
    page: u32,
    rect: [f32; 4],
}

/// An edge of a nine-slice's columns or rows, in pixels.
struct Cut {
    in_atlas: f32,
    on_screen: f32,
}

impl<'a> Pen<'a> {
    /// With an empty name, the font is the language's, or else the game's.
    pub fn new(stage: &'a mut Stage, content: &Arc<Content>, font: &Name) -> Option<Self> {
        let text = stage.text.clone();
        let (holder, name) = match text.font() {
            _ if !font.is_empty() => (content, font),
            Some(of_language) => of_language,
            None => (content, &*content.game.font),
        };
        let PackFont { font, pack } = stage.cache.font(holder, name)?;
        Some(Self { stage, content: content.clone(), font, font_content: holder.clone(), font_pack: pack })
    }

    /// A pen with the font and the panel that `skin` gives its menus.
    pub fn for_menus(stage: &'a mut Stage, skin: &Arc<Content>) -> Option<Self> {
        Self::new(stage, skin, &Name::default())
    }

    /// The font's line, in its own pixels.
    pub fn height(&self) -> f32 {
        self.font.line_height.max(1) as f32
    }

    /// In the font's own pixels.
    pub fn width(&self, text: &str) -> f32 {
        self.font.width(shown_characters(&self.font, text)) as f32
    }

    /// Of the widest of `lines`, in the font's own pixels.
    pub fn widest<'b>(&self, lines: impl IntoIterator<Item = &'b str>) -> f32 {
        lines.into_iter().map(|line| self.width(line)).fold(0.0, f32::max)
    }

    /// The scale of small text.
    pub fn small(&self) -> f32 {
        let fit = (self.stage.safe_area().extent / ROOM).min_element() / self.height();
        if fit < 1.5 { fit } else { fit.round() }
    }

    /// A line of small text in the picture's pixels, which is the unit of layout.
    pub fn line(&self) -> f32 {
        self.small() * self.height()
    }

    /// The unit of borders, bars and shadows beside text of this scale, in the picture's pixels. It is a
    /// pixel of a font from a sheet, but a font from outlines may have any number of those.
    pub fn dot(&self, scale: f32) -> f32 {
        if self.is_from_outlines() { scale * self.height() / DOTS_A_LINE } else { scale }
    }

    fn is_from_outlines(&self) -> bool {
        self.font.baseline.is_some()
    }

    /// `text` in lines that are at most `width` of the font's pixels wide.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for character in paragraph.chars() {
                let character_start = line.len();
                line.push(character);
                if character == ' ' || character_start == 0 || self.width(&line) <= width {
                    continue;
                }
                let break_at = line.rfind(' ').map_or(character_start, |space| space + 1);
                let rest = line.split_off(break_at);
                lines.push(line.trim_end().to_owned());
                line = rest;
            }
            lines.push(line);
        }
        lines
    }

    /// A panel that text can be read on, whatever is behind it and whatever skin the pack has.
    pub fn panel(&mut self, at: Vec2, extent: Vec2, scale: f32) {
        let dot = self.dot(scale);
        self.stage.fill(at + 3.0 * dot, extent - 6.0 * dot, DARK);
        let skin = self.content.game.panel.clone();
        self.nine_slice(&skin, at, extent, dot);
    }

    /// A bar that is filled to a share.
    pub fn bar(&mut self, at: Vec2, extent: Vec2, share: f32, tint: Rgba) {
        let edge = (extent.y / 5.0).ceil();
        self.stage.fill(at - edge, extent + 2.0 * edge, DARK);
        self.stage.fill(at, extent, faded(tint, 0.08));
        self.stage.fill(at, extent * vec2(share.clamp(0.0, 1.0), 1.0), tint);
    }

    pub fn button(&mut self, text: &str, at: Vec2, extent: Vec2, scale: f32, target: Target) {
        self.panel(at, extent, scale);
        // A longer word, as of another language, is set smaller.
        let room = extent.x - 8.0 * self.dot(scale);
        let scale = scale.min(room.max(0.0) / self.width(text).max(1.0));
        let text_top = at + (extent - Vec2::Y * self.height() * scale * 0.8) / 2.0;
        self.text(text, text_top, Align::Centre, scale, WHITE);
        self.stage.hotspots.push(Hotspot { area: Rect::new(at, extent), target });
    }

    /// One line with a drop shadow.
    pub fn text(&mut self, text: &str, at: Vec2, align: Align, scale: f32, tint: Rgba) {
        let share_to_the_left = match align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        };
        let dot = self.dot(scale);
        // Layouts expect capitals at the top of the line, but outlines leave room for accents there.
        let lift = if self.is_from_outlines() { dot } else { 0.0 };
        let start = (at - vec2(self.width(text) * scale * share_to_the_left, lift)).round();
        let [.., opacity] = tint;
        self.glyphs(text, start + dot, scale, [0, 0, 8, opacity]);
        self.glyphs(text, start, scale, tint);
    }

    /// One line with no shadow.
    pub fn glyphs(&mut self, text: &str, start: Vec2, scale: f32, tint: Rgba) {
        let font = Rc::clone(&self.font);
        for PlacedGlyph { glyph, corner, .. } in font.lay_out(shown_characters(&font, text)) {
            let rect = glyph.frame.rect.map(|pixels| pixels as f32);
            let [.., width, height] = rect;
            let region = Region {
                content: self.font_content.clone(),
                pack: self.font_pack,
                page: glyph.frame.page,
                rect,
            };
            let at = start + Vec2::from(corner.map(|pixels| pixels as f32)) * scale;
            self.quad(region, at, vec2(width, height) * scale, tint);
        }
    }

    /// A sprite that fills a rectangle. Its borders, if it has any, are drawn at `scale`.
    pub fn nine_slice(&mut self, name: &Name, at: Vec2, extent: Vec2, scale: f32) {
        let content = self.content.clone();
        let Some(info) = content.sprite(name) else { return };
        let frame = &info.sprite.frames[0];
        let borders = info.sprite.nine_slice_of(frame).unwrap_or_default();
        let borders = borders.map(|pixels| pixels as f32);
        let [columns, rows] = [0, 1].map(|axis| cuts(frame, borders, axis, at.round(), extent, scale));
        for [left, right] in columns.array_windows() {
            for [top, bottom] in rows.array_windows() {
                let width = right.in_atlas - left.in_atlas;
                let height = bottom.in_atlas - top.in_atlas;
                let rect = [left.in_atlas, top.in_atlas, width, height];
                let top_left = vec2(left.on_screen, top.on_screen);
                let bottom_right = vec2(right.on_screen, bottom.on_screen);
                let region = Region { content: content.clone(), pack: info.pack, page: frame.page, rect };
                self.quad(region, top_left, bottom_right - top_left, WHITE);
            }
        }
    }

    fn quad(&mut self, region: Region, at: Vec2, extent: Vec2, tint: Rgba) {
        let stage = &mut *self.stage;
        let Some(atlas) = stage.cache.page(&stage.renderer, &region.content, region.pack, region.page) else {
            return;
        };
        let quad = Quad {
            corner: at.extend(0.0),
            across: Vec3::X * extent.x,
            down: Vec3::Y * extent.y,
            source: region.rect,
            tint,
            additive: 0.0,
        };
        stage.frame.overlay.push((atlas, quad));
    }
}

/// A character that the font lacks is shown as its capital, or else as a question mark.
fn shown_characters(font: &Font, text: &str) -> impl Iterator<Item = char> {
    text.chars().filter_map(|character| {
        let candidates = [character, character.to_ascii_uppercase(), '?'];
        candidates.into_iter().find(|candidate| font.glyphs.contains_key(candidate))
    })
}

/// The edges of a frame's three slices along one axis, when it fills the rectangle at `at`.
fn cuts(frame: &SpriteFrame, borders: [f32; 4], axis: usize, at: Vec2, extent: Vec2, scale: f32) -> [Cut; 4] {
    let start = frame.rect[axis] as f32;
    let length = frame.rect[axis + 2] as f32;
    let first_border = borders[axis];
    let last_border = borders[axis + 2];
    // The atlas holds a frame without its clear edges.
    let trimmed = frame.offset[axis] as f32;
    let zoom = extent[axis] / frame.size[axis].max(1) as f32;
    let from = at[axis] + trimmed * zoom;
    let to = at[axis] + (trimmed + length) * zoom;
    [
        Cut { in_atlas: start, on_screen: from },
        Cut { in_atlas: start + first_border, on_screen: from + first_border * scale },
        Cut { in_atlas: start + length - last_border, on_screen: to - last_border * scale },
        Cut { in_atlas: start + length, on_screen: to },
    ]
}
