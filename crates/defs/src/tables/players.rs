//! Several players at once.

use super::prefab::Child;
use crate::{Choice, Color, Override, Record, Ref, to};

/// The most players at once.
pub const MAX_PLAYERS: usize = 4;

/// How a game is played by more than one. None of it touches a run of one player.
#[derive(Clone, Debug, Record)]
pub struct Coop {
    /// One for each player that the menus let join.
    #[field(most = 4)]
    pub players: Vec<PlayerLook>,
    /// Units between the players where an event creates them.
    #[field(default = 3.0, range = 0..=1000)]
    pub spacing: f32,
    /// For each player beyond the first, the share by which an entity with a `HealthBar`, and all beneath it,
    /// gets tougher.
    #[field(range = 0..=100)]
    pub boss_toughness: f32,
    /// Which player an enemy aims at.
    pub targeting: Targeting,
    /// Whether a pickup's `effect` goes to every player in play.
    pub share_effects: bool,
    /// Seconds that a partner must stay near a player with no life left to give it one. At 0 none can.
    #[field(range = 0..=3600)]
    pub revive_time: f32,
    /// How near that is.
    #[field(default = 2.5, range = 0..=10000)]
    pub revive_radius: f32,
    /// Played when that is done.
    pub revive_sound: Ref<to::Sound>,
    /// Marks the place of a player who can be revived, for as long as that lasts.
    pub beacon: Ref<to::Prefab>,
}

/// What tells one player from the others.
#[derive(Clone, Debug, Record)]
pub struct PlayerLook {
    /// Its colour in the HUD and the menus.
    pub color: Color,
    /// Set on its entity.
    pub components: Vec<Override>,
    /// Added to its entity and to its beacon.
    pub children: Vec<Child>,
}

/// Which of several players an enemy aims at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Targeting {
    /// The nearest.
    Nearest,
    /// Each in turn for a few seconds, and different enemies at different ones.
    Turns,
}
