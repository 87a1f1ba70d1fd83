//! The whole simulation, as a function: [`World::step`] takes one [`Input`] and makes one tick.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! It uses no GPU, thread or file, and a clock only to stop a script that hangs. Its generator is part
//! of its state, its maths goes through `libm` and it iterates no hash map, so a run is the same on every
//! machine.
//!
//! Each module imports only those before it: `content` (what never changes), `entities` (the tables),
//! `rules` (what several systems and scripts do, such as damage), `systems` and `scripting`, `world`, and
//! then `tick`, which lists the systems in order with the data that each gets.

mod autopilot;
mod blend;
mod camera;
mod content;
mod cue;
pub mod dev;
mod effects;
mod entities;
mod footprint;
mod input;
mod interpolation;
mod journal;
mod lights;
mod outbox;
mod progress;
mod random;
mod rules;
mod scripting;
mod snapshot;
mod space;
mod stored;
mod systems;
mod tick;
mod time;
mod view;
mod world;

pub use autopilot::autopilot;
pub use camera::CameraView;
pub use content::{
    BoundAction, BoundAxis, Content, LoadError, LookupError, ModelInfo, Scheme, ShipInfo, SpriteInfo,
    VoxelCollider,
};
pub use cue::{Cue, Scatter};
pub use effects::{Debris, Effects, Flare, Fragment, Particle, Shape};
pub use entities::{Entities, Identity, MAX_ENTITIES, Table, Tables};
pub use input::{Input, MAX_AXES, PlayerInput};
pub use interpolation::InterpolatedView;
pub use journal::{Cause, Journal};
pub use lights::{AtmosphereView, LightView, Lights};
pub use outbox::Fault;
pub use progress::{Carried, Outcome, Partner, Progress, Setup, Stock, Tally};
pub use scripting::{script_reference, script_types};
pub use snapshot::SnapshotError;
pub use space::Pose;
pub use stored::{Header, Playback, RULES_VERSION, Recorder, Replay, Save, StoredError};
pub use time::{TICK, TICK_RATE, ticks};
pub use view::{ModelView, SpriteView, TextView, View};
pub use world::{Standing, World};
