//! Aseprite files: frames with their timing, tags as clips, and each slice as a sprite of its own.

mod check;

use ah_asefile::{AnimationDirection, AsepriteFile, Slice, Tag};
use image::{RgbaImage, imageops};
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::SpriteClip;

use super::sprite::{Draft, MAX_SIDE, add_sprite};
use super::{Imported, guarded, sheet};
use crate::manifest::Rule;

/// The most pixels in all the frames of a file, in all its layers, and in all its slices.
const MAX_PIXELS: u64 = 1 << 28;

/// The most frames that tags may play, in the file's own sprite and those of its slices together.
const MAX_STEPS: usize = 1 << 22;

const HEADER_SIZE: usize = 128;
const PIXEL_RATIO: std::ops::Range<usize> = 34..36;
const FRAME_HEADER_SIZE: usize = 16;
const LAYER_CHUNK: u16 = 0x2004;
const VISIBLE_LAYER: u8 = 1;
const REFERENCE_LAYER: u8 = 64;
const TAGS_CHUNK: u16 = 0x2018;
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u8 = 3;

pub fn import(bytes: &[u8], rule: &Rule) -> Result<Imported, String> {
    let (mut bytes, mut backward_tags) = (bytes.to_vec(), Vec::new());
    // A file that this cannot walk is damaged, and the decoder says how.
    simplify(&mut bytes, &mut backward_tags);
    let (file, frames) = guarded("Aseprite file", || {
        check::check(&bytes)?;
        let file = AsepriteFile::read(&bytes[..]).map_err(|error| error.to_string())?;
        let frames: Vec<_> = (0..file.num_frames())
            .map(|index| (file.frame(index).image(), file.frame(index).duration()))
            .collect();
        Ok((file, frames))
    })?;
    if rule.grid.is_some() || rule.font.is_some() {
        return sheet::import(frames.into_iter().map(|(picture, _)| picture).collect(), rule);
    }
    let (mut clips, mut steps) = (Vec::new(), 0);
    for index in 0..file.num_tags() {
        let clip = clip(file.tag(index), backward_tags.contains(&index), file.num_frames());
        steps += clip.frames.len();
        if steps.saturating_mul(file.slices().len() + 1) > MAX_STEPS {
            return Err(format!("its tags play more than the limit of {MAX_STEPS} frames"));
        }
        clips.push(clip);
    }
    let mut pixels = 0;
    for (slice, index) in
        file.slices().iter().flat_map(|slice| (0..frames.len()).map(move |index| (slice, index)))
    {
        let (_, (width, height)) = place(slice, index, &frames[index].0);
        // A frame of a sprite costs as much memory as about 64 pixels.
        pixels += (u64::from(width) * u64::from(height)).max(64);
        if pixels > MAX_PIXELS {
            return Err(format!("its slices hold more than the limit of {MAX_PIXELS} pixels"));
        }
    }
    let (mut imported, mut names) = (Imported::default(), Vec::new());
    for slice in file.slices() {
        // Aseprite lets slices share a name.
        let twins = names.iter().filter(|&&name| name == &slice.name).count();
        let name =
            if twins == 0 { format!("/{}", slice.name) } else { format!("/{}-{}", slice.name, twins + 1) };
        names.push(&slice.name);
        add_sprite(&mut imported, &name, Draft { clips: clips.clone(), ..cut(slice, &frames) }, rule)?;
    }
    add_sprite(&mut imported, "", Draft { frames, clips, pivot: None, nine_slice: None }, rule)?;
    Ok(imported)
}

/// Rewrites what `ah_asefile` refuses or misreads: pixels that are not square become square, reference
/// layers are hidden, and "ping-pong reverse" tags become ping-pong ones, which `backward_tags` lists.
fn simplify(bytes: &mut [u8], backward_tags: &mut Vec<u32>) -> Option<()> {
    let word = |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let length = |bytes: &[u8]| Some(u32::from_le_bytes(*bytes.first_chunk()?) as usize);
    bytes.get_mut(PIXEL_RATIO)?.fill(1);
    // Layers and tags are in the first frame.
    let frame_length = length(bytes.get(HEADER_SIZE..)?)?;
    let mut chunks = bytes[HEADER_SIZE..].get_mut(FRAME_HEADER_SIZE..frame_length)?;
    loop {
        let chunk = chunks.split_off_mut(..length(chunks)?)?;
        match (word(chunk, 4)?, &mut chunk[6..]) {
            (LAYER_CHUNK, [flags, ..]) if *flags & REFERENCE_LAYER != 0 => *flags &= !VISIBLE_LAYER,
            (TAGS_CHUNK, body) => {
                let mut tag = 10;
                for index in 0..word(body, 0)? {
                    if let direction @ &mut PING_PONG_REVERSE = body.get_mut(tag + 4)? {
                        *direction = PING_PONG;
                        backward_tags.push(index.into());
                    }
                    tag += 19 + usize::from(word(body, tag + 17)?);
                }
            }
            _ => {}
        }
    }
}

fn clip(tag: &Tag, backward: bool, frame_count: u32) -> SpriteClip {
    let last = tag.to_frame().min(frame_count - 1);
    let mut pass: Vec<u32> = (tag.from_frame().min(last)..=last).collect();
    if backward || tag.animation_direction() == AnimationDirection::Reverse {
        pass.reverse();
    }
    let mut clip = SpriteClip::default();
    (clip.name, clip.looping) = (tag.name().nfc().collect(), tag.repeat().is_none());
    let passes = tag.repeat().map(|repeat| repeat.get().min(64) as usize);
    clip.frames = match tag.animation_direction() {
        AnimationDirection::Forward | AnimationDirection::Reverse => pass.repeat(passes.unwrap_or(1)),
        AnimationDirection::PingPong => {
            let steps = pass.len() - 1;
            let length = passes.map_or((2 * steps).max(1), |passes| passes * steps + 1);
            let back = pass.iter().rev().skip(1).take(steps.saturating_sub(1));
            pass.iter().chain(back).copied().cycle().take(length).collect()
        }
    };
    clip
}

/// The corner and size of a slice in frame `index`.
fn place(slice: &Slice, index: usize, picture: &RgbaImage) -> ((i32, i32), (u32, u32)) {
    let key = slice.keys.iter().rfind(|key| key.from_frame as usize <= index).or(slice.keys.first());
    let (corner, (width, height)) = key.map_or(((0, 0), (1, 1)), |key| (key.origin, key.size));
    (corner, (width.clamp(1, 2 * picture.width()), height.clamp(1, 2 * picture.height())))
}

fn cut(slice: &Slice, frames: &[(RgbaImage, u32)]) -> Draft {
    let frame = |(index, (picture, milliseconds)): (usize, &(RgbaImage, u32))| {
        let ((x, y), (width, height)) = place(slice, index, picture);
        let mut part = RgbaImage::new(width, height);
        imageops::replace(&mut part, picture, -i64::from(x), -i64::from(y));
        (part, *milliseconds)
    };
    let first = slice.keys.first();
    let pivot = first.and_then(|key| {
        key.pivot.map(|(x, y)| [x as f32 / key.size.0.max(1) as f32, y as f32 / key.size.1.max(1) as f32])
    });
    let nine_slice = first.and_then(|key| {
        let middle = key.slice9.as_ref()?;
        let [left, top] =
            [middle.center_x, middle.center_y].map(|start| start.clamp(0, MAX_SIDE as i32) as u32);
        let rest = |side: u32, start: u32, length: u32| {
            side.min(MAX_SIDE).saturating_sub(start).saturating_sub(length)
        };
        Some([
            left,
            top,
            rest(key.size.0, left, middle.center_width),
            rest(key.size.1, top, middle.center_height),
        ])
    });
    Draft { frames: frames.iter().enumerate().map(frame).collect(), clips: Vec::new(), pivot, nine_slice }
}
