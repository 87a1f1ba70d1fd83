//! Pause, step, slow motion, rewind, the level's timeline and what each system takes.

use std::collections::VecDeque;

use egui::{Grid, RichText, Slider, Ui};
use voxcade_defs::Event;
use voxcade_sim::{Fault, TICK, World};

use super::edit::edit_world_or_notice;
use crate::game::Game;
use crate::stage::Show;

/// Ticks between the moments that a rewind can go back to.
const REWIND_STEP: u32 = 15;
/// The most moments that are kept, which makes a minute, and the most entities in all of them.
const REWIND_ROOM: (usize, usize) = (240, 400_000);

#[derive(Default)]
pub struct Time {
    /// The oldest first. After a rewind, the later ones stay until play goes on.
    past: VecDeque<World>,
    last_tick: u32,
    /// Whether the next frame is to run one tick, and then hold.
    pub is_step_due: bool,
    /// Each system's running mean, in microseconds.
    means: Vec<(&'static str, f32)>,
}

/// Goes to another moment, and leaves this one's sparks behind.
fn travel(game: &mut Game, there: impl FnOnce(&World) -> Result<World, Fault>) {
    edit_world_or_notice(game, |world| there(world).map(|there| *world = there));
    game.session.show = Show::new(game.session.world());
}

impl Time {
    /// Remembers the run as it goes.
    pub fn follow(&mut self, game: &mut Game) {
        let Some(run) = game.session.run() else { return };
        let (world, tick) = (&run.world, run.world.progress.tick);
        if std::mem::replace(&mut self.last_tick, tick) == tick {
            return;
        }
        self.past.retain(|past| past.progress.tick <= tick && past.progress.seed == world.progress.seed);
        if self.past.back().is_none_or(|last| last.progress.tick + REWIND_STEP <= tick) {
            self.past.push_back(world.clone());
            let entities: usize = self.past.iter().map(|past| past.entities.identities.ids().len()).sum();
            if self.past.len() > REWIND_ROOM.0 || entities > REWIND_ROOM.1 {
                self.past.pop_front();
            }
        }
        self.means.resize(run.timings.len(), ("", 0.0));
        for (mean, (system, time)) in self.means.iter_mut().zip(&run.timings) {
            *mean = (system, mean.1 * 0.95 + time.as_secs_f32() * 1e6 * 0.05);
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, game: &mut Game) {
        if ui.button(if game.session.is_held { "Play (F2)" } else { "Pause (F2)" }).clicked() {
            game.session.is_held ^= true;
        }
        if ui.button("Step (F3)").clicked() {
            self.is_step_due = true;
        }
        ui.separator();
        ui.label("Speed");
        ui.add(Slider::new(&mut game.session.speed, 0.05..=4.0).logarithmic(true).max_decimals(2));
        ui.separator();
        ui.label("Rewind");
        let tick = game.session.world().progress.tick;
        let mut moment = self.past.partition_point(|past| past.progress.tick <= tick).saturating_sub(1);
        ui.spacing_mut().slider_width = 260.0;
        if ui.add(Slider::new(&mut moment, 0..=self.past.len().saturating_sub(1)).show_value(false)).changed()
            && let Some(past) = self.past.get(moment)
        {
            // The packs may have changed since.
            travel(game, |world| voxcade_sim::dev::reload(past, world.content().clone()));
            (self.last_tick, game.session.is_held) = (past.progress.tick, true);
        }
        ui.monospace(format!("tick {tick:<6} {:6.1} s", tick as f32 * TICK));
        ui.separator();
    }

    pub fn timings(&self, ui: &mut Ui) {
        let total = ("the whole tick", self.means.iter().map(|mean| mean.1).sum());
        Grid::new("timings").striped(true).show(ui, |ui| {
            for (system, microseconds) in [&total].into_iter().chain(&self.means) {
                ui.small(*system);
                ui.monospace(format!("{microseconds:5.0} µs"));
                ui.end_row();
            }
        });
    }
}

fn describe(event: &Event) -> String {
    let components: Vec<_> = event.components.iter().map(|component| component.kind.name()).collect();
    let what = [
        &**event.prefab,
        &event.target,
        components.first().unwrap_or(&""),
        &event.message,
        &event.signal,
        &event.sound,
    ];
    let what = what.iter().find_map(|what| what.lines().next()).unwrap_or("cue");
    let marks = [(event.wait_until_cleared, " · waits"), (event.checkpoint, " · checkpoint")];
    format!("{:5.1}  {what}", event.time)
        + &String::from_iter(marks.iter().filter(|mark| mark.0).map(|mark| mark.1))
}

/// The level's events. A click on one plays the level afresh as far as that.
pub fn timeline(ui: &mut Ui, game: &mut Game) {
    let (world, mut wanted) = (game.session.world(), None);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for (event, has_happened) in voxcade_sim::dev::events(world) {
        let text = RichText::new(describe(&world.level().events[event]));
        if ui.selectable_label(false, if has_happened { text.weak() } else { text }).clicked() {
            wanted = Some(event);
        }
    }
    if let Some(event) = wanted {
        travel(game, |world| voxcade_sim::dev::at_event(world, event));
    }
}
