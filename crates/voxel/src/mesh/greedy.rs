//! Greedy merging: take the first face left, grow it along u, then along v, and clear what it covers.
//!
//! It works on the volume's own masks, all planes at once, and reads a colour only once a quad. Two faces
//! side by side with equal occlusion at all four corners have it constant in that direction, so merging
//! them never changes the shading.

use std::ops::Range;

use super::geometry::{Face, Quad};
use super::volume::Volume;
use crate::threads;

/// The two directions within a plane, as indices.
const U: usize = 0;
const V: usize = 1;

/// The faces of one word that look one way.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Faces {
    /// Those that no quad covers yet. Between calls there are none.
    left: u64,
    /// Those that look like the face before them along u and along v, if there is one.
    joins: [u64; 2],
}

/// The buffers that faces are merged in.
#[derive(Default)]
pub(super) struct Greedy {
    /// One for each mask of the volume. A large one has a set for each of two threads.
    faces: [Vec<Faces>; 2],
    /// For each direction, which of the volume's words have faces. Only the first `counts` count.
    showing: [Vec<u32>; 6],
    counts: [usize; 6],
}

impl Greedy {
    /// Covers the volume's faces with quads.
    pub fn cover(&mut self, volume: &Volume, occlusion: bool) -> Vec<Quad> {
        volume.kernel.run(
            #[inline(always)]
            || self.find_showing(volume),
        );
        let showing = &self.showing;
        let counts = self.counts;
        let cover = |directions: Range<usize>, masks: &mut Vec<Faces>| {
            if masks.len() < volume.mask_count {
                *masks = bytemuck::zeroed_vec(volume.mask_count);
            }
            let covers = [
                cover_face::<0>,
                cover_face::<1>,
                cover_face::<2>,
                cover_face::<3>,
                cover_face::<4>,
                cover_face::<5>,
            ];
            let mut quads = Vec::with_capacity(counts[directions.clone()].iter().sum());
            for face in directions {
                covers[face](masks, &showing[face][..counts[face]], volume, occlusion, &mut quads);
            }
            quads
        };
        let [own, spare] = &mut self.faces;
        if !volume.is_large() {
            return cover(0..6, own);
        }
        let (mut quads, rest) = threads::join(|| cover(0..3, own), || cover(3..6, spare));
        quads.extend(rest);
        quads
    }

    #[inline(always)]
    fn find_showing(&mut self, volume: &Volume) {
        let length = volume.words.len();
        for showing in &mut self.showing {
            showing.resize(showing.len().max(length), 0);
        }
        let showing = self.showing.each_mut().map(|showing| &mut showing[..length]);
        let mut counts = [0; 6];
        for (word, number) in volume.words.iter().zip(0..) {
            let shows = volume.all_faces(word);
            // Whether a word has faces is hard to predict, so this has no branch.
            for face in 0..6 {
                showing[face][counts[face]] = number;
                counts[face] += usize::from(shows[face] != 0);
            }
        }
        self.counts = counts;
    }
}

fn cover_face<const FACE: usize>(
    masks: &mut [Faces],
    showing: &[u32],
    volume: &Volume,
    occlusion: bool,
    quads: &mut Vec<Quad>,
) {
    if occlusion {
        volume.kernel.run(
            #[inline(always)]
            || merge::<FACE, true>(masks, showing, volume, quads),
        );
    } else {
        volume.kernel.run(
            #[inline(always)]
            || merge::<FACE, false>(masks, showing, volume, quads),
        );
    }
}

#[inline(always)]
fn merge<const FACE: usize, const OCCLUSION: bool>(
    masks: &mut [Faces],
    showing: &[u32],
    volume: &Volume,
    quads: &mut Vec<Quad>,
) {
    let face = Face::ALL[FACE];
    let showing = showing.iter().map(|&number| &volume.words[number as usize]);
    for word in showing.clone() {
        let left = volume.faces(word, face);
        let [u, v] = face.plane_axes();
        let creases = if OCCLUSION { volume.creases(word.index as usize, face, left) } else { [0; 2] };
        let join = |axis: usize, creases: u64| word.same[axis] & (word.unshaded | !creases);
        masks[word.index as usize] = Faces { left, joins: [join(u, creases[U]), join(v, creases[V])] };
    }
    let steps = face.plane_axes().map(|axis| volume.strides[axis] / 64);
    for word in showing {
        let index = word.index as usize;
        let [x, y, z] = word.start;
        while masks[index].left != 0 {
            let bit = masks[index].left.trailing_zeros() as usize;
            let extra = if face.axis() == 0 {
                grow_across_rows(masks, index, 1 << bit, steps)
            } else {
                grow_along_row(masks, index, bit, steps[V])
            };
            let is_shaded = OCCLUSION && word.unshaded >> bit & 1 == 0;
            quads.push(Quad {
                cell: [x + bit as u8, y, z],
                face: FACE as u8,
                extra: extra.map(|extra| extra as u8),
                color: volume.cells[index * 64 + bit],
                occlusion: if is_shaded { volume.shade(index * 64 + bit, face) } else { 0 },
            });
        }
    }
}

impl Faces {
    /// The faces that a quad can grow into along [`U`] or [`V`].
    #[inline(always)]
    fn open(self, direction: usize) -> u64 {
        self.left & self.joins[direction]
    }
}

/// Takes a quad whose u is X, and returns how many faces follow its first along u and v.
#[inline(always)]
fn grow_along_row(masks: &mut [Faces], index: usize, bit: usize, step: usize) -> [usize; 2] {
    let along = (masks[index].open(U) >> bit >> 1).trailing_ones() as usize;
    let span = u64::MAX >> (63 - along) << bit;
    if span >> 63 != 0 && masks[index + 1].open(U) & 1 != 0 {
        return grow_through_words(masks, index, span, step);
    }
    masks[index].left ^= span;
    let mut at = index + step;
    let mut down = 0;
    while masks[at].open(V) & span == span {
        masks[at].left ^= span;
        at += step;
        down += 1;
    }
    [along, down]
}

/// The same for a quad that covers `first` of its first word and goes on into the next.
fn grow_through_words(masks: &mut [Faces], index: usize, first: u64, step: usize) -> [usize; 2] {
    let mut spans = [first, 0, 0, 0, 0];
    let mut words = 1;
    while spans[words - 1] >> 63 != 0 {
        let open = masks[index + words].open(U);
        // The open faces before the first gap.
        spans[words] = open & !open.wrapping_add(1);
        words += 1;
    }
    let spans = &spans[..words];
    let mut at = index;
    let mut down = 0;
    loop {
        for (faces, span) in masks[at..].iter_mut().zip(spans) {
            faces.left ^= span;
        }
        at += step;
        if masks[at..].iter().zip(spans).any(|(faces, &span)| faces.open(V) & span != span) {
            let width: usize = spans.iter().map(|span| span.count_ones() as usize).sum();
            return [width - 1, down];
        }
        down += 1;
    }
}

/// The same for a quad that looks along X, and so has one `bit` of each of its words.
#[inline(always)]
fn grow_across_rows(masks: &mut [Faces], index: usize, bit: u64, [step_u, step_v]: [usize; 2]) -> [usize; 2] {
    masks[index].left ^= bit;
    let mut at = index + step_u;
    let mut along = 0;
    while masks[at].open(U) & bit != 0 {
        masks[at].left ^= bit;
        at += step_u;
        along += 1;
    }
    let mut first = index + step_v;
    let mut down = 0;
    while (0..along + 1).all(|u| masks[first + u * step_u].open(V) & bit != 0) {
        for u in 0..along + 1 {
            masks[first + u * step_u].left ^= bit;
        }
        first += step_v;
        down += 1;
    }
    [along, down]
}
