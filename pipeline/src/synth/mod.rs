//! Sound effects and music that are described in JSON. All maths goes through `libm`, so the samples
//! are the same on every machine.

mod effect;
mod music;
mod voice;

pub use effect::Effect;
pub use music::Music;
use voxcade_defs::Step;
use voxcade_pack::{Blob, Sound};

/// Samples a second.
const RATE: f32 = 32_000.0;

/// A mistake at a place within a description.
pub type Mistake = (Vec<Step>, String);

/// Rounds off peaks instead of clipping them.
fn encode(mix: &[f32]) -> Blob {
    let samples: Vec<i16> = mix.iter().map(|&sample| (libm::tanhf(sample) * 32767.0) as i16).collect();
    Sound::new(RATE as u32, 1, &samples).encode()
}
