//! The score, lives, bars and messages.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};
use voxcade_defs::Name;
use voxcade_sim::{Content, TICK, TextView, World};

use super::pen::{CYAN, GOLD, MUTED, Pen, WHITE, faded};
use super::scene::on_screen;
use super::{Show, Stage, Target};
use crate::controls::{Action, Bindings, ControlNames, Device};

const RED: [u8; 4] = [244, 72, 72, 255];
/// More lives or bombs than this are shown as a number.
const MOST_ICONS: u32 = 6;
const FADE_STEPS: u32 = 10;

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

impl Stage {
    pub fn hud(&mut self, world: &World, show: &Show, hud: &Hud) {
        // The overlay holds the shots so far, which nothing may hide.
        let shots = self.frame.overlay.len();
        self.add_hud(world, show, hud);
        self.frame.overlay.rotate_left(shots);
    }

    fn add_hud(&mut self, world: &World, show: &Show, hud: &Hud) {
        let (content, size, to_clip) = (world.content(), self.size, self.frame.camera.matrix());
        self.mask();
        show.view
            .texts
            .iter()
            .filter(|_| !hud.is_covered || world.progress.has_player)
            .for_each(|shown| self.entity_text(content, shown));
        let Some(mut pen) = Pen::new(self, content, &content.game.font) else { return };
        let (small, line) = (pen.small(), pen.small() * pen.height());
        for &(points, position, left) in show.effects.points.iter().filter(|_| !hud.is_covered) {
            if let Some(at) = on_screen(position, to_clip, size) {
                pen.text(
                    &points.to_string(),
                    at - Vec2::Y * line * (2.0 - left),
                    0.5,
                    small * 0.75,
                    faded(WHITE, left * 2.3),
                );
            }
        }
        if world.progress.has_player {
            score(&mut pen, world, hud.best);
            let corner = vec2(size.x - line, line);
            stock(&mut pen, (&content.game.life_icon, "LIVES"), world.lives(), corner, 1.8);
            stock(
                &mut pen,
                (&content.game.bomb_icon, "BOMBS"),
                world.bombs(),
                corner + Vec2::Y * 2.3 * line,
                1.4,
            );
            effects(&mut pen, world);
        }
        health_bars(&mut pen, world);
        if !hud.is_covered {
            message(&mut pen, &hud.controls.fill_in(&world.progress.message), world.progress.message_wait);
            buttons(&mut pen, world, hud.device);
        }
    }

    /// Blacks out what is above and below the band, with soft edges.
    fn mask(&mut self) {
        let (size, Range { start, end }) = (self.size, self.band.clone());
        for step in (0..FADE_STEPS).filter(|_| start > 0.0) {
            let (inset, tint) = (step as f32 * size.x * 0.006, [0, 0, 0, if step == 0 { 255 } else { 70 }]);
            self.fill(
                Vec2::ZERO.with_y(if step == 0 { 0.0 } else { start.round() }),
                vec2(size.x, if step == 0 { start } else { inset }),
                tint,
            );
            self.fill(
                Vec2::Y * (end - inset),
                vec2(size.x, if step == 0 { size.y } else { inset + 1.0 }),
                tint,
            );
        }
    }

    /// Draws a `Text` component.
    fn entity_text(&mut self, content: &Arc<Content>, TextView { pose, text }: &TextView) {
        let name = if text.font.is_empty() { &content.game.font } else { &text.font };
        let (camera, size) = (self.frame.camera, self.size);
        let Some(mut pen) = Pen::new(self, content, name) else { return };
        let clip = camera.matrix() * pose.position.extend(1.0);
        let (at, share) = if text.hud {
            (vec2(pose.position.x, pose.position.z), 1.0)
        } else {
            (vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5, camera.projection.y_axis.y / clip.w / 2.0)
        };
        let line = text.size * pose.scale * share * size.y;
        let scale = line / pen.height();
        for (words, row) in text.text.lines().zip(0..).filter(|_| line > 0.0) {
            let start = at * size + vec2(-pen.width(words) * scale * text.align, line * row as f32);
            pen.glyphs(words, start, scale, text.color.0);
        }
    }
}

fn score(pen: &mut Pen, world: &World, best: Option<u64>) {
    let (progress, game, small) = (&world.progress, &world.content().game, pen.small());
    let at = |row: f32| vec2(1.0, row) * small * pen.height();
    let [top, middle, chain, bar] = [1.0, 2.1, 4.4, 6.2].map(at);
    match best {
        Some(best) if best >= progress.score => pen.text(&format!("BEST {best}"), top, 0.0, small, MUTED),
        Some(_) => pen.text("NEW BEST", top, 0.0, small, GOLD),
        None => pen.text("SCORE", top, 0.0, small, MUTED),
    }
    pen.text(&format!("{:07}", progress.score), middle, 0.0, 2.0 * small, WHITE);
    if progress.chain > 1 {
        let (multiplier, width) =
            (format!("x{} ", progress.multiplier(game)), pen.width("0000000") * 2.0 * small);
        pen.text(&multiplier, chain, 0.0, 1.5 * small, GOLD);
        let after = chain + vec2(pen.width(&multiplier) * 1.5, pen.height() * 0.35) * small;
        pen.text(&format!("CHAIN {}", progress.chain), after, 0.0, small, GOLD);
        pen.bar(bar, vec2(width, 2.0 * small), progress.chain_wait / game.chain_time, GOLD);
    }
}

/// Draws `count` icons that are `lines` high, leftwards from `corner`.
fn stock(pen: &mut Pen, (icon, name): (&Name, &str), count: u32, corner: Vec2, lines: f32) {
    let (small, sprite) = (pen.small(), pen.content.sprite(icon).filter(|_| count <= MOST_ICONS));
    match sprite.map(|info| UVec2::from(info.sprite.frames[0].size).as_vec2()) {
        Some(pixels) => {
            let extent = pixels * (lines * pen.height() * small / pixels.y.max(1.0));
            for place in 1..=count {
                pen.stretched(
                    icon,
                    corner - Vec2::X * (extent.x + 2.0 * small) * place as f32,
                    extent,
                    small,
                );
            }
        }
        None if count > 0 => pen.text(&format!("{name} {count}"), corner, 1.0, small, WHITE),
        None => {}
    }
}

/// The time that is left of each power-up.
fn effects(pen: &mut Pen, world: &World) {
    let (small, line) = (pen.small(), pen.small() * pen.height());
    let labelled = world.entities.tables.timed_effect.iter().filter(|(_, effect)| !effect.label.is_empty());
    for ((_, effect), row) in labelled.zip(1..=8) {
        let (at, left) =
            (vec2(line, (5.8 + 2.0 * row as f32) * line), effect.duration - effect.age as f32 * TICK);
        let tint = if left < 2.0 { GOLD } else { CYAN };
        pen.text(&effect.label, at, 0.0, small, tint);
        pen.bar(at + Vec2::Y * 1.15 * line, vec2(6.0 * line, 2.0 * small), left / effect.duration, tint);
    }
}

fn health_bars(pen: &mut Pen, world: &World) {
    let (small, line, size) = (pen.small(), pen.small() * pen.height(), pen.stage.size);
    // An upright picture has no room between the score and the lives, but plenty below them.
    let (width, top) = if size.x < 44.0 * line { (size.x - 18.0 * line, 8.0) } else { (20.0 * line, 0.7) };
    let bars = world
        .entities
        .tables
        .health_bar
        .iter()
        .filter_map(|(id, bar)| Some((bar, world.entities.tables.health.get(id)?)));
    for ((bar, health), row) in bars.zip(0..4) {
        let at = vec2(size.x / 2.0, (top + 2.2 * row as f32) * line);
        pen.text(&bar.label, at, 0.5, small, WHITE);
        let tint = if health.invulnerable { MUTED } else { RED };
        pen.bar(
            at + vec2(-width / 2.0, 1.2 * line),
            vec2(width, 4.0 * small),
            health.health / health.max_health,
            tint,
        );
    }
}

/// It lies in the top third, or below an upright picture, clear of where the player dodges.
fn message(pen: &mut Pen, message: &str, seconds_left: f32) {
    let (size, opacity) = (pen.stage.size, seconds_left * 3.5);
    let scale = 1.5 * pen.small();
    let (lines, pitch) = (pen.wrap(message, size.x * 0.92 / scale), 1.3 * pen.height() * scale);
    let (height, below) = (pitch * lines.len() as f32, pen.stage.band.end);
    let top = vec2(
        size.x / 2.0,
        if size.y - below > 3.0 * height { below + pitch / 2.0 } else { size.y * 0.3 - height / 2.0 },
    );
    for (text, row) in lines.iter().zip(0..) {
        let (at, half) = (top + Vec2::Y * pitch * row as f32, pen.width(text) * scale / 2.0 + pitch * 0.4);
        let backing = faded(super::pen::DARK, 0.8 * opacity.min(1.0));
        pen.stage.fill(at - vec2(half, pitch * 0.2), vec2(2.0 * half, pitch), backing);
        pen.text(text, at, 0.5, scale, faded(WHITE, opacity));
    }
}

/// What a finger or a mouse cannot do by dragging.
fn buttons(pen: &mut Pen, world: &World, device: Device) {
    let (small, line, size) = (pen.small(), pen.small() * pen.height(), pen.stage.size);
    if matches!(device, Device::Mouse | Device::Touch) {
        let at = vec2(size.x - 4.5 * line, 5.5 * line);
        pen.button("II", at, Vec2::splat(3.5 * line), small, Target::Action(Action::Pause));
    }
    let can_dash = world.entities.tables.player_control.iter().any(|(_, player)| player.dash_speed > 0.0);
    let offered = [("BOMB", Action::Bomb, world.bombs() > 0), ("DASH", Action::Dash, can_dash)];
    for ((name, action, is_offered), place) in offered.into_iter().zip(1..) {
        if device == Device::Touch && is_offered {
            let at = vec2(line, size.y - 5.5 * line * place as f32);
            pen.button(name, at, vec2(6.0, 4.5) * line, small, Target::Action(action));
        }
    }
}
