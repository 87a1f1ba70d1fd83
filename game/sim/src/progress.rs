//! The part of the state that belongs to no entity.

use std::collections::BTreeMap;

use voxcade_defs::{Choice, Difficulty, Finish, Game, MAX_PLAYERS, Mode, Name, Record, Value};

use crate::input::Input;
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
    /// The same for each further player, of whom there may be three.
    pub partners: Vec<Name>,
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

impl From<Finish> for Outcome {
    fn from(finish: Finish) -> Self {
        match finish {
            Finish::Cleared => Self::Cleared,
            Finish::Lost => Self::Lost,
        }
    }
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
    /// The points of all players.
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
    /// The buttons that the first player held in the last tick.
    pub buttons: u32,
    /// The prefab that the player chose, which stands in for every ship that an event creates.
    pub ship: Name,
    /// What the run brought into the level.
    pub carried: Carried,
    /// The run's record in this level.
    pub tally: Tally,
    /// The players after the first.
    pub partners: Vec<Partner>,
    /// What scripts have set for the HUD, or to carry on.
    pub values: BTreeMap<String, Value>,
}

/// A player after the first.
#[derive(Clone, Debug, Record)]
pub struct Partner {
    /// The prefab that it chose.
    pub ship: Name,
    /// Its share of the score. The first player has the rest.
    pub score: u64,
    /// The buttons that it held in the last tick.
    pub buttons: u32,
}

/// What one player takes from one level into the next.
#[derive(Clone, Debug, Record)]
pub struct Stock {
    /// Its share of the score.
    pub score: u64,
    /// At 0 it has as many as its prefab gives.
    pub lives: u32,
    /// Unless its prefab gives more.
    pub bombs: u32,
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
    /// Of the players after the first, whose lives and bombs are those above.
    pub partners: Vec<Stock>,
    /// What scripts have set.
    pub values: BTreeMap<String, Value>,
}

impl Carried {
    /// The lives and bombs of the player with this index.
    pub(crate) fn stock(&self, player: usize) -> Stock {
        match player.checked_sub(1) {
            Some(partner) => self.partners.get(partner).cloned().unwrap_or_default(),
            None => Stock { score: 0, lives: self.lives, bombs: self.bombs },
        }
    }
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
        let partner = |(ship, player): (&Name, usize)| Partner {
            ship: ship.clone(),
            score: setup.carried.stock(player).score,
            buttons: 0,
        };
        Self {
            partners: setup.partners.iter().zip(1..MAX_PLAYERS).map(partner).collect(),
            values: setup.carried.values.clone(),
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
            partners: self.partners.iter().map(|partner| partner.ship.clone()).collect(),
            carried: self.carried.clone(),
        }
    }

    pub(crate) fn random(&mut self) -> Random<'_> {
        Random(&mut self.random)
    }

    /// How many play.
    pub fn players(&self) -> usize {
        (self.partners.len() + 1).min(MAX_PLAYERS)
    }

    /// What conditions ask about.
    pub fn mode(&self) -> Mode {
        Mode { difficulty: self.difficulty, players: self.players() }
    }

    fn partner(&self, player: usize) -> Option<&Partner> {
        self.partners.get(player.checked_sub(1)?)
    }

    /// The prefab that the player with this index chose, if any.
    pub fn ship_of(&self, player: usize) -> &Name {
        self.partner(player).map_or(&self.ship, |partner| &partner.ship)
    }

    /// The points of the player with this index. Those of all add up to the score.
    pub fn score_of(&self, player: usize) -> u64 {
        match self.partner(player) {
            Some(partner) => partner.score,
            None => self.partners.iter().fold(self.score, |rest, partner| rest.saturating_sub(partner.score)),
        }
    }

    /// Gives points to the player with this index, or takes what it has of them.
    pub(crate) fn add_score(&mut self, player: usize, points: i64) {
        let before = self.score_of(player);
        let after = before.saturating_add_signed(points);
        self.score = self.score.saturating_sub(before).saturating_add(after);
        if let Some(partner) = player.checked_sub(1).and_then(|partner| self.partners.get_mut(partner)) {
            partner.score = after;
        }
    }

    /// Those of `buttons` that the player with this index did not hold in the last tick.
    pub(crate) fn newly_pressed(&self, player: usize, buttons: u32) -> u32 {
        buttons & !self.partner(player).map_or(self.buttons, |partner| partner.buttons)
    }

    pub(crate) fn remember_buttons(&mut self, input: &Input) {
        self.buttons = input.players[0].buttons;
        for (partner, own) in self.partners.iter_mut().zip(&input.players[1..]) {
            partner.buttons = own.buttons;
        }
    }

    /// Ends the level, unless it is over.
    pub(crate) fn finish(&mut self, outcome: Outcome) {
        if self.outcome == Outcome::Running {
            self.outcome = outcome;
        }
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
