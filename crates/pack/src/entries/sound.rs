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

impl LoopPoints {
    /// An `end` of 0 stands for no loop.
    pub(super) fn of_fields(start: u32, end: u32, frames: usize) -> Result<Option<Self>, Malformed> {
        if end == 0 {
            Ok(None)
        } else if start < end && end as usize <= frames {
            Ok(Some(Self { start, end }))
        } else {
            Err(Malformed::Loop)
        }
    }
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
        if let Ok([_, _, start, end]) = arrays.fields() {
            sound.loop_points = LoopPoints::of_fields(start, end, sound.frames())?;
        }
        Ok(sound)
    }
}

impl Pack {
    /// The sound with this name.
    ///
    /// One that is stored compressed is decoded at the first call, and its samples then stay in memory with
    /// the pack; [`compressed_sound`](Self::compressed_sound) gives its file instead. Decoding needs the
    /// default feature `decode`.
    pub fn sound(&self, name: &str) -> Result<Sound<'_>, Error> {
        match self.compressed_sound(name)? {
            None => decode_entry(self, Kind::Sound, name, Sound::from_entry),
            #[cfg(feature = "decode")]
            Some(compressed) => {
                let decode =
                    || compressed.decode().map_err(|cause| Error::in_entry(Kind::Sound, name, cause));
                let samples = self.decoded_samples(name, decode)?;
                let sound = Sound::new(compressed.rate, compressed.channels, samples);
                Ok(Sound { loop_points: compressed.loop_points, ..sound })
            }
            #[cfg(not(feature = "decode"))]
            Some(_) => Err(Error::NotDecoded(name.to_owned())),
        }
    }
}
