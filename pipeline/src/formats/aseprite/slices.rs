//! Where each slice is in each frame.

use std::collections::{HashMap, HashSet};

use super::document::{Document, MAX_PIXELS, SliceKey, StoredSlice};
use crate::formats::decoded::{MAX_SIDE, Slice, SlicePlace};
use crate::formats::error::AsepriteFault;

/// A frame of a sprite costs as much memory as about this many pixels.
const PIXELS_OF_A_FRAME: u64 = 64;
/// A slice may reach past the canvas. It is cut at twice the canvas's side, or at this if that is more.
const LEAST_CUT: u32 = 2048;

pub fn slices(document: &Document) -> Result<Vec<Slice>, AsepriteFault> {
    let mut pixels = 0;
    for slice in &document.slices {
        for place in places(document, slice) {
            pixels += (u64::from(place.size[0]) * u64::from(place.size[1])).max(PIXELS_OF_A_FRAME);
            if pixels > MAX_PIXELS {
                return Err(AsepriteFault::TooManyPixels { holder: "slices", limit: MAX_PIXELS });
            }
        }
    }
    let named = distinct_names(&document.slices).into_iter().zip(&document.slices);
    Ok(named.map(|(name, slice)| Slice { name, places: places(document, slice).collect() }).collect())
}

/// Aseprite lets slices share a name. The second is then `NAME-2`, or the next number that is free.
fn distinct_names(slices: &[StoredSlice]) -> Vec<String> {
    let mut taken: HashSet<String> = slices.iter().map(|slice| slice.name.to_lowercase()).collect();
    let mut last_numbers: HashMap<String, u32> = HashMap::new();
    let mut names = Vec::new();
    for slice in slices {
        let number = last_numbers.entry(slice.name.to_lowercase()).or_default();
        *number += 1;
        if *number == 1 {
            names.push(slice.name.clone());
            continue;
        }
        while !taken.insert(format!("{}-{number}", slice.name.to_lowercase())) {
            *number += 1;
        }
        names.push(format!("{}-{number}", slice.name));
    }
    names
}

/// A slice is hidden before its first key and from any key without area. It then has the size, pivot
/// and borders with which it first shows.
fn places(document: &Document, slice: &StoredSlice) -> impl Iterator<Item = SlicePlace> {
    let longest = document.size.map(|side| (2 * side as u32).clamp(LEAST_CUT, 2 * MAX_SIDE));
    let blank = SlicePlace { corner: [0; 2], size: [1; 2], pivot: None, nine_slice: None, is_hidden: true };
    let first_shown = slice.keys.iter().find_map(|key| place(key, longest));
    let hidden = SlicePlace { is_hidden: true, ..first_shown.unwrap_or(blank) };
    (0..document.frames.len() as u32).map(move |frame| {
        let begun = &slice.keys[..slice.keys.partition_point(|key| key.frame <= frame)];
        begun.last().and_then(|key| place(key, longest)).unwrap_or(hidden)
    })
}

fn place(key: &SliceKey, longest: [u32; 2]) -> Option<SlicePlace> {
    let size = [0, 1].map(|axis| key.bounds.size[axis].min(longest[axis]));
    if size.contains(&0) {
        return None;
    }
    let pivot = key.pivot.map(|pivot| [0, 1].map(|axis| pivot[axis] as f32 / size[axis] as f32));
    let nine_slice = key.middle.as_ref().map(|middle| {
        let [left, top] = [0, 1].map(|axis| middle.corner[axis].clamp(0, size[axis] as i32) as u32);
        let right = (size[0] - left).saturating_sub(middle.size[0]);
        let bottom = (size[1] - top).saturating_sub(middle.size[1]);
        [left, top, right, bottom]
    });
    Some(SlicePlace { corner: key.bounds.corner, size, pivot, nine_slice, is_hidden: false })
}
