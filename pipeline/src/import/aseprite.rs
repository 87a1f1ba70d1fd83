//! Aseprite files: frames with their timing, tags as clips, and each slice as a sprite of its own.

use ah_asefile::{AnimationDirection, AsepriteFile, Slice, Tag};
use image::{RgbaImage, imageops};
use voxcade_pack::SpriteClip;

use super::sprite::{Draft, MAX_SIDE, add_sprite};
use super::{Imported, guarded, sheet};
use crate::manifest::Rule;

/// The most pixels in all the frames of a file.
const MAX_PIXELS: u64 = 1 << 28;

pub fn import(bytes: &[u8], rule: &Rule) -> Result<Imported, String> {
    let (file, frames) = guarded("Aseprite file", || {
        let file = AsepriteFile::read(bytes).map_err(|error| error.to_string())?;
        let ((width, height), count) = (file.size(), file.num_frames());
        let pixels = width as u64 * height as u64 * u64::from(count);
        if !(1..=MAX_PIXELS).contains(&pixels) || width.max(height) > MAX_SIDE as usize {
            return Err(format!("{count} frames of {width}×{height} are outside the limits"));
        }
        let frames: Vec<_> =
            (0..count).map(|index| (file.frame(index).image(), file.frame(index).duration())).collect();
        Ok((file, frames))
    })?;
    if rule.grid.is_some() || rule.font.is_some() {
        return sheet::import(frames.into_iter().map(|(picture, _)| picture).collect(), rule);
    }
    let clips: Vec<_> = (0..file.num_tags()).map(|index| clip(file.tag(index), file.num_frames())).collect();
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

fn clip(tag: &Tag, frame_count: u32) -> SpriteClip {
    let forward = tag.from_frame()..tag.to_frame().saturating_add(1).min(frame_count);
    let mut clip = SpriteClip::default();
    (clip.name, clip.looping) = (tag.name().to_owned(), tag.repeat().is_none());
    let passes = tag.repeat().map(|repeat| repeat.get().min(64) as usize);
    clip.frames = match tag.animation_direction() {
        AnimationDirection::Forward => forward.collect::<Vec<_>>().repeat(passes.unwrap_or(1)),
        AnimationDirection::Reverse => forward.rev().collect::<Vec<_>>().repeat(passes.unwrap_or(1)),
        AnimationDirection::PingPong => {
            let steps = forward.len().saturating_sub(1);
            let length = passes.map_or((2 * steps).max(1), |passes| passes * steps + 1);
            forward
                .clone()
                .chain(forward.rev().skip(1).take(steps.saturating_sub(1)))
                .cycle()
                .take(length)
                .collect()
        }
    };
    clip
}

fn cut(slice: &Slice, frames: &[(RgbaImage, u32)]) -> Draft {
    let frame = |(index, (picture, milliseconds)): (usize, &(RgbaImage, u32))| {
        let key = slice.keys.iter().rfind(|key| key.from_frame as usize <= index).or(slice.keys.first());
        let ((x, y), (width, height)) = key.map_or(((0, 0), (1, 1)), |key| (key.origin, key.size));
        let mut part =
            RgbaImage::new(width.clamp(1, 2 * picture.width()), height.clamp(1, 2 * picture.height()));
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
