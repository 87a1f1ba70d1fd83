//! Sounds that are kept as the Ogg, MP3 or FLAC file that they came from.

use super::arrays::{self, Arrays};
use super::decode::decode_entry;
use super::malformed::Malformed;
use super::sound::LoopPoints;
use crate::{Blob, Error, Kind, Pack};

/// The format of a [`CompressedSound`]'s file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundFormat {
    /// One Ogg stream of Vorbis or FLAC.
    Ogg = 1,
    /// MP3.
    Mp3 = 2,
    /// FLAC.
    Flac = 3,
}

impl SoundFormat {
    /// Every format that this release knows.
    pub const ALL: &[Self] = &[Self::Ogg, Self::Mp3, Self::Flac];

    /// That of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Ogg => "ogg",
            Self::Mp3 => "mp3",
            Self::Flac => "flac",
        }
    }
}

/// A piece of music as its file, for a player to decode as it plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CompressedSound<'a> {
    /// What `file` is.
    pub format: SoundFormat,
    /// The source file, unchanged.
    pub file: &'a [u8],
    /// Samples a second in each channel.
    pub rate: u32,
    /// 1 or 2.
    pub channels: u32,
    /// How many samples each channel has, without what an encoder added before and after them.
    pub frames: u32,
    /// The stretch that repeats, if its file marks one.
    pub loop_points: Option<LoopPoints>,
}

impl<'a> CompressedSound<'a> {
    /// A sound to be written.
    pub fn new(format: SoundFormat, file: &'a [u8], rate: u32, channels: u32, frames: u32) -> Self {
        Self { format, file, rate, channels, frames, loop_points: None }
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / f64::from(self.rate)
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        let [start, end] = self.loop_points.map_or([0, 0], |points| [points.start, points.end]);
        // To a reader that knows only samples, it is a sound without any, and so without a loop.
        let fields = [self.rate, self.channels, 0, 0, self.format as u32, self.frames, start, end];
        arrays::encode(&fields, &[&[], &[], self.file])
    }

    pub(super) fn from_entry(bytes: &'a [u8]) -> Result<Option<Self>, Malformed> {
        let arrays = Arrays::decode(bytes)?;
        let Ok([rate, channels, _, _, format @ 1..=u32::MAX, frames, start, end]) = arrays.fields() else {
            return Ok(None);
        };
        let format = SoundFormat::ALL.iter().find(|&&known| known as u32 == format);
        let format = *format.ok_or(Malformed::SoundFormat)?;
        if rate == 0 || !matches!(channels, 1 | 2) {
            return Err(Malformed::SampleLayout);
        }
        let mut sound = Self::new(format, arrays.get(2)?, rate, channels, frames);
        sound.loop_points = LoopPoints::of_fields(start, end, frames as usize)?;
        Ok(Some(sound))
    }

    #[cfg(feature = "decode")]
    pub(super) fn decode(&self) -> Result<Vec<i16>, Malformed> {
        use voxcade_codec::{Decoder, Step};

        let length = u64::from(self.frames) * u64::from(self.channels);
        let mut decoder = Decoder::open(self.file)?;
        let fits_an_entry = length * size_of::<i16>() as u64 <= crate::layout::MAX_ENTRY_SIZE as u64;
        if !fits_an_entry || decoder.channels() != self.channels as usize {
            return Err(Malformed::Values);
        }
        let mut samples = Vec::new();
        while samples.len() < length as usize {
            let Step::Samples(packet) = decoder.step()? else { return Err(Malformed::Values) };
            samples.extend(packet);
        }
        samples.truncate(length as usize);
        samples.shrink_to_fit();
        Ok(samples)
    }
}

impl Pack {
    /// The sound with this name as its file, or `None` if it is stored as samples or notes.
    pub fn compressed_sound(&self, name: &str) -> Result<Option<CompressedSound<'_>>, Error> {
        decode_entry(self, Kind::Sound, name, CompressedSound::from_entry)
    }
}
