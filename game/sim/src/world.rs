//! The state of a run.

use std::sync::Arc;

use voxcade_defs::{EntityId, Event, Level, Name, Rank};

use crate::content::{Content, Timeline};
use crate::cue::Cue;
use crate::entities::Entities;
use crate::input::Input;
use crate::journal::Journal;
use crate::outbox::{Fault, Outbox};
use crate::progress::{Carried, Progress, Setup, Stock};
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

/// How one player stands.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// Its entity, if it has one.
    pub entity: EntityId,
    /// Its own points.
    pub score: u64,
    /// The present one included.
    pub lives: u32,
    /// Those that are left.
    pub bombs: u32,
}

impl Standing {
    pub(crate) fn of(entities: &Entities, progress: &Progress, player: usize) -> Self {
        let mut standing = Self { score: progress.score_of(player), ..Self::default() };
        for (id, own) in entities.tables.player_control.iter().filter(|(_, own)| own.index() == player) {
            if standing.entity == EntityId::default() {
                standing.entity = id;
            }
            standing.lives = standing.lives.max(own.lives);
            standing.bombs = standing.bombs.max(own.bombs);
        }
        standing
    }
}

impl World {
    /// A level at tick 0, before its first event.
    pub fn new(content: Arc<Content>, setup: &Setup) -> Result<Self, Fault> {
        let Some(timeline) = content.timeline(&setup.level) else {
            return Err(Fault(format!("there is no level named `{}`", setup.level)));
        };
        let progress = Progress::new(setup);
        Ok(Self {
            entities: Entities::new(content, progress.mode()),
            progress,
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

    /// What the last tick created and ended.
    pub fn journal(&self) -> &Journal {
        &self.outbox.journal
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

    /// Where the message is, as a share of the picture's height: as the latest event with its text says.
    pub fn message_at(&self) -> f32 {
        let message = &self.progress.message;
        let past = self.timeline.schedule.iter().take(self.progress.next_event as usize);
        let mut events = past.rev().map(|occurrence| self.timeline.event(occurrence));
        let source = if message.is_empty() { None } else { events.find(|event| event.message == *message) };
        source.map_or(Event::default().message_at, |event| event.message_at)
    }

    /// Whether every event has happened and no objective is left.
    pub fn is_spent(&self) -> bool {
        objectives::is_spent(&self.entities, &self.progress, &self.timeline)
    }

    /// How the player with this index stands.
    pub fn standing(&self, player: usize) -> Standing {
        Standing::of(&self.entities, &self.progress, player)
    }

    /// The same for each player.
    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        (0..self.progress.players()).map(|player| self.standing(player))
    }

    /// The most lives that a player has left.
    pub fn lives(&self) -> u32 {
        self.standings().map(|standing| standing.lives).max().unwrap_or(0)
    }

    /// The most bombs that a player has left.
    pub fn bombs(&self) -> u32 {
        self.standings().map(|standing| standing.bombs).max().unwrap_or(0)
    }

    /// What the run takes into its next level. A partner who was down comes along with one life.
    pub fn carry(&self) -> Carried {
        let carries = |name: &str| self.content().game.carries.iter().any(|carried| &**carried == name);
        let least_lives = u32::from(self.progress.players() > 1);
        let stock = |standing: Standing| Stock {
            score: if carries("score") { standing.score } else { 0 },
            lives: if carries("lives") { standing.lives.max(least_lives) } else { 0 },
            bombs: if carries("bombs") { standing.bombs } else { 0 },
        };
        let first = stock(self.standing(0));
        let mut values = self.progress.values.clone();
        values.retain(|name, _| carries(name));
        Carried {
            score: if carries("score") { self.progress.score } else { 0 },
            lives: first.lives,
            bombs: first.bombs,
            partners: self.standings().skip(1).map(stock).collect(),
            values,
            ..self.progress.carried.clone()
        }
    }

    /// Makes a world that was saved at a checkpoint ready for a continue: no score, and every player
    /// with the game's `continueLives` at least and a moment of safety.
    pub fn prepare_continue(&mut self) {
        let lives = self.content().game.continue_lives;
        let progress = &mut self.progress;
        progress.score = 0;
        progress.chain = 0;
        progress.carried.score = 0;
        progress.carried.lives = 0;
        progress.carried.continues = progress.carried.continues.saturating_add(1);
        for partner in &mut progress.partners {
            partner.score = 0;
        }
        for stock in &mut progress.carried.partners {
            stock.score = 0;
            stock.lives = 0;
        }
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
