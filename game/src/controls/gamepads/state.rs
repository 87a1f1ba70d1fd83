//! All gamepads, read as one.

use glam::Vec2;
use voxcade_defs::Name;

#[derive(Default)]
pub struct PadState {
    /// The buttons that are down on any of them.
    pub buttons: Vec<Name>,
    /// The sum of their left sticks. Y is down.
    pub stick: Vec2,
}
