//! Sounds.

use super::arrays::{self, Arrays};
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
}

impl<'a> Sound<'a> {
    /// A sound to be written.
    pub fn new(rate: u32, channels: u32, samples: &'a [i16]) -> Self {
        Self { rate, channels, samples, notes: None }
    }

    /// A sound to be written as the JSON of its definition, for a player to synthesise at `rate`.
    pub fn of_notes(rate: u32, notes: &'a str) -> Self {
        Self { rate, channels: 1, samples: &[], notes: Some(notes) }
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.rate) / f64::from(self.channels)
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        let arrays = [Some(bytemuck::cast_slice(self.samples)), self.notes.map(str::as_bytes)];
        arrays::encode(&[self.rate, self.channels], &Vec::from_iter(arrays.into_iter().flatten()))
    }
}

impl Pack {
    /// The sound with this name.
    pub fn sound(&self, name: &str) -> Result<Sound<'_>, Error> {
        self.decode(Kind::Sound, name, |bytes| {
            let ([rate, channels], arrays) = Arrays::decode(bytes)?;
            let samples: &[i16] = arrays.get(0)?;
            let sound =
                rate > 0 && matches!(channels, 1 | 2) && samples.len().is_multiple_of(channels as usize);
            let notes =
                arrays.get(1).ok().filter(|_| samples.is_empty()).and_then(|text| str::from_utf8(text).ok());
            if sound {
                Ok(Sound { rate, channels, samples, notes })
            } else {
                Err("its rate or channels are impossible".to_owned())
            }
        })
    }
}
