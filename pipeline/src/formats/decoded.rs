//! What the readers of pictures and sounds give.

use image::RgbaImage;
use voxcade_pack::{LoopPoints, SoundFormat, SpriteClip};

use super::error::{PictureFault, SoundFault};

/// The longest side of a picture.
pub const MAX_SIDE: u32 = 16_384;
/// The most pixels in a picture, or in all the frames of an animation or a sequence.
pub const MAX_PIXELS: u64 = 1 << 27;
/// The most frames in an animation or a grid.
pub const MAX_FRAMES: u32 = 65_536;

/// How much of an animated picture to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frames {
    /// What a program shows that plays no animations.
    Still,
    /// The animation, if there is one.
    All,
}

/// One picture of a sprite.
#[derive(Debug)]
pub struct Frame {
    /// Its pixels, with straight alpha.
    pub image: RgbaImage,
    /// How long it shows, if its file says.
    pub milliseconds: Option<u32>,
    /// As shares of its width and height.
    pub pivot: Option<[f32; 2]>,
    /// Its left, top, right and bottom borders.
    pub nine_slice: Option<[u32; 4]>,
}

impl From<RgbaImage> for Frame {
    fn from(image: RgbaImage) -> Self {
        Self { image, milliseconds: None, pivot: None, nine_slice: None }
    }
}

/// A flat picture.
#[derive(Debug)]
pub struct Picture {
    /// At least one.
    pub frames: Vec<Frame>,
    /// What was left out.
    pub warnings: Vec<String>,
}

impl From<RgbaImage> for Picture {
    fn from(image: RgbaImage) -> Self {
        Self { frames: vec![image.into()], warnings: Vec::new() }
    }
}

/// Checks what a header states against the limits.
pub fn check_size([width, height]: [u32; 2], frames: u32) -> Result<(), PictureFault> {
    let pixels = u64::from(width) * u64::from(height);
    if width.max(height) > MAX_SIDE {
        Err(PictureFault::TooWide { width, height, limit: MAX_SIDE })
    } else if pixels == 0 || frames == 0 {
        Err(PictureFault::NoPixels)
    } else if pixels > MAX_PIXELS {
        Err(PictureFault::TooLarge { width, height, limit: MAX_PIXELS })
    } else if frames > MAX_FRAMES {
        Err(PictureFault::TooManyFrames { limit: MAX_FRAMES })
    } else if pixels * u64::from(frames) > MAX_PIXELS {
        Err(PictureFault::TooLong { frames, width, height, limit: MAX_PIXELS })
    } else {
        Ok(())
    }
}

/// An editor's sprite, with its layers flattened.
#[derive(Debug)]
pub struct Drawing {
    /// At least one.
    pub frames: Vec<Frame>,
    /// They play the frames of the slices too.
    pub clips: Vec<SpriteClip>,
    /// No two share a name.
    pub slices: Vec<Slice>,
    /// What was left out.
    pub warnings: Vec<String>,
}

/// A named rectangle of a [`Drawing`].
#[derive(Debug)]
pub struct Slice {
    /// What follows the file's name in the name of its sprite.
    pub name: String,
    /// Where it is in each of the drawing's frames.
    pub(super) places: Vec<SlicePlace>,
}

#[derive(Clone, Copy, Debug)]
pub struct SlicePlace {
    pub corner: [i32; 2],
    pub size: [u32; 2],
    pub pivot: Option<[f32; 2]>,
    pub nine_slice: Option<[u32; 4]>,
    pub is_hidden: bool,
}

impl Slice {
    /// Cuts the slice out of the drawing's frames, one at a time.
    pub fn frames(&self, whole: &[Frame]) -> impl Iterator<Item = Frame> {
        self.places.iter().zip(whole).map(|(place, frame)| {
            let mut image = RgbaImage::new(place.size[0], place.size[1]);
            if !place.is_hidden {
                let [left, top] = place.corner.map(i64::from);
                image::imageops::replace(&mut image, &frame.image, -left, -top);
            }
            Frame {
                image,
                milliseconds: frame.milliseconds,
                pivot: place.pivot,
                nine_slice: place.nine_slice,
            }
        })
    }
}

/// A sound in one or two channels.
#[derive(Debug)]
pub struct Audio {
    /// Frames a second.
    pub rate: u32,
    /// 1 or 2.
    pub channels: usize,
    /// Left and right in turn, if there are two channels.
    pub samples: Vec<i16>,
    /// The stretch that repeats.
    pub loop_points: Option<LoopPoints>,
    /// The format of its file, if that is one compressed stream, which a game could decode as it plays.
    pub streams_as: Option<SoundFormat>,
    /// What was changed or left out.
    pub warnings: Vec<String>,
    max_samples: usize,
}

impl Audio {
    /// An empty sound for a file of `channels`. More than two are mixed into one as they are added.
    pub(super) fn new(rate: u32, channels: usize, max_samples: usize) -> Result<Self, SoundFault> {
        if rate == 0 || channels == 0 {
            return Err(SoundFault::NoChannels);
        }
        let mut audio = Self {
            rate,
            channels,
            samples: Vec::new(),
            loop_points: None,
            streams_as: None,
            warnings: Vec::new(),
            max_samples,
        };
        if channels > 2 {
            audio.channels = 1;
            audio.warnings.push(format!("its {channels} channels were mixed into one"));
        }
        Ok(audio)
    }

    pub(crate) fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// Makes room for more frames, if they are within the limit.
    pub(super) fn reserve(&mut self, frames: u64) -> Result<(), SoundFault> {
        let more = frames.saturating_mul(self.channels as u64);
        if more > (self.max_samples - self.samples.len()) as u64 {
            return Err(SoundFault::TooLong { limit: self.max_samples });
        }
        self.samples.reserve(more as usize);
        Ok(())
    }

    /// Adds the whole frames among `samples`, which have `channels` each.
    pub(super) fn extend(&mut self, samples: &[i16], channels: usize) -> Result<(), SoundFault> {
        let frames = samples.len() / channels;
        self.reserve(frames as u64)?;
        if channels == self.channels {
            self.samples.extend_from_slice(&samples[..frames * channels]);
            return Ok(());
        }
        for frame in samples.chunks_exact(channels) {
            let sum: i64 = frame.iter().map(|&sample| i64::from(sample)).sum();
            let mean = (sum / channels as i64) as i16;
            self.samples.extend(std::iter::repeat_n(mean, self.channels));
        }
        Ok(())
    }

    /// Adds another sound at the end, at this one's rate and channels.
    pub(super) fn append(&mut self, other: &Self) -> Result<(), SoundFault> {
        if other.rate == self.rate {
            return self.extend(&other.samples, other.channels);
        }
        let own_rate = u64::from(self.rate);
        let other_rate = u64::from(other.rate);
        let frames = other.frames() as u64 * own_rate / other_rate;
        self.reserve(frames)?;
        for frame in 0..frames {
            let before = (frame * other_rate / own_rate) as usize;
            let after = (before + 1).min(other.frames() - 1);
            let between = (frame * other_rate % own_rate) as i64;
            let mut samples = [0; 2];
            for (channel, sample) in samples[..other.channels].iter_mut().enumerate() {
                let from = i64::from(other.samples[before * other.channels + channel]);
                let to = i64::from(other.samples[after * other.channels + channel]);
                *sample = (from + (to - from) * between / own_rate as i64) as i16;
            }
            self.extend(&samples[..other.channels], other.channels)?;
        }
        Ok(())
    }
}
