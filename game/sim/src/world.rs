//! The state of a run.

use std::sync::Arc;

use voxcade_defs::{Level, Name, Rank};

use crate::content::{Content, Timeline};
use crate::cue::Cue;
use crate::entities::Entities;
use crate::input::Input;
use crate::outbox::{Fault, Outbox};
use crate::progress::{Carried, Progress, Setup};
use crate::rules::objectives;
use crate::scripting::{Context, Scripts};

/// A run of one level.
#[derive(Clone)]
pub struct World {
    /// What belongs to no entity.
    pub progress: Progress,
    /// The entities and their components.
    pub entities: Entities,
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) scripts: Scripts,
    /// Of the tick that is running.
    pub(crate) input: Input,
    pub(crate) outbox: Outbox,
}

impl World {
    /// A level at tick 0, before its first event.
    pub fn new(content: Arc<Content>, setup: &Setup) -> Result<Self, Fault> {
        let Some(timeline) = content.timeline(&setup.level) else {
            return Err(Fault(format!("there is no level named `{}`", setup.level)));
        };
        Ok(Self {
            progress: Progress::new(setup),
            entities: Entities::new(content),
            timeline,
            scripts: Scripts::default(),
            input: Input::default(),
            outbox: Outbox::default(),
        })
    }

    /// What the last tick wants seen and heard.
    pub fn cues(&self) -> &[Cue] {
        &self.outbox.cues
    }

    /// What it is played from.
    pub fn content(&self) -> &Arc<Content> {
        &self.entities.content
    }

    /// The level's definition.
    pub fn level(&self) -> &Level {
        self.timeline.level()
    }

    /// The rank that the points of this level have earned, if it gives any.
    pub fn rank(&self) -> Option<&Name> {
        let reached = |rank: &&Rank| u64::from(rank.score) <= self.progress.level_score();
        self.level().ranks.iter().filter(reached).max_by_key(|rank| rank.score).map(|rank| &rank.name)
    }

    /// Whether every event has happened and no objective is left.
    pub fn is_spent(&self) -> bool {
        objectives::is_spent(&self.entities, &self.progress, &self.timeline)
    }

    /// The lives that players have left.
    pub fn lives(&self) -> u32 {
        self.entities.tables.player_control.iter().map(|(_, player)| player.lives).max().unwrap_or(0)
    }

    /// The bombs that players have left.
    pub fn bombs(&self) -> u32 {
        self.entities.tables.player_control.iter().map(|(_, player)| player.bombs).max().unwrap_or(0)
    }

    /// What the run takes into its next level.
    pub fn carry(&self) -> Carried {
        let Progress { score, carried, .. } = &self.progress;
        Carried { score: *score, lives: self.lives(), bombs: self.bombs(), ..carried.clone() }
    }

    /// Makes a world that was saved at a checkpoint ready for a continue: no score, and every player
    /// with at least `lives` and a moment of safety.
    pub fn prepare_continue(&mut self, lives: u32) {
        let progress = &mut self.progress;
        progress.score = 0;
        progress.chain = 0;
        progress.carried.score = 0;
        progress.carried.lives = 0;
        progress.carried.continues = progress.carried.continues.saturating_add(1);
        for (_, player) in self.entities.tables.player_control.iter_mut() {
            player.lives = player.lives.max(lives);
            player.safe = player.safe_time;
        }
    }

    /// Scripts may read and write all of it.
    pub(crate) fn script_context(&mut self) -> Context<'_> {
        Context {
            entities: &mut self.entities,
            progress: &mut self.progress,
            outbox: &mut self.outbox,
            scripts: &mut self.scripts,
            timeline: &self.timeline,
            input: self.input,
        }
    }
}
