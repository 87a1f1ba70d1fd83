//! In a build without devices, no gamepad is ever plugged in.

use super::state::PadState;

#[derive(Default)]
pub struct Gamepads {}

impl Gamepads {
    pub fn open() -> Self {
        Self {}
    }

    pub fn read(&mut self) -> PadState {
        PadState::default()
    }

    pub fn rumble(&mut self, _strength: f32) {}
}
