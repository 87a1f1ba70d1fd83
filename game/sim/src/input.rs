//! The players' input.

use glam::{Vec2, Vec3};
use voxcade_defs::MAX_PLAYERS;

/// The most axes of a player. The first is `move`.
pub const MAX_AXES: usize = 4;

/// What all players do in one tick. It is whole numbers, so that live play and a replay agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Those beyond the run's own are not read.
    pub players: [PlayerInput; MAX_PLAYERS],
}

/// What one player does in one tick. [`Scheme`](crate::Scheme) says which axis and bit each name has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerInput {
    /// Each to the right and down the screen, from −127 to 127.
    pub axes: [[i8; 2]; MAX_AXES],
    /// A bit for each action that is held.
    pub buttons: u32,
}

impl Input {
    /// Fires weapons while it is held.
    pub const FIRE: u32 = 1;
    /// Starts a dash when it is pressed.
    pub const DASH: u32 = 2;
    /// Uses a bomb when it is pressed.
    pub const BOMB: u32 = 4;

    /// The first player moves, from −1 to 1 each way, and holds `buttons`.
    pub fn new(x: f32, z: f32, buttons: u32) -> Self {
        let mut input = Self::default();
        input.players[0].push(0, Vec2::new(x, z));
        input.players[0].buttons = buttons;
        input
    }

    /// That of the player with this index; nothing, if there can be no such player.
    pub fn of(&self, player: usize) -> PlayerInput {
        self.players.get(player).copied().unwrap_or_default()
    }
}

impl PlayerInput {
    /// Sets an axis, from −1 to 1 each way.
    pub fn push(&mut self, axis: usize, way: Vec2) {
        self.axes[axis] = way.to_array().map(|amount| libm::roundf(amount.clamp(-1.0, 1.0) * 127.0) as i8);
    }

    /// An axis, no longer than 1.
    pub fn axis(&self, axis: usize) -> Vec3 {
        let [x, z] = self.axes[axis];
        (Vec3::new(x.into(), 0.0, z.into()) / 127.0).clamp_length_max(1.0)
    }

    /// The way to move.
    pub fn direction(&self) -> Vec3 {
        self.axis(0)
    }
}
