//! The score, lives and messages, in the pack's own font and skin.

use std::rc::Rc;

use glam::{Vec2, Vec3, vec2};
use voxcade_defs::Name;
use voxcade_pack::{Font, Glyph};
use voxcade_render::Quad;
use voxcade_sim::{Content, Outcome, TextView, World};

use super::{Show, Stage};

const WHITE: [u8; 4] = [255; 4];
const MUTED: [u8; 4] = [150, 196, 214, 255];
const GOLD: [u8; 4] = [255, 214, 92, 255];
/// Lines of small text that the picture has room for.
const LINES: f32 = 34.0;

/// Characters in a line of an error.
const FAULT_WIDTH: usize = 56;

/// A heading and lines of text in the middle of the screen.
pub struct Caption {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Caption {
    /// An error, in lines that fit the screen.
    pub fn of_fault(fault: &str) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for word in fault.split_whitespace().take(150) {
            match lines.last_mut().filter(|line| line.len() + word.len() < FAULT_WIDTH) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        lines.extend([String::new(), "Q quits".to_owned()]);
        Self { heading: "THE GAME HAS STOPPED".to_owned(), lines }
    }

    /// What to say of a level that has ended.
    pub fn of_outcome(world: &World) -> Option<Self> {
        let heading = match world.progress.outcome {
            Outcome::Running => return None,
            Outcome::Cleared => "STAGE CLEAR",
            Outcome::Lost => "GAME OVER",
        };
        Some(Self { heading: heading.to_owned(), lines: vec![format!("Score {}", world.progress.score)] })
    }
}

struct Pen<'a> {
    stage: &'a mut Stage,
    content: &'a Content,
    pack: usize,
    font: Rc<Font>,
}

pub fn compose(stage: &mut Stage, world: &World, show: &Show, caption: Option<Caption>, size: Vec2) {
    let (content, progress) = (&**world.content(), &world.progress);
    show.view.texts.iter().for_each(|shown| entity_text(stage, content, shown, size));
    let Some((pack, font)) = stage.library.font(content, &content.game.font) else { return };
    let to_clip = stage.frame.camera.matrix();
    let fit = size.y.min(size.x * 0.75) / LINES / font.line_height.max(1) as f32;
    let small = if fit < 1.0 { fit } else { fit.round() };
    let (line, large, mut pen) =
        (font.line_height as f32 * small, 2.0 * small, Pen { stage, content, pack, font });
    for &(points, position, left) in &show.effects.points {
        let at = (to_clip.project_point3(position).truncate() * vec2(0.5, -0.5) + 0.5) * size
            - Vec2::Y * line * (2.0 - left);
        pen.text(&points.to_string(), at, 0.5, small, [255, 255, 255, (left * 600.0) as u8]);
    }
    if progress.has_player {
        pen.text("SCORE", Vec2::splat(line), 0.0, small, MUTED);
        pen.text(&format!("{:07}", progress.score), vec2(line, 2.0 * line), 0.0, large, WHITE);
        if progress.chain > 1 {
            pen.text(
                &format!("CHAIN {}  x{}", progress.chain, progress.multiplier(&content.game)),
                vec2(line, 4.2 * line),
                0.0,
                small,
                GOLD,
            );
        }
        lives(&mut pen, world, vec2(size.x - line, line), small);
    }
    if let Some(Caption { heading, lines }) = caption {
        let widest =
            lines.iter().map(|text| pen.width(text) * small).fold(pen.width(&heading) * large, f32::max);
        let extent = vec2(widest + 4.0 * line, (4.6 + 1.3 * lines.len() as f32) * line);
        let top = (size - extent) / 2.0;
        pen.backing(top + line / 4.0, extent - line / 2.0);
        pen.stretched(&content.game.panel, top, extent, small);
        pen.text(&heading, vec2(size.x / 2.0, top.y + 1.2 * line), 0.5, large, GOLD);
        lines.iter().zip(0..).for_each(|(text, row)| {
            pen.text(text, vec2(size.x / 2.0, top.y + (3.8 + 1.3 * row as f32) * line), 0.5, small, WHITE)
        });
    } else {
        let (widest, opacity) = (
            progress.message.lines().map(|text| pen.width(text)).fold(1.0, f32::max),
            (progress.message_wait * 900.0) as u8,
        );
        let scale = (1.5 * small).ceil().min(size.x * 0.94 / widest);
        // It ends at the middle of the screen, clear of where the player dodges.
        let top = size.y * 0.52 - 2.0 * line * progress.message.lines().count() as f32;
        for (text, row) in progress.message.lines().zip(0..) {
            pen.text(
                text,
                vec2(size.x / 2.0, top + 2.0 * line * row as f32),
                0.5,
                scale,
                [255, 255, 255, opacity],
            );
        }
    }
}

/// Draws a `Text` component.
fn entity_text(stage: &mut Stage, content: &Content, TextView { pose, text }: &TextView, size: Vec2) {
    let name = if text.font.is_empty() { &content.game.font } else { &text.font };
    let (camera, Some((pack, font))) = (stage.frame.camera, stage.library.font(content, name)) else {
        return;
    };
    let clip = camera.matrix() * pose.position.extend(1.0);
    let (at, share) = if text.hud {
        (vec2(pose.position.x, pose.position.z), 1.0)
    } else {
        (vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5, camera.projection.y_axis.y / clip.w / 2.0)
    };
    let line = text.size * pose.scale * share * size.y;
    let (scale, mut pen) = (line / font.line_height.max(1) as f32, Pen { stage, content, pack, font });
    for (words, row) in text.text.lines().zip(0..).filter(|_| line > 0.0) {
        let start = at * size + vec2(-pen.width(words) * scale * text.align, line * row as f32);
        pen.glyphs(words, start, scale, text.color.0);
    }
}

/// Draws the lives and bombs leftwards from `corner`.
fn lives(pen: &mut Pen, world: &World, corner: Vec2, scale: f32) {
    let (icon, lives, line) =
        (&pen.content.game.life_icon, world.lives(), pen.font.line_height as f32 * scale);
    match pen
        .content
        .sprite(icon)
        .filter(|_| lives <= 6)
        .map(|info| glam::UVec2::from(info.sprite.frames[0].size).as_vec2())
    {
        Some(pixels) => {
            let extent = pixels * (1.8 * line / pixels.y.max(1.0));
            (1..=lives).for_each(|place| {
                pen.stretched(icon, corner - Vec2::X * (extent.x + 2.0 * scale) * place as f32, extent, scale)
            });
        }
        None => pen.text(&format!("LIVES {lives}"), corner, 1.0, scale, WHITE),
    }
    let bombs: u32 = world.tables.player_control.iter().map(|(_, player)| player.bombs).sum();
    if bombs > 0 && lives > 0 {
        pen.text(&format!("BOMBS {bombs}"), corner + Vec2::Y * 2.3 * line, 1.0, scale, MUTED);
    }
}

impl Pen<'_> {
    fn glyph(&self, character: char) -> Option<Glyph> {
        [character, character.to_ascii_uppercase(), '?']
            .iter()
            .find_map(|character| self.font.glyphs.get(character))
            .copied()
    }

    fn width(&self, text: &str) -> f32 {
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
                .page(&self.stage.renderer, self.content, pack, page)
                .map(|atlas| (atlas, quad)),
        );
    }

    /// One line with a drop shadow. `align` is the share of its width that lies left of `at`.
    fn text(&mut self, text: &str, at: Vec2, align: f32, scale: f32, tint: [u8; 4]) {
        let start = (at - Vec2::X * self.width(text) * scale * align).round();
        self.glyphs(text, start + scale, scale, [0, 0, 8, tint[3]]);
        self.glyphs(text, start, scale, tint);
    }

    fn glyphs(&mut self, text: &str, mut pen: Vec2, scale: f32, tint: [u8; 4]) {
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

    /// A dark rectangle, so that text can be read whatever is behind it and whatever skin the pack has.
    fn backing(&mut self, at: Vec2, extent: Vec2) {
        let (across, down, source) = (Vec3::X * extent.x, Vec3::Y * extent.y, [0.0, 0.0, 1.0, 1.0]);
        let quad =
            Quad { corner: at.extend(0.0), across, down, source, tint: [6, 8, 18, 248], additive: 0.0 };
        self.stage.frame.overlay.push((self.stage.white.clone(), quad));
    }

    /// A sprite that fills a rectangle. Nine-slice borders are drawn at `scale`.
    fn stretched(&mut self, name: &Name, at: Vec2, extent: Vec2, scale: f32) {
        let Some(info) = self.content.sprite(name) else { return };
        let (frame, borders, at) = (
            info.sprite.frames[0],
            info.sprite.nine_slice.unwrap_or_default().map(|pixels| pixels as f32),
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
