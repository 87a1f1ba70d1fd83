//! The state of a run.

mod entities;
mod graph;
mod overrides;
mod progress;
mod snapshot;
mod spawn;
mod table;

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

pub use entities::{Identity, MAX_ENTITIES};
use glam::Vec2;
pub use progress::{Carried, Outcome, Progress, Tally};
pub use spawn::Recipe;
pub use table::{Table, Tables};
use voxcade_defs::{Difficulty, EntityId, Level, Name, Rank};

use crate::content::Timeline;
use crate::random::Random;
use crate::scripting::{Happening, Runtime, SystemTable};
use crate::{Content, Cue, Input, systems};

/// Content that cannot go on, such as runaway spawning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// How a run starts.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The level.
    pub level: Name,
    /// The generator's first state.
    pub seed: u64,
    /// The difficulty.
    pub difficulty: Difficulty,
    /// The ship, or none for the one that the level names.
    pub ship: Name,
    /// What comes from earlier levels.
    pub carried: Carried,
}

/// A run of one level.
#[derive(Clone)]
pub struct World {
    pub(crate) content: Arc<Content>,
    pub(crate) timeline: Arc<Timeline>,
    /// What belongs to no entity.
    pub progress: Progress,
    /// The components.
    pub tables: Tables,
    /// One for each live entity.
    pub identities: Table<Identity>,
    slots: entities::Slots,
    /// The tables of system scripts, in the order that they run: that of their first members.
    pub(crate) systems: Vec<SystemTable>,
    /// The scripts, loaded when they are first needed. They hold no state.
    pub(crate) runtime: Option<Rc<Runtime>>,
    pub(crate) scratch: Scratch,
}

/// What lasts for one tick only, and so is in no snapshot.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub input: Input,
    /// By slot, where each collider was on the play plane when the tick began.
    pub starts: Vec<(EntityId, Vec2)>,
    pub cues: Vec<Cue>,
    /// How many voxels the cues of bursts hold.
    pub burst_voxels: usize,
    /// Signals for every state machine that are not yet delivered.
    pub broadcasts: Vec<Name>,
    /// What scripts have yet to hear of.
    pub happenings: VecDeque<Happening>,
    /// Whether any `Systems` may have changed since the last tick looked at them all.
    pub members_changed: bool,
    pub fault: Option<Fault>,
}

impl World {
    /// A level at tick 0, before its first event.
    pub fn new(content: Arc<Content>, setup: &Setup) -> Result<Self, Fault> {
        let timeline = content
            .levels
            .get(&setup.level.hash())
            .ok_or_else(|| Fault(format!("there is no level named `{}`", setup.level)))?
            .clone();
        let progress = Progress {
            level: setup.level.clone(),
            seed: setup.seed,
            random: setup.seed,
            difficulty: setup.difficulty,
            ship: setup.ship.clone(),
            score: setup.carried.score,
            carried: setup.carried.clone(),
            ..Progress::default()
        };
        let (tables, identities, slots, scratch) = Default::default();
        Ok(Self {
            content,
            timeline,
            progress,
            tables,
            identities,
            slots,
            systems: Vec::new(),
            runtime: None,
            scratch,
        })
    }

    /// Runs one tick.
    pub fn step(&mut self, input: Input) -> Result<(), Fault> {
        self.step_watched(input, &mut |_| {})
    }

    /// Runs one tick, and names each system to `watcher` when it has run.
    pub fn step_watched(&mut self, input: Input, watcher: &mut dyn FnMut(&'static str)) -> Result<(), Fault> {
        self.scratch.input = input;
        self.scratch.cues.clear();
        self.scratch.burst_voxels = 0;
        for (name, system) in systems::ORDER {
            system(self);
            watcher(name);
            if let Some(fault) = &self.scratch.fault {
                return Err(Fault(format!(
                    "level `{}`, tick {}: {fault}",
                    self.progress.level,
                    self.progress.tick + 1
                )));
            }
        }
        self.progress.buttons = input.buttons.into();
        self.progress.tick = self.progress.tick.saturating_add(1);
        Ok(())
    }

    /// What the last tick wants seen and heard.
    pub fn cues(&self) -> &[Cue] {
        &self.scratch.cues
    }

    /// What it is played from.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The level's definition.
    pub fn level(&self) -> &Level {
        &self.timeline.level
    }

    /// The rank that the points of this level have earned, if it gives any.
    pub fn rank(&self) -> Option<&Name> {
        let reached = |rank: &&Rank| u64::from(rank.score) <= self.progress.level_score();
        self.level().ranks.iter().filter(reached).max_by_key(|rank| rank.score).map(|rank| &rank.name)
    }

    /// Half the field's width and depth.
    pub(crate) fn half_field(&self) -> Vec2 {
        Vec2::from(self.level().field) / 2.0
    }

    pub(crate) fn random(&mut self) -> Random<'_> {
        Random(&mut self.progress.random)
    }

    /// Stops the run. The first fault is the one that is reported.
    pub(crate) fn fail(&mut self, message: String) {
        self.scratch.fault.get_or_insert(Fault(message));
    }

    pub(crate) fn play(&mut self, sound: &Name, volume: f32) {
        if !sound.is_empty() {
            self.scratch.cues.push(Cue::Sound { sound: sound.clone(), volume });
        }
    }
}
