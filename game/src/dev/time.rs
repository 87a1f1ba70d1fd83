//! Pause, step, slow motion, rewind, and what each system takes.

use std::collections::VecDeque;

use egui::{Grid, Slider, Ui};
use voxcade_sim::{TICK, World};

use super::edit::jump_to;
use crate::game::Game;
use crate::run::Run;

/// Ticks between the moments that a rewind can go back to.
const REWIND_STEP: u32 = 15;
/// They make a minute.
const MOST_MOMENTS: usize = 240;
/// In all moments together.
const MOST_ENTITIES: usize = 400_000;

#[derive(Default)]
pub struct TimeControls {
    /// The oldest first. After a rewind, the later ones stay until play goes on.
    moments: VecDeque<World>,
    last_tick: u32,
    /// Whether the next frame is to run one tick, and then hold.
    pub is_step_due: bool,
    timings: Vec<Timing>,
}

#[derive(Clone, Default)]
struct Timing {
    system: &'static str,
    /// A running mean.
    microseconds: f32,
}

impl TimeControls {
    /// Remembers the run as it goes.
    pub fn follow(&mut self, game: &Game) {
        let Some(run) = game.session.run() else { return };
        if run.world.progress.tick != self.last_tick {
            self.last_tick = run.world.progress.tick;
            self.remember(&run.world);
            self.update_timings(run);
        }
    }

    fn remember(&mut self, world: &World) {
        let now = &world.progress;
        self.moments.retain(|moment| moment.progress.tick <= now.tick && moment.progress.seed == now.seed);
        let is_due = self.moments.back().is_none_or(|last| last.progress.tick + REWIND_STEP <= now.tick);
        if !is_due {
            return;
        }
        self.moments.push_back(world.clone());
        let entities: usize = self.moments.iter().map(|moment| moment.entities.identities.ids().len()).sum();
        if self.moments.len() > MOST_MOMENTS || entities > MOST_ENTITIES {
            self.moments.pop_front();
        }
    }

    fn update_timings(&mut self, run: &Run) {
        self.timings.resize(run.timings.len(), Timing::default());
        for (timing, (system, time)) in self.timings.iter_mut().zip(&run.timings) {
            timing.system = system;
            timing.microseconds = timing.microseconds * 0.95 + time.as_secs_f32() * 1e6 * 0.05;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, game: &mut Game) {
        let session = &mut game.session;
        if ui.button(if session.is_held { "Play (F2)" } else { "Pause (F2)" }).clicked() {
            session.is_held = !session.is_held;
        }
        if ui.button("Step (F3)").clicked() {
            self.is_step_due = true;
        }
        ui.separator();
        ui.label("Speed");
        ui.add(Slider::new(&mut session.speed, 0.05..=4.0).logarithmic(true).max_decimals(2));
        ui.separator();
        self.show_rewind(ui, game);
        ui.separator();
    }

    fn show_rewind(&mut self, ui: &mut Ui, game: &mut Game) {
        ui.label("Rewind");
        let tick = game.session.world().progress.tick;
        let passed = self.moments.partition_point(|moment| moment.progress.tick <= tick);
        let mut index = passed.saturating_sub(1);
        let last_index = self.moments.len().saturating_sub(1);
        ui.spacing_mut().slider_width = 260.0;
        if ui.add(Slider::new(&mut index, 0..=last_index).show_value(false)).changed()
            && let Some(moment) = self.moments.get(index)
        {
            // The packs may have changed since.
            jump_to(game, |world| voxcade_sim::dev::reload(moment, world.content().clone()));
            self.last_tick = moment.progress.tick;
            game.session.is_held = true;
        }
        ui.monospace(format!("tick {tick:<6} {:6.1} s", tick as f32 * TICK));
    }

    pub fn show_timings(&self, ui: &mut Ui) {
        let microseconds = self.timings.iter().map(|timing| timing.microseconds).sum();
        let total = Timing { system: "the whole tick", microseconds };
        Grid::new("timings").striped(true).show(ui, |ui| {
            for timing in [&total].into_iter().chain(&self.timings) {
                ui.small(timing.system);
                ui.monospace(format!("{:5.0} µs", timing.microseconds));
                ui.end_row();
            }
        });
    }
}
