//! What lies over the world in play: the game's HUD, texts, messages and buttons.

mod buttons;
mod layout;
mod marks;
mod texts;
mod usual;
mod values;

use std::ops::Range;

use glam::{Vec2, vec2};
pub use values::Values;
use voxcade_defs::Name;
use voxcade_sim::{Content, Effects, InterpolatedView, World};

use super::canvas::Stage;
use super::colors::{BLACK, Rgba};
use super::pen::Pen;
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
    /// The rows at the bottom of the safe area that a replay's bar takes.
    pub covered_rows: f32,
}

impl Hud {
    /// For a player at the keyboard who has changed nothing.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no command line"))]
    pub fn plain(content: &Content, text: &Text) -> Self {
        let hints = hints(Bindings::new(content, &Settings::default()), Device::Keyboard, text);
        Self {
            hints,
            best: 0,
            device: Device::Keyboard,
            sticks: [None; 2],
            is_covered: false,
            covered_rows: 0.0,
        }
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
            texts::text_component(stage, &values, text);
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
        texts::points_won(pen, effects);
    }
    let game = &world.content().game;
    let usual = if game.hud.is_none() { usual::usual_hud(game) } else { Vec::new() };
    let items = game.hud.iter().flatten().chain(&usual).chain(&world.level().hud);
    let safe_area = pen.stage.safe_area();
    let area = safe_area.above(safe_area.end().y - hud.covered_rows);
    let mut taken = Vec::new();
    for mark in layout::lay_out(items, values, area.extent / pen.line()) {
        taken.push(marks::draw(pen, area, &mark));
    }
    if !hud.is_covered {
        buttons::draw(pen, world, hud, &taken);
        let message = values.write(&world.progress.message, values.first_player());
        texts::message(pen, area, &message, world.message_at(), world.progress.message_wait);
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
