//! Sound effects.

use voxcade_defs::Record;

use crate::samples::{RATE, quantise};
use crate::voice::Voice;

/// A sound effect: tones that are played over each other.
#[derive(Clone, Debug, Record)]
pub struct Effect {
    /// The tones.
    #[field(required)]
    tones: Vec<Tone>,
}

/// One note of a sound effect.
#[derive(Clone, Debug, Record)]
struct Tone {
    /// What it sounds like.
    voice: Voice,
    /// Its pitch at the start, in hertz.
    #[field(default = 440.0, range = 1..=16000)]
    frequency: f32,
    /// Seconds that it is held, before its release.
    #[field(default = 0.1, range = 0..=30)]
    duration: f32,
    /// Seconds before it starts.
    #[field(range = 0..=30)]
    delay: f32,
}

impl Effect {
    /// The samples until its last tone is let go. The release comes on top.
    pub fn held_sample_count(&self) -> usize {
        let ends =
            self.tones.iter().map(|tone| (tone.delay * RATE) as usize + (tone.duration * RATE) as usize);
        ends.max().unwrap_or(0)
    }

    /// Its samples, at [`crate::SAMPLE_RATE`].
    pub fn render(&self) -> Vec<i16> {
        let mut mix = Vec::new();
        for tone in &self.tones {
            let start = (tone.delay * RATE) as usize;
            let samples = tone.voice.note(tone.frequency, tone.duration);
            for (index, sample) in (start..).zip(samples) {
                mix.resize(mix.len().max(index + 1), 0.0);
                mix[index] += sample;
            }
        }
        quantise(&mix)
    }
}
