//! Writes WebP, still or animated. It loses nothing, and keeps every shade of opacity.
//!
//! The `image` crate encodes each picture. It has no animations, so their container is put together here.

use std::path::Path;

use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, RgbaImage};
use rayon::prelude::*;

use super::baked::{BakedModel, ExportError, Files};
use crate::picture::Animation;

/// `RIFF`, a length and `WEBP`.
const FILE_HEADER: usize = 12;
const HAS_ANIMATION: u8 = 1 << 1;
const HAS_ALPHA: u8 = 1 << 4;
/// A frame replaces the last, instead of being blended over it.
const NO_BLENDING: u8 = 1 << 1;
/// And is cleared afterwards, for the readers that blend all the same.
const DISPOSE: u8 = 1;
const LARGEST_FIELD: u32 = (1 << 24) - 1;

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    Ok(vec![(out.to_owned(), encode_webp(&source.animation(&source.view)?))])
}

/// The pictures are at most 16,384 a side.
pub fn encode_webp(animation: &Animation) -> Vec<u8> {
    let first = &animation.pictures[0].0;
    if animation.pictures.len() == 1 {
        return encode_still(first);
    }
    let size = [field(first.width() - 1), field(first.height() - 1)].concat();
    let plays = u16::from(!animation.looping);
    let mut content = b"WEBP".to_vec();
    content.extend(chunk(b"VP8X", &[&[HAS_ANIMATION | HAS_ALPHA, 0, 0, 0], &size]));
    content.extend(chunk(b"ANIM", &[&[0; 4], &plays.to_le_bytes()]));
    content.par_extend(animation.pictures.par_iter().flat_map_iter(|(picture, milliseconds)| {
        let corner = [0; 6];
        chunk(
            b"ANMF",
            &[
                &corner,
                &size,
                &field(*milliseconds),
                &[NO_BLENDING | DISPOSE],
                &encode_still(picture)[FILE_HEADER..],
            ],
        )
    }));
    chunk(b"RIFF", &[&content])
}

fn encode_still(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    WebPEncoder::new_lossless(&mut bytes)
        .encode(picture, picture.width(), picture.height(), ExtendedColorType::Rgba8)
        .expect("the picture fits a WebP");
    bytes
}

fn field(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.min(LARGEST_FIELD).to_le_bytes();
    [low, middle, high]
}

/// Every chunk here has an even length, and so needs no padding.
fn chunk(name: &[u8; 4], pieces: &[&[u8]]) -> Vec<u8> {
    let content = pieces.concat();
    [name, &(content.len() as u32).to_le_bytes(), &content[..]].concat()
}
