//! Making a tone, and measuring what was heard.

use std::f32::consts::TAU;

pub const RATE: usize = 48_000;

/// Left and right, from -1 to 1.
pub struct Recording(Vec<[f32; 2]>);

/// A WAV file of a sine at half of the full scale.
pub fn tone(hertz: usize, seconds: usize) -> Vec<u8> {
    let sample = |frame: usize| (16384.0 * (TAU * (frame * hertz % RATE) as f32 / RATE as f32).sin()) as i16;
    let data: Vec<u8> = (0..RATE * seconds).flat_map(|frame| sample(frame).to_le_bytes()).collect();
    let word = |value: usize| (value as u32).to_le_bytes();
    let pcm_in_mono = [1, 0, 1, 0];
    let frames_of_16_bits = [2, 0, 16, 0];
    let format = [pcm_in_mono, word(RATE), word(2 * RATE), frames_of_16_bits].concat();
    let header = [*b"RIFF", word(36 + data.len()), *b"WAVE", *b"fmt ", word(format.len())].concat();
    [&header[..], &format, b"data", &word(data.len()), &data].concat()
}

impl Recording {
    /// From frames of two 16-bit samples.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let sample = |low, high| f32::from(i16::from_le_bytes([low, high])) / 32768.0;
        Self(bytes.chunks(4).map(|frame| [sample(frame[0], frame[1]), sample(frame[2], frame[3])]).collect())
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().flatten().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// In frames.
    pub fn longest_silence(&self) -> usize {
        self.0.split(|frame| *frame != [0.0; 2]).map(<[_]>::len).max().unwrap_or_default()
    }

    /// How many samples do not go on with a sine, in which each follows from the two before it.
    /// A single frame that is lost or added shows here.
    pub fn breaks_in_tone(&self, hertz: usize) -> usize {
        let factor = 2.0 * (TAU * hertz as f32 / RATE as f32).cos();
        let is_break = |frames: &&[[f32; 2]]| {
            (0..2).any(|side| (factor * frames[1][side] - frames[0][side] - frames[2][side]).abs() > 3e-4)
        };
        self.0.windows(3).filter(is_break).count()
    }
}
