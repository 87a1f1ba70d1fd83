//! The part of the state that belongs to no entity.

use voxcade_defs::{Choice, Difficulty, Game, Name, Record};

use crate::random::Random;

/// How a run starts.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The level's full name.
    pub level: Name,
    /// The generator's first state.
    pub seed: u64,
    /// Which of the game's scalings applies.
    pub difficulty: Difficulty,
    /// The ship, or none for the one that the level names.
    pub ship: Name,
    /// What comes from earlier levels.
    pub carried: Carried,
}

/// How a level stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Outcome {
    /// It goes on.
    Running,
    /// The player has won.
    Cleared,
    /// No life is left.
    Lost,
}

/// The timeline, the score and the generator.
#[derive(Clone, Debug, Record)]
pub struct Progress {
    /// The level's full name.
    pub level: Name,
    /// Which of the game's scalings applies.
    pub difficulty: Difficulty,
    /// The seed that the run began with.
    pub seed: u64,
    /// The generator's state.
    pub random: u64,
    /// Ticks so far.
    pub tick: u32,
    /// The level's clock in ticks, which stops while it waits for enemies to be cleared.
    pub clock: u32,
    /// How much of the level's schedule has happened.
    pub next_event: u32,
    /// How the level stands.
    pub outcome: Outcome,
    /// Whether there has been a player. Until then the level is a scene.
    pub has_player: bool,
    /// Ticks for which the level has been done with.
    pub calm: u32,
    /// Points.
    pub score: u64,
    /// Kills in the present chain.
    pub chain: u32,
    /// Seconds until the chain breaks.
    pub chain_wait: f32,
    /// The message on the screen.
    pub message: Name,
    /// Seconds until it goes.
    pub message_wait: f32,
    /// The music that plays.
    pub music: Name,
    /// The name of the entity that a cue made the camera.
    pub camera: Name,
    /// The buttons that were held in the last tick.
    pub buttons: u32,
    /// The prefab that the player chose, which stands in for every ship that an event creates.
    pub ship: Name,
    /// What the run brought into the level.
    pub carried: Carried,
    /// The run's record in this level.
    pub tally: Tally,
}

/// What a run takes from one level into the next.
#[derive(Clone, Debug, Record)]
pub struct Carried {
    /// Points.
    pub score: u64,
    /// Lives. At 0 the player has as many as its prefab gives.
    pub lives: u32,
    /// Bombs, unless the player's prefab gives more.
    pub bombs: u32,
    /// The continues that have been used.
    pub continues: u32,
    /// Whether the level is played by itself, and leads to no other.
    pub alone: bool,
}

/// What the results of a level count.
#[derive(Clone, Debug, Record)]
pub struct Tally {
    /// Things destroyed that lengthen the chain.
    pub kills: u32,
    /// The longest chain.
    pub best_chain: u32,
    /// Lives lost.
    pub deaths: u32,
}

impl Progress {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            level: setup.level.clone(),
            seed: setup.seed,
            random: setup.seed,
            difficulty: setup.difficulty,
            ship: setup.ship.clone(),
            score: setup.carried.score,
            carried: setup.carried.clone(),
            ..Self::default()
        }
    }

    /// How this run began.
    pub fn setup(&self) -> Setup {
        Setup {
            level: self.level.clone(),
            seed: self.seed,
            difficulty: self.difficulty,
            ship: self.ship.clone(),
            carried: self.carried.clone(),
        }
    }

    pub(crate) fn random(&mut self) -> Random<'_> {
        Random(&mut self.random)
    }

    /// Those of `buttons` that were not held in the last tick.
    pub(crate) fn newly_pressed(&self, buttons: u8) -> u8 {
        buttons & !(self.buttons as u8)
    }

    /// What the chain multiplies points by.
    pub fn multiplier(&self, game: &Game) -> u32 {
        (self.chain / game.chain_step).saturating_add(1).min(game.max_multiplier)
    }

    /// The points won in this level.
    pub fn level_score(&self) -> u64 {
        self.score.saturating_sub(self.carried.score)
    }

    pub(crate) fn announce(&mut self, message: &Name) {
        if !message.is_empty() {
            self.message = message.clone();
            self.message_wait = 1.6 + 0.04 * message.chars().count() as f32;
        }
    }
}
