//! Keeps the frames of each animation on one page, which is where PixiJS looks for them.

use std::collections::BTreeSet;

use serde::Serialize;

use super::packing::{Packer, Place, place_boxes};

/// Frames, by their numbers among all those of the atlas.
type Frames = BTreeSet<usize>;

/// The frames of a sprite, and those of each of its clips.
#[derive(Serialize)]
pub struct Animation {
    pub frames: Frames,
    pub clips: Vec<Frames>,
}

/// Frames, and the boxes of their pictures. Frames with equal pictures have one box.
pub struct Boxes<'a> {
    pub sizes: &'a [[u32; 2]],
    pub of_frame: &'a [usize],
}

impl Boxes<'_> {
    fn of(&self, frames: &Frames) -> Vec<usize> {
        let distinct: BTreeSet<usize> = frames.iter().map(|&frame| self.of_frame[frame]).collect();
        distinct.into_iter().collect()
    }
}

/// A place for each frame. Boxes packed one by one fill pages best, so that stands unless it parts
/// frames that could be together.
pub fn place_frames(boxes: &Boxes, animations: &[Animation], side: u32) -> Vec<Place> {
    let of_frames =
        |places: Vec<Place>| -> Vec<Place> { boxes.of_frame.iter().map(|&index| places[index]).collect() };
    let one_by_one = of_frames(place_boxes(boxes.sizes, side));
    let is_together = |frames: &Frames| {
        let pages: BTreeSet<u32> = frames.iter().map(|&frame| one_by_one[frame].0).collect();
        pages.len() <= 1
    };
    if animations.iter().all(|animation| is_together(&animation.frames)) {
        return one_by_one;
    }
    let mut packer = Packer::new(boxes.sizes, side);
    let mut groups = Vec::new();
    for animation in animations {
        groups.extend(groups_that_fit(animation, |frames| packer.fits_a_page(&boxes.of(frames))));
    }
    if groups.iter().all(is_together) {
        return one_by_one;
    }
    groups.sort_by_cached_key(|frames| {
        let sizes = boxes.of(frames).into_iter().map(|index| boxes.sizes[index]);
        std::cmp::Reverse(sizes.map(|[width, height]| u64::from(width) * u64::from(height)).sum::<u64>())
    });
    let mut grouped = Vec::new();
    for frames in groups {
        let page = packer.add_set(&boxes.of(&frames)).expect("the group fits a page");
        for frame in frames {
            grouped.push((frame, (page, packer.corner(page, boxes.of_frame[frame]))));
        }
    }
    let mut places = of_frames(packer.finish(side));
    for (frame, place) in grouped {
        places[frame] = place;
    }
    places
}

/// All of a sprite's frames if they fit a page, and else as many of its clips as do, the shortest first.
/// A frame has one place, so clips that share one are in one group.
fn groups_that_fit(animation: &Animation, fits: impl Fn(&Frames) -> bool) -> Vec<Frames> {
    if fits(&animation.frames) {
        return vec![animation.frames.clone()];
    }
    let mut clips: Vec<&Frames> = animation.clips.iter().filter(|clip| clip.len() > 1).collect();
    clips.sort_by_key(|clip| (clip.len(), *clip));
    clips.dedup();
    let mut groups: Vec<Frames> = Vec::new();
    for clip in clips {
        let mut joined = clip.clone();
        joined.extend(groups.iter().filter(|group| !group.is_disjoint(clip)).flatten());
        if fits(&joined) {
            groups.retain(|group| group.is_disjoint(clip));
            groups.push(joined);
        }
    }
    groups
}
