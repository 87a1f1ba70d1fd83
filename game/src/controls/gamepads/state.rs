//! One gamepad at one moment.

use glam::Vec2;
use voxcade_defs::Name;

/// Tells a gamepad from the others for as long as it is plugged in.
pub type PadId = usize;

#[derive(Clone, Default)]
pub struct PadState {
    pub id: PadId,
    /// Those that are down.
    pub buttons: Vec<Name>,
    /// The left one and the right one. Y is down.
    pub sticks: [Vec2; 2],
}
