//! Sound effects and music that are described in JSON. All maths goes through `libm`, so the samples
//! are the same on every machine.
//!
//! Internal to Voxcade: this API may change in any release.

mod effect;
mod music;
mod voice;

pub use effect::Effect;
pub use music::{Music, Piece};
use voxcade_defs::Step;

/// Samples a second, in one channel.
pub const SAMPLE_RATE: u32 = 32_000;
const RATE: f32 = SAMPLE_RATE as f32;

/// A mistake at a place within a description.
pub type Mistake = (Vec<Step>, String);

/// Rounds off peaks instead of clipping them.
fn quantise(mix: &[f32]) -> Vec<i16> {
    mix.iter().map(|&sample| (libm::tanhf(sample) * 32767.0) as i16).collect()
}
