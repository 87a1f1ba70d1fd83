//! The score, lives, bars and messages.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};
use voxcade_defs::Name;
use voxcade_sim::{Content, Effects, TICK, TextView, World};

use super::camera::on_screen;
use super::canvas::Stage;
use super::colors::{BLACK, CYAN, DARK, GOLD, MUTED, RED, Rgba, WHITE, faded};
use super::hotspot::Target;
use super::interpolation::InterpolatedView;
use super::pen::{Align, Pen};
use crate::controls::{Action, Bindings, ControlNames, Device};

/// More lives or bombs than this are shown as a number.
const MOST_ICONS: u32 = 6;
const MOST_POWER_UPS: usize = 8;
const MOST_HEALTH_BARS: usize = 4;
/// The letterbox's soft edges are strips of this colour, each deeper than the last.
const FADE: Rgba = [0, 0, 0, 70];
const FADE_STRIPS: u32 = 9;

/// What the HUD needs besides the world.
pub struct Hud {
    pub controls: ControlNames,
    /// The best score so far, if there is one.
    pub best: Option<u64>,
    /// What the player plays with, which may need buttons on the screen.
    pub device: Device,
    /// Whether a menu lies over it.
    pub is_covered: bool,
}

impl Default for Hud {
    fn default() -> Self {
        let controls = Bindings(&Default::default()).names(Device::Keyboard);
        Self { controls, best: None, device: Device::Keyboard, is_covered: false }
    }
}

pub fn draw_hud(stage: &mut Stage, world: &World, view: &InterpolatedView, hud: &Hud) {
    // The overlay holds the shots so far, which nothing may hide.
    let shots = stage.frame.overlay.len();
    let content = world.content();
    if stage.is_letterboxed() {
        letterbox(stage);
    }
    if !hud.is_covered || world.progress.has_player {
        for text in &view.latest.texts {
            text_component(stage, content, text);
        }
    }
    if let Some(mut pen) = Pen::new(stage, content, &content.game.font) {
        readouts(&mut pen, world, &view.effects, hud);
    }
    stage.frame.overlay.rotate_left(shots);
}

fn readouts(pen: &mut Pen, world: &World, effects: &Effects, hud: &Hud) {
    if !hud.is_covered {
        points_won(pen, effects);
    }
    if world.progress.has_player {
        score(pen, world, hud.best);
        lives_and_bombs(pen, world);
        power_ups(pen, world);
    }
    health_bars(pen, world);
    if !hud.is_covered {
        message(pen, &hud.controls.fill_in(&world.progress.message), world.progress.message_wait);
        buttons(pen, world, hud.device);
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

fn text_component(stage: &mut Stage, content: &Arc<Content>, TextView { pose, text }: &TextView) {
    let camera = stage.frame.camera;
    let size = stage.size;
    let font = if text.font.is_empty() { &content.game.font } else { &text.font };
    let Some(mut pen) = Pen::new(stage, content, font) else { return };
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
        for (row, words) in text.text.lines().enumerate() {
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

/// The start of a row in the top left corner.
fn score_row(pen: &Pen, row: f32) -> Vec2 {
    vec2(1.0, row) * pen.small() * pen.height()
}

fn score(pen: &mut Pen, world: &World, best: Option<u64>) {
    let score = world.progress.score;
    let small = pen.small();
    let top = score_row(pen, 1.0);
    match best {
        Some(best) if best >= score => pen.text(&format!("BEST {best}"), top, Align::Left, small, MUTED),
        Some(_) => pen.text("NEW BEST", top, Align::Left, small, GOLD),
        None => pen.text("SCORE", top, Align::Left, small, MUTED),
    }
    pen.text(&format!("{score:07}"), score_row(pen, 2.1), Align::Left, 2.0 * small, WHITE);
    if world.progress.chain > 1 {
        chain(pen, world);
    }
}

fn chain(pen: &mut Pen, world: &World) {
    let progress = &world.progress;
    let game = &world.content().game;
    let small = pen.small();
    let at = score_row(pen, 4.4);
    let multiplier = format!("x{} ", progress.multiplier(game));
    pen.text(&multiplier, at, Align::Left, 1.5 * small, GOLD);
    let after_multiplier = at + vec2(pen.width(&multiplier) * 1.5, pen.height() * 0.35) * small;
    pen.text(&format!("CHAIN {}", progress.chain), after_multiplier, Align::Left, small, GOLD);
    let score_width = pen.width("0000000") * 2.0 * small;
    let share_left = progress.chain_wait / game.chain_time;
    pen.bar(score_row(pen, 6.2), vec2(score_width, 2.0 * pen.dot(small)), share_left, GOLD);
}

/// Something that the player has a few of.
struct Stock<'a> {
    name: &'a str,
    count: u32,
    icon: &'a Name,
    /// In lines.
    icon_height: f32,
}

fn lives_and_bombs(pen: &mut Pen, world: &World) {
    let game = &world.content().game;
    let line = pen.line();
    let corner = vec2(pen.stage.size.x - line, line);
    let lives = Stock { name: "LIVES", count: world.lives(), icon: &game.life_icon, icon_height: 1.8 };
    let bombs = Stock { name: "BOMBS", count: world.bombs(), icon: &game.bomb_icon, icon_height: 1.4 };
    stock(pen, lives, corner);
    stock(pen, bombs, corner + Vec2::Y * 2.3 * line);
}

/// Draws leftwards from `corner`.
fn stock(pen: &mut Pen, Stock { name, count, icon, icon_height }: Stock, corner: Vec2) {
    let small = pen.small();
    if count <= MOST_ICONS
        && let Some(info) = pen.content.sprite(icon)
    {
        let pixels = UVec2::from(info.sprite.frames[0].size).as_vec2();
        let extent = pixels * (icon_height * pen.height() * small / pixels.y.max(1.0));
        let pitch = Vec2::X * (extent.x + 2.0 * pen.dot(small));
        for place in 1..=count {
            pen.nine_slice(icon, corner - pitch * place as f32, extent, pen.dot(small));
        }
    } else if count > 0 {
        pen.text(&format!("{name} {count}"), corner, Align::Right, small, WHITE);
    }
}

/// The time that is left of each power-up.
fn power_ups(pen: &mut Pen, world: &World) {
    let small = pen.small();
    let line = pen.line();
    let effects = world.entities.tables.timed_effect.iter().map(|(_, effect)| effect);
    let labelled = effects.filter(|effect| !effect.label.is_empty());
    for (row, effect) in (1..=MOST_POWER_UPS).zip(labelled) {
        let at = vec2(line, (5.8 + 2.0 * row as f32) * line);
        let seconds_left = effect.duration - effect.age as f32 * TICK;
        let tint = if seconds_left < 2.0 { GOLD } else { CYAN };
        pen.text(&effect.label, at, Align::Left, small, tint);
        let bar_corner = at + Vec2::Y * 1.15 * line;
        pen.bar(bar_corner, vec2(6.0 * line, 2.0 * pen.dot(small)), seconds_left / effect.duration, tint);
    }
}

fn health_bars(pen: &mut Pen, world: &World) {
    let small = pen.small();
    let line = pen.line();
    let size = pen.stage.size;
    // An upright picture has no room between the score and the lives, but plenty below them.
    let is_narrow = size.x < 44.0 * line;
    let width = if is_narrow { size.x - 18.0 * line } else { 20.0 * line };
    let top = if is_narrow { 8.0 } else { 0.7 };
    let tables = &world.entities.tables;
    let bars = tables.health_bar.iter().filter_map(|(id, bar)| Some((bar, tables.health.get(id)?)));
    for (row, (bar, health)) in bars.take(MOST_HEALTH_BARS).enumerate() {
        let at = vec2(size.x / 2.0, (top + 2.2 * row as f32) * line);
        pen.text(&bar.label, at, Align::Centre, small, WHITE);
        let tint = if health.invulnerable { MUTED } else { RED };
        let bar_corner = at + vec2(-width / 2.0, 1.2 * line);
        pen.bar(bar_corner, vec2(width, 4.0 * pen.dot(small)), health.health / health.max_health, tint);
    }
}

/// It lies in the top third, or below an upright picture, clear of where the player dodges.
fn message(pen: &mut Pen, message: &str, seconds_left: f32) {
    let size = pen.stage.size;
    let scale = 1.5 * pen.small();
    let lines = pen.wrap(message, size.x * 0.92 / scale);
    let pitch = 1.3 * pen.height() * scale;
    let height = pitch * lines.len() as f32;
    let band_end = pen.stage.band.end;
    let fits_below = size.y - band_end > 3.0 * height;
    let top = if fits_below { band_end + pitch / 2.0 } else { size.y * 0.3 - height / 2.0 };
    let opacity = seconds_left * 3.5;
    let backing = faded(DARK, 0.8 * opacity.min(1.0));
    for (row, text) in lines.iter().enumerate() {
        let at = vec2(size.x / 2.0, top + pitch * row as f32);
        let half_width = pen.width(text) * scale / 2.0 + pitch * 0.4;
        pen.stage.fill(at - vec2(half_width, pitch * 0.2), vec2(2.0 * half_width, pitch), backing);
        pen.text(text, at, Align::Centre, scale, faded(WHITE, opacity));
    }
}

/// What a finger or a mouse cannot do by dragging.
fn buttons(pen: &mut Pen, world: &World, device: Device) {
    let line = pen.line();
    if matches!(device, Device::Mouse | Device::Touch) {
        let at = vec2(pen.stage.size.x - 4.5 * line, 5.5 * line);
        pen.button("II", at, Vec2::splat(3.5 * line), pen.small(), Target::Action(Action::Pause));
    }
    if device == Device::Touch {
        if world.bombs() > 0 {
            thumb_button(pen, "BOMB", Action::Bomb, 1.0);
        }
        if world.entities.tables.player_control.iter().any(|(_, player)| player.dash_speed > 0.0) {
            thumb_button(pen, "DASH", Action::Dash, 2.0);
        }
    }
}

/// `row` counts upwards from the bottom left corner.
fn thumb_button(pen: &mut Pen, name: &str, action: Action, row: f32) {
    let line = pen.line();
    let at = vec2(line, pen.stage.size.y - 5.5 * line * row);
    pen.button(name, at, vec2(6.0, 4.5) * line, pen.small(), Target::Action(action));
}
