//! Sounds.

use super::arrays::{self, Arrays};
use super::decode::decode_entry;
use super::malformed::Malformed;
use crate::{Blob, Error, Kind, Pack};

/// A sound effect or a piece of music.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sound<'a> {
    /// Samples a second in each channel.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u32,
    /// The samples, left and right in turn if there are two channels.
    pub samples: &'a [i16],
    /// For a sound that is stored as its notes and has no samples, the JSON of its definition.
    pub notes: Option<&'a str>,
    /// The stretch that repeats, if its file marks one.
    pub loop_points: Option<LoopPoints>,
}

/// A player that loops a sound starts at its beginning, and goes back to `start` whenever it reaches
/// `end`. Both count frames, of one sample for each channel, and `start < end <= Sound::frames()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopPoints {
    /// The first frame of the loop.
    pub start: u32,
    /// The frame after its last.
    pub end: u32,
}

impl<'a> Sound<'a> {
    /// A sound to be written.
    pub fn new(rate: u32, channels: u32, samples: &'a [i16]) -> Self {
        Self { rate, channels, samples, notes: None, loop_points: None }
    }

    /// A sound to be written as the JSON of its definition, for a player to synthesise at `rate`.
    pub fn of_notes(rate: u32, notes: &'a str) -> Self {
        Self { rate, channels: 1, samples: &[], notes: Some(notes), loop_points: None }
    }

    /// How many samples each channel has.
    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels.max(1) as usize
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate) / f64::from(self.channels)
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        let mut fields = vec![self.rate, self.channels];
        if let Some(LoopPoints { start, end }) = self.loop_points {
            fields.extend([start, end]);
        }
        let mut arrays = vec![bytemuck::cast_slice(self.samples)];
        if let Some(notes) = self.notes {
            arrays.push(notes.as_bytes());
        }
        arrays::encode(&fields, &arrays)
    }

    fn from_entry(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let arrays = Arrays::decode(bytes)?;
        let [rate, channels] = arrays.fields()?;
        let mut sound = Self::new(rate, channels, arrays.get(0)?);
        if rate == 0 || !matches!(channels, 1 | 2) || !sound.samples.len().is_multiple_of(channels as usize) {
            return Err(Malformed::SampleLayout);
        }
        if sound.samples.is_empty()
            && let Ok(text) = arrays.get(1)
        {
            sound.notes = str::from_utf8(text).ok();
        }
        if let Ok([_, _, start, end]) = arrays.fields()
            && end > 0
        {
            if start >= end || end as usize > sound.frames() {
                return Err(Malformed::Loop);
            }
            sound.loop_points = Some(LoopPoints { start, end });
        }
        Ok(sound)
    }
}

impl Pack {
    /// The sound with this name.
    pub fn sound(&self, name: &str) -> Result<Sound<'_>, Error> {
        decode_entry(self, Kind::Sound, name, Sound::from_entry)
    }
}
