//! In a build without devices, no gamepad is ever plugged in.

use super::state::PadState;

#[derive(Default)]
pub struct Gamepads {}

impl Gamepads {
    pub fn open() -> Self {
        Self {}
    }

    pub fn read(&mut self) -> Vec<PadState> {
        Vec::new()
    }

    pub fn rumble(&mut self, _strength: f32) {}
}
