//! The level editor: a source folder, a level of it, and that level as it plays at any moment.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! An edit is written to its JSON file at once. One thread bakes the folder, and another plays the level
//! from its start and keeps a keyframe of every second, so that a seek runs only a few ticks. [`Editor`]
//! holds all this and knows no window. [`ui`] lays egui panels over it, and asks its host for pictures.
//!
//! Each module imports only earlier ones.

#![allow(missing_docs)]

mod error;

// The files, and what is baked from them.
mod sources;

mod baked;
mod baker;

// A level as it is written, and as it plays.
mod plan;
mod previews;
mod rehearsal;

mod editor;

#[cfg(feature = "ui")]
pub mod ui;

pub use baked::{Baked, Sort};
pub use editor::{Editor, Options, Player, Problem};
pub use error::EditError;
pub use pipeline::AssetId;
pub use plan::{Plan, PlannedEvent, Route};
pub use previews::{PatternLoop, Portrait};
pub use rehearsal::{Axis, Ending, Fate, Forecast, Moment, Rehearsal, Scene, Take};
pub use sources::Gesture;
