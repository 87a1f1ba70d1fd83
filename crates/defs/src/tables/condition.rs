//! What a definition can ask of the run that it is in, and how it can end a level.

use crate::{Choice, Record};

/// The runs in which something happens. An empty list allows all.
#[derive(Clone, Debug, Record)]
pub struct Condition {
    /// The difficulties.
    pub difficulty: Vec<Difficulty>,
    /// The numbers of players.
    #[field(range = 1..=4)]
    pub players: Vec<u32>,
}

/// How hard a run is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Difficulty {
    /// As designed.
    Normal,
    /// Gentler.
    Easy,
    /// Fiercer.
    Hard,
}

/// How a level ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Finish {
    /// It is won.
    Cleared,
    /// It is lost.
    Lost,
}

/// What a [`Condition`] asks about. It stays the same through a run.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// How hard it is.
    pub difficulty: Difficulty,
    /// From 1 to 4.
    pub players: usize,
}

impl Condition {
    /// Whether it allows such a run.
    pub fn holds(&self, mode: Mode) -> bool {
        let allows_difficulty = self.difficulty.is_empty() || self.difficulty.contains(&mode.difficulty);
        let allows_players = self.players.is_empty() || self.players.contains(&(mode.players as u32));
        allows_difficulty && allows_players
    }
}
