//! What lies over the world in play: the game's HUD, texts, messages and buttons.

mod buttons;
mod layout;
mod usual;
mod values;

use std::ops::Range;

use glam::{UVec2, Vec2, vec2};
use layout::{Figure, Mark};
pub use values::Values;
use voxcade_defs::Name;
use voxcade_sim::{Content, Effects, InterpolatedView, TextView, World};

use super::camera::on_screen;
use super::canvas::Stage;
use super::colors::{BLACK, DARK, Rgba, WHITE, faded};
use super::pen::{Align, Pen};
use crate::controls::{Bindings, Device, Hint, ThumbStick, hints};
use crate::store::Settings;
use crate::text::Text;

/// The letterbox's soft edges are strips of this colour, each deeper than the last.
const FADE: Rgba = [0, 0, 0, 70];
const FADE_STRIPS: u32 = 9;

/// What the HUD needs besides the world.
pub struct Hud {
    pub hints: Vec<Hint>,
    /// The best score so far, or 0.
    pub best: u64,
    /// What the player plays with, which may need buttons on the screen.
    pub device: Device,
    pub sticks: [Option<ThumbStick>; 2],
    /// Whether a menu lies over it.
    pub is_covered: bool,
}

impl Hud {
    /// For a player at the keyboard who has changed nothing.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no command line"))]
    pub fn plain(content: &Content, text: &Text) -> Self {
        let hints = hints(Bindings::new(content, &Settings::default()), Device::Keyboard, text);
        Self { hints, best: 0, device: Device::Keyboard, sticks: [None; 2], is_covered: false }
    }

    pub fn values<'a>(&'a self, world: &'a World, text: &'a Text) -> Values<'a> {
        Values { world, text, hints: &self.hints, best: self.best }
    }
}

pub fn draw_hud(stage: &mut Stage, world: &World, view: &InterpolatedView, hud: &Hud) {
    // The overlay holds the shots so far, which nothing may hide.
    let shots = stage.frame.overlay.len();
    let content = world.content();
    let text = stage.text.clone();
    let values = hud.values(world, &text);
    if stage.is_letterboxed() {
        letterbox(stage);
    }
    if !hud.is_covered || world.progress.has_player {
        for text in &view.latest.texts {
            text_component(stage, &values, text);
        }
    }
    if let Some(mut pen) = Pen::new(stage, content, &Name::default()) {
        readouts(&mut pen, &values, &view.effects, hud);
    }
    stage.frame.overlay.rotate_left(shots);
}

fn readouts(pen: &mut Pen, values: &Values, effects: &Effects, hud: &Hud) {
    let world = values.world;
    if !hud.is_covered {
        points_won(pen, effects);
    }
    let game = &world.content().game;
    let usual = if game.hud.is_none() { usual::usual_hud(game) } else { Vec::new() };
    let items = game.hud.iter().flatten().chain(&usual).chain(&world.level().hud);
    for mark in layout::lay_out(items, values, pen.stage.size / pen.line()) {
        draw_mark(pen, &mark);
    }
    if !hud.is_covered {
        message(
            pen,
            &values.write(&world.progress.message, values.first_player()),
            world.message_at(),
            world.progress.message_wait,
        );
        buttons::draw(pen, world, hud);
    }
}

/// Blacks out what is above and below the band, with soft edges.
fn letterbox(stage: &mut Stage) {
    let size = stage.size;
    let Range { start: top, end: bottom } = stage.band;
    stage.fill(Vec2::ZERO, vec2(size.x, top), BLACK);
    stage.fill(vec2(0.0, bottom), size, BLACK);
    for strip in 1..=FADE_STRIPS {
        let depth = strip as f32 * size.x * 0.006;
        stage.fill(vec2(0.0, top), vec2(size.x, depth), FADE);
        stage.fill(vec2(0.0, bottom - depth), vec2(size.x, depth + 1.0), FADE);
    }
}

fn text_component(stage: &mut Stage, values: &Values, TextView { pose, text }: &TextView) {
    let camera = stage.frame.camera;
    let size = stage.size;
    let Some(mut pen) = Pen::new(stage, values.world.content(), &text.font) else { return };
    // Both are in shares of the picture.
    let anchor;
    let unit_height;
    if text.hud {
        anchor = vec2(pose.position.x, pose.position.z);
        unit_height = 1.0;
    } else {
        let clip = camera.matrix() * pose.position.extend(1.0);
        anchor = vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5;
        unit_height = camera.projection.y_axis.y / clip.w / 2.0;
    }
    let line = text.size * pose.scale * unit_height * size.y;
    if line > 0.0 {
        let scale = line / pen.height();
        for (row, words) in values.write(&text.text, values.first_player()).lines().enumerate() {
            let offset = vec2(-pen.width(words) * scale * text.align, line * row as f32);
            pen.glyphs(words, anchor * size + offset, scale, text.color.0);
        }
    }
}

/// The numbers that rise from where points were won.
fn points_won(pen: &mut Pen, effects: &Effects) {
    let to_clip = pen.stage.frame.camera.matrix();
    let scale = pen.small() * 0.75;
    for &(points, position, share_left) in &effects.points {
        let Some(at) = on_screen(position, to_clip, pen.stage.size) else { continue };
        let risen = at - Vec2::Y * pen.line() * (2.0 - share_left);
        pen.text(&points.to_string(), risen, Align::Centre, scale, faded(WHITE, share_left * 2.3));
    }
}

fn draw_mark(pen: &mut Pen, mark: &Mark) {
    let line = pen.line();
    let at = mark.at * line;
    let height = mark.size * line;
    let start = |width: f32| at - Vec2::X * width * mark.align;
    match &mark.figure {
        Figure::Text(text) => {
            let scale = mark.size * pen.small();
            for (row, words) in text.lines().enumerate() {
                let corner = start(pen.width(words) * scale) + Vec2::Y * 1.2 * height * row as f32;
                pen.text(words, corner, Align::Left, scale, mark.color);
            }
        }
        &Figure::Bar { width, share } => {
            pen.bar(start(width * line), vec2(width * line, height), share, mark.color)
        }
        Figure::Icons { sprite, count } => {
            let Some(info) = pen.content.sprite(sprite) else { return };
            let pixels = UVec2::from(info.sprite.frames[0].size).as_vec2();
            let extent = pixels * (height / pixels.y.max(1.0));
            let dot = pen.dot(pen.small());
            let pitch = extent.x + 2.0 * dot;
            let first = start(pitch * *count as f32);
            for place in 0..*count {
                pen.nine_slice(sprite, first + Vec2::X * pitch * place as f32, extent, dot);
            }
        }
    }
}

/// Its middle is at the share `at` of the picture's height, or below an upright picture.
fn message(pen: &mut Pen, message: &str, at: f32, seconds_left: f32) {
    let size = pen.stage.size;
    let scale = 1.5 * pen.small();
    let lines = pen.wrap(message, size.x * 0.92 / scale);
    let pitch = 1.3 * pen.height() * scale;
    let height = pitch * lines.len() as f32;
    let band_end = pen.stage.band.end;
    let fits_below = size.y - band_end > 3.0 * height;
    let wanted = (size.y * at - height / 2.0).min(size.y - height).max(pitch * 0.2);
    let top = if fits_below { band_end + pitch / 2.0 } else { wanted };
    let opacity = seconds_left * 3.5;
    let backing = faded(DARK, 0.8 * opacity.min(1.0));
    for (row, text) in lines.iter().enumerate() {
        let at = vec2(size.x / 2.0, top + pitch * row as f32);
        let half_width = pen.width(text) * scale / 2.0 + pitch * 0.4;
        pen.stage.fill(at - vec2(half_width, pitch * 0.2), vec2(2.0 * half_width, pitch), backing);
        pen.text(text, at, Align::Centre, scale, faded(WHITE, opacity));
    }
}
