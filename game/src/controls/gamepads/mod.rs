//! Gamepads, in a build that has them.

#[cfg(not(devices))]
mod absent;
#[cfg(devices)]
mod present;
mod state;

#[cfg(not(devices))]
pub use absent::Gamepads;
#[cfg(devices)]
pub use present::Gamepads;
pub use state::{PadId, PadState};
