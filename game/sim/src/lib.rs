//! The whole simulation, as a function: [`World::step`] takes one [`Input`] and makes one tick.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! It uses no GPU, clock, thread or file. Its generator is part of its state, its maths goes through
//! `libm` and it iterates no hash map, so a run is the same on every machine. `systems` lists what a
//! tick does.

mod autopilot;
mod content;
mod effects;
mod input;
mod random;
mod scripting;
mod space;
mod stored;
mod systems;
mod view;
mod workshop;
mod world;

pub use autopilot::autopilot;
pub use content::{Body, Content, LoadError, ModelInfo, ShipInfo, SpriteInfo};
pub use effects::{Cue, Debris, Effects, Particle, Scatter};
pub use input::Input;
pub use space::Pose;
pub use stored::{Header, Playback, Recorder, Replay, Save, StoredError};
pub use view::{CameraView, ModelView, SpriteView, TextView, View};
pub use world::{
    Carried, Fault, Identity, MAX_ENTITIES, Outcome, Progress, Setup, Table, Tables, Tally, World,
};

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;
/// Seconds in a tick.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;
/// Goes up with every change that makes the same inputs give another run.
pub const RULES_VERSION: u32 = 1;

/// The nearest whole number of ticks.
fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

/// Takes a tick off a timer, and says whether it has run out.
fn count_down(seconds: &mut f32) -> bool {
    *seconds = if *seconds < 1.5 * TICK { 0.0 } else { *seconds - TICK };
    *seconds == 0.0
}
