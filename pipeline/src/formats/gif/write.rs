//! Animated GIFs. All frames share one palette, so that no colour flickers.

use std::collections::BTreeMap;
use std::path::Path;

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Repeat};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use voxcade_voxel::Swatch;

use super::SHORTEST_DELAY;
use crate::formats::baked::{BakedModel, ExportError, Files};
use crate::formats::png::GENERATED_MARK;
use crate::formats::true_color::Reduction;

/// A GIF's pixel is clear or opaque. The faintest glass that a picture has still shows.
const FAINTEST_ALPHA: u8 = 38;
const CLEAR: u8 = 0;

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    let mut view = source.view;
    // A soft shadow cannot be clear in a GIF, and needs something to lie on.
    let backdrop = view.tracing.filter(|tracing| tracing.ground).map(|tracing| tracing.preset.backdrop());
    view.background = view.background.or(backdrop);
    let animation = source.animation(&view)?;
    Ok(vec![(out.to_owned(), encode_gif(&animation.pictures, animation.looping))])
}

/// Encodes at least one picture, each with its milliseconds. They have one size, of at most 65,535 a side.
/// The file is marked so that a build never takes it for a source.
pub fn encode_gif(pictures: &[(RgbaImage, u32)], looping: bool) -> Vec<u8> {
    let shown = delays(pictures);
    let reduction = palette_of(shown.iter().map(|&(picture, _)| picture));
    let frames: Vec<_> =
        shown.par_iter().map(|&(picture, delay)| frame(picture, delay, &reduction)).collect();
    let mut palette = vec![0; 3];
    palette.extend(reduction.palette.iter().flat_map(|swatch| &swatch.color[..3]));
    let (width, height) = pictures[0].0.dimensions();
    let encode = || -> Result<Vec<u8>, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &palette)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[GENERATED_MARK.as_bytes()])?;
        if looping {
            encoder.set_repeat(Repeat::Infinite)?;
        }
        for frame in &frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    };
    encode().expect("the palette and the frames fit a GIF")
}

/// The pictures to show, with hundredths of a second. One that is too brief for a browser gives its time to
/// the next, so that the whole keeps its length.
fn delays(pictures: &[(RgbaImage, u32)]) -> Vec<(&RgbaImage, u16)> {
    let mut shown: Vec<(&RgbaImage, u16)> = Vec::new();
    let mut owed = 0i64;
    for (index, (picture, milliseconds)) in pictures.iter().enumerate() {
        owed += i64::from(*milliseconds);
        let delay = (owed + 5) / 10;
        if delay < SHORTEST_DELAY.into() && index + 1 < pictures.len() {
            continue;
        }
        owed -= delay * 10;
        let delay = delay.clamp(SHORTEST_DELAY.into(), u16::MAX.into()) as u16;
        match shown.last_mut() {
            Some((last, held)) if *last == picture => *held = held.saturating_add(delay),
            _ => shown.push((picture, delay)),
        }
    }
    shown
}

fn swatch_of(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Option<Swatch> {
    (alpha >= FAINTEST_ALPHA).then_some(Swatch::matt([red, green, blue]))
}

fn palette_of<'a>(pictures: impl Iterator<Item = &'a RgbaImage>) -> Reduction {
    let mut runs = Vec::new();
    for picture in pictures {
        let mut counts = BTreeMap::<[u8; 4], u32>::new();
        for run in picture.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_default() += run.len() as u32;
        }
        runs.extend(counts.into_iter().filter_map(|(pixel, count)| Some((swatch_of(&pixel.into())?, count))));
    }
    Reduction::of_runs(runs)
}

/// Only the rectangle around what shows is stored.
fn frame(picture: &RgbaImage, delay: u16, reduction: &Reduction) -> gif::Frame<'static> {
    let shown = picture.enumerate_pixels().filter(|(_, _, pixel)| swatch_of(pixel).is_some());
    let [left, top, right, bottom] = shown
        .map(|(x, y, _)| [x, y, x, y])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or_default();
    let index = |x, y| swatch_of(picture.get_pixel(x, y)).map_or(CLEAR, |swatch| reduction.color(swatch));
    let indices: Vec<u8> = (top..=bottom).flat_map(|y| (left..=right).map(move |x| index(x, y))).collect();
    let mut frame = gif::Frame {
        delay,
        dispose: DisposalMethod::Background,
        transparent: Some(CLEAR),
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        buffer: indices.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}
