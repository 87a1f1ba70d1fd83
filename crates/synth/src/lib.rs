//! Sound effects and music that are described in JSON. All maths goes through `libm`, so the samples
//! are the same on every machine.
//!
//! Internal to Voxcade: this API may change in any release.

mod effect;
mod music;
mod notes;
mod samples;
mod voice;

pub use effect::Effect;
pub use music::{Music, NotesError, Piece};
pub use samples::SAMPLE_RATE;
