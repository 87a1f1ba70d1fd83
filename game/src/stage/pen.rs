//! Text and panels over the picture, in a pack's own font and skin.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use voxcade_defs::Name;
use voxcade_pack::{Font, Glyph};
use voxcade_render::Quad;
use voxcade_sim::Content;

use super::{Hotspot, Stage, Target};

pub const WHITE: [u8; 4] = [255; 4];
pub const MUTED: [u8; 4] = [150, 196, 214, 255];
pub const GOLD: [u8; 4] = [255, 214, 92, 255];
pub const CYAN: [u8; 4] = [88, 224, 240, 255];
pub const DARK: [u8; 4] = [6, 8, 18, 250];
/// The lines of small text that fit across and down the picture, at least.
const ROOM: Vec2 = vec2(30.0, 34.0);

pub struct Pen<'a> {
    pub stage: &'a mut Stage,
    pub content: Arc<Content>,
    pack: usize,
    font: Rc<Font>,
}

/// `tint` with a share of its opacity.
pub fn faded([r, g, b, a]: [u8; 4], share: f32) -> [u8; 4] {
    [r, g, b, (f32::from(a) * share.clamp(0.0, 1.0)) as u8]
}

impl<'a> Pen<'a> {
    pub fn new(stage: &'a mut Stage, content: &Arc<Content>, font: &Name) -> Option<Self> {
        let (pack, font) = stage.library.font(content, font)?;
        Some(Self { stage, content: content.clone(), pack, font })
    }

    /// A pen with the font and the panel that `skin` gives its menus.
    pub fn for_menus(stage: &'a mut Stage, skin: &Arc<Content>) -> Option<Self> {
        Self::new(stage, skin, &skin.game.font)
    }

    /// The font's line, in its own pixels.
    pub fn height(&self) -> f32 {
        self.font.line_height.max(1) as f32
    }

    /// The scale of small text.
    pub fn small(&self) -> f32 {
        let fit = (self.stage.size / ROOM).min_element() / self.height();
        if fit < 1.5 { fit } else { fit.round() }
    }

    /// `text` in lines that are at most `width` of the font's pixels wide.
    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for character in paragraph.chars() {
                line.push(character);
                if character != ' ' && line.len() > character.len_utf8() && self.width(&line) > width {
                    let rest = line.split_off(
                        line.rfind(' ').map_or(line.len() - character.len_utf8(), |space| space + 1),
                    );
                    lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                }
            }
            lines.push(line);
        }
        lines
    }

    /// A panel that text can be read on, whatever is behind it and whatever skin the pack has.
    pub fn panel(&mut self, at: Vec2, extent: Vec2, scale: f32) {
        self.stage.fill(at + 3.0 * scale, extent - 6.0 * scale, DARK);
        self.stretched(&self.content.game.panel.clone(), at, extent, scale);
    }

    /// A bar that is filled to a share.
    pub fn bar(&mut self, at: Vec2, extent: Vec2, share: f32, tint: [u8; 4]) {
        let edge = (extent.y / 5.0).ceil();
        self.stage.fill(at - edge, extent + 2.0 * edge, DARK);
        self.stage.fill(at, extent, faded(tint, 0.08));
        self.stage.fill(at, extent * vec2(share.clamp(0.0, 1.0), 1.0), tint);
    }

    /// Something to click or touch.
    pub fn button(&mut self, text: &str, at: Vec2, extent: Vec2, scale: f32, target: Target) {
        self.panel(at, extent, scale);
        self.text(text, at + (extent - Vec2::Y * self.height() * scale * 0.8) / 2.0, 0.5, scale, WHITE);
        self.stage.hotspots.push(Hotspot { corner: at, extent, target });
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        [character, character.to_ascii_uppercase(), '?']
            .iter()
            .find_map(|character| self.font.glyphs.get(character))
            .copied()
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().filter_map(|character| self.glyph(character)).map(|glyph| glyph.advance as f32).sum()
    }

    fn quad(&mut self, (pack, page): (usize, u32), source: [f32; 4], at: Vec2, extent: Vec2, tint: [u8; 4]) {
        let quad = Quad {
            corner: at.extend(0.0),
            across: Vec3::X * extent.x,
            down: Vec3::Y * extent.y,
            source,
            tint,
            additive: 0.0,
        };
        self.stage.frame.overlay.extend(
            self.stage
                .library
                .page(&self.stage.renderer, &self.content, pack, page)
                .map(|atlas| (atlas, quad)),
        );
    }

    /// One line with a drop shadow. `align` is the share of its width that lies left of `at`.
    pub fn text(&mut self, text: &str, at: Vec2, align: f32, scale: f32, tint: [u8; 4]) {
        let start = (at - Vec2::X * self.width(text) * scale * align).round();
        self.glyphs(text, start + scale, scale, [0, 0, 8, tint[3]]);
        self.glyphs(text, start, scale, tint);
    }

    pub fn glyphs(&mut self, text: &str, mut pen: Vec2, scale: f32, tint: [u8; 4]) {
        for character in text.chars() {
            let Some(Glyph { frame, advance, .. }) = self.glyph(character) else { continue };
            let source @ [.., width, height] = frame.rect.map(|pixels| pixels as f32);
            self.quad(
                (self.pack, frame.page),
                source,
                pen + glam::UVec2::from(frame.offset).as_vec2() * scale,
                vec2(width, height) * scale,
                tint,
            );
            pen.x += advance as f32 * scale;
        }
    }

    /// A sprite that fills a rectangle. Nine-slice borders are drawn at `scale`.
    pub fn stretched(&mut self, name: &Name, at: Vec2, extent: Vec2, scale: f32) {
        let content = self.content.clone();
        let Some(info) = content.sprite(name) else { return };
        let (frame, borders, at) = (
            info.sprite.frames[0],
            info.sprite.nine_slice_of(&info.sprite.frames[0]).unwrap_or_default().map(|pixels| pixels as f32),
            at.round(),
        );
        let cuts = |axis: usize| {
            let (start, length, [near, far]) =
                (frame.rect[axis] as f32, frame.rect[axis + 2] as f32, [borders[axis], borders[axis + 2]]);
            let zoom = extent[axis] / frame.size[axis].max(1) as f32;
            let (from, to) = (
                at[axis] + frame.offset[axis] as f32 * zoom,
                at[axis] + (frame.offset[axis] as f32 + length) * zoom,
            );
            [
                (start, from),
                (start + near, from + near * scale),
                (start + length - far, to - far * scale),
                (start + length, to),
            ]
        };
        for ([left, right], [top, bottom]) in cuts(0)
            .array_windows()
            .flat_map(|&columns| (0..3).map(move |row| (columns, [cuts(1)[row], cuts(1)[row + 1]])))
        {
            let source = [left.0, top.0, right.0 - left.0, bottom.0 - top.0];
            self.quad(
                (info.pack, frame.page),
                source,
                vec2(left.1, top.1),
                vec2(right.1 - left.1, bottom.1 - top.1),
                WHITE,
            );
        }
    }
}

impl Stage {
    /// A plain rectangle over the picture.
    pub(super) fn fill(&mut self, at: Vec2, extent: Vec2, tint: [u8; 4]) {
        let (across, down, source) =
            (Vec3::X * extent.x.round(), Vec3::Y * extent.y.round(), [0.0, 0.0, 1.0, 1.0]);
        let quad = Quad { corner: at.round().extend(0.0), across, down, source, tint, additive: 0.0 };
        self.frame.overlay.push((self.white.clone(), quad));
    }
}
