//! Sprites, and the atlas pages that hold their pixels.

use serde::{Deserialize, Serialize};

use super::arrays::{self, Arrays};
use super::decode::{decode_entry, decode_json, to_json};
use super::malformed::Malformed;
use crate::{Blob, Error, Kind, Pack};

/// A picture or an animation in the atlas. Coordinates are pixels from the top left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sprite {
    /// At least one.
    pub frames: Vec<SpriteFrame>,
    /// The point to put at an object's position, as shares of a frame's untrimmed size.
    pub pivot: [f32; 2],
    /// The left, top, right and bottom borders that keep their size when it is stretched.
    pub nine_slice: Option<[u32; 4]>,
    /// Its named animations.
    pub clips: Vec<SpriteClip>,
}

/// One picture in the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct SpriteFrame {
    /// The number of its page.
    pub page: u32,
    /// Its left, top, width and height on the page, after trimming.
    pub rect: [u32; 4],
    /// Where that rectangle lies in the untrimmed picture.
    pub offset: [u32; 2],
    /// The size of the untrimmed picture.
    pub size: [u32; 2],
    /// How long it shows in an animation.
    pub milliseconds: u32,
    /// Its pivot, where that is not the sprite's. [`Sprite::pivot_of`] gives the one that holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pivot: Option<[f32; 2]>,
    /// Its borders, where those are not the sprite's. [`Sprite::nine_slice_of`] gives those that hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nine_slice: Option<[u32; 4]>,
}

/// A named animation of a sprite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SpriteClip {
    /// Its name.
    pub name: String,
    /// Indices of the sprite's frames, in playing order.
    pub frames: Vec<u32>,
    /// Whether it starts again after its last frame.
    pub looping: bool,
}

/// One picture of the atlas.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Page<'a> {
    /// Its width and height.
    pub size: [u32; 2],
    /// sRGB and straight alpha, row by row from the top.
    pub pixels: &'a [[u8; 4]],
}

impl Sprite {
    /// The pivot while `frame` shows.
    pub fn pivot_of(&self, frame: &SpriteFrame) -> [f32; 2] {
        frame.pivot.unwrap_or(self.pivot)
    }

    /// The borders of the nine-slice while `frame` shows.
    pub fn nine_slice_of(&self, frame: &SpriteFrame) -> Option<[u32; 4]> {
        frame.nine_slice.or(self.nine_slice)
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        to_json(self)
    }
}

impl<'a> Page<'a> {
    /// A page to be written.
    pub fn new(size: [u32; 2], pixels: &'a [[u8; 4]]) -> Self {
        Self { size, pixels }
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        arrays::encode(&self.size, &[self.pixels.as_flattened()])
    }

    /// The page that [`Self::encode`] wrote, or what is wrong with the bytes.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, String> {
        Self::from_entry(bytes).map_err(|cause| cause.to_string())
    }

    pub(super) fn from_entry(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let arrays = Arrays::decode(bytes)?;
        let [width, height] = arrays.fields()?;
        let pixels = arrays.get(0)?;
        if pixels.is_empty() || pixels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Malformed::Pixels);
        }
        Ok(Self { size: [width, height], pixels })
    }
}

impl Pack {
    /// The sprite with this name.
    pub fn sprite(&self, name: &str) -> Result<Sprite, Error> {
        decode_json(self, Kind::Sprite, name, |sprite: &Sprite| {
            let mut played = sprite.clips.iter().flat_map(|clip| &clip.frames);
            !sprite.frames.is_empty() && played.all(|&frame| (frame as usize) < sprite.frames.len())
        })
    }

    /// The atlas page with this number. Pages are numbered from 0 with no gaps.
    pub fn page(&self, number: u32) -> Result<Page<'_>, Error> {
        decode_entry(self, Kind::Page, &number.to_string(), Page::from_entry)
    }

    /// The rows of a frame's trimmed rectangle, from the top.
    pub fn pixels(&self, frame: &SpriteFrame) -> Result<impl Iterator<Item = &[[u8; 4]]> + use<'_>, Error> {
        let page = self.page(frame.page)?;
        let [left, top, width, height] = frame.rect;
        let fits =
            |start: u32, length: u32, room: u32| start.checked_add(length).is_some_and(|end| end <= room);
        if !(fits(left, width, page.size[0]) && fits(top, height, page.size[1])) {
            return Err(Error::in_entry(Kind::Page, &frame.page.to_string(), "a sprite lies outside it"));
        }
        let rows = page.pixels.chunks_exact(page.size[0] as usize).skip(top as usize).take(height as usize);
        Ok(rows.map(move |row| &row[left as usize..][..width as usize]))
    }
}
