//! The player's input.

use glam::Vec3;

/// What the player does in one tick. It is whole numbers, so that live play and a replay agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// To the right, from −127 to 127.
    pub x: i8,
    /// Down the screen, from −127 to 127.
    pub z: i8,
    /// A sum of the buttons that are held.
    pub buttons: u8,
}

impl Input {
    /// Fires weapons while it is held.
    pub const FIRE: u8 = 1;
    /// Starts a dash when it is pressed.
    pub const DASH: u8 = 2;
    /// Uses a bomb when it is pressed.
    pub const BOMB: u8 = 4;

    /// Rounds two axes from −1 to 1.
    pub fn new(x: f32, z: f32, buttons: u8) -> Self {
        let [x, z] = [x, z].map(|axis| libm::roundf(axis.clamp(-1.0, 1.0) * 127.0) as i8);
        Self { x, z, buttons }
    }

    /// The way to move, no longer than 1.
    pub fn direction(self) -> Vec3 {
        (Vec3::new(self.x.into(), 0.0, self.z.into()) / 127.0).clamp_length_max(1.0)
    }
}
