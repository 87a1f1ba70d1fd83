//! The quads that look along X or Y. Their v is Z, so each has one row in a layer.
//!
//! Growing them one by one is mostly branches that no processor can predict. But a layer's rows depend only on
//! the layer before: a quad goes on if every face over it is alike, and the faces that are left start new quads.
//! So whole masks of faces are settled at once, and only where something changes is a quad looked at.
//!
//! Looking along Y, a row is a run of bits. Looking along X, it is one bit of words that follow each other along Y.

use std::ops::Range;

use bytemuck::Zeroable;

use super::layer::{Corners, EXTRA_U, Layer, List, Place, groups, row_step};
use crate::mesh::bits::set_bits;
use crate::mesh::geometry::{Face, Quad};
use crate::mesh::kernel::Kernel;
use crate::mesh::lanes::Lanes;
use crate::mesh::masks::Masks;
use crate::mesh::volume::Volume;

/// The faces of a layer that look one way. Between volumes there are none.
#[derive(Zeroable)]
struct Faces {
    all: Layer,
    /// Those that look like the face before them along u, if there is one.
    alike: Layer,
    /// Those that belong to a quad of the layer before.
    old: Layer,
    /// Those that share a quad with the face before them along u.
    links: Layer,
    /// The first faces of the rows of quads that began in an earlier layer.
    tall: Layer,
    /// The first faces of the quads that start in this layer, and of the tall ones that ended before it.
    starts: Layer,
    ends: Layer,
    /// The words where a row is torn, and then those with `starts`.
    changed: List,
    ending: List,
}

#[derive(Zeroable)]
struct Buffers {
    sides: [Faces; 2],
    corners: Corners,
}

#[derive(Default)]
pub(super) struct Upright {
    buffers: Option<Box<Buffers>>,
    /// For each direction and cell of a layer, the number of the last quad that started there.
    latest: [Vec<[u32; 64]>; 2],
}

/// What the steps for one layer share.
#[derive(Clone, Copy)]
struct Sweep<'a, const AXIS: usize> {
    kernel: Kernel,
    corners: &'a Corners,
    /// The words from one row to the next.
    row: usize,
    z: usize,
}

impl Upright {
    pub fn cover<const AXIS: usize, const OCCLUSION: bool>(
        &mut self,
        volume: &Volume,
        quads: &mut [Vec<Quad>; 2],
    ) {
        let Buffers { sides, corners } = &mut **self.buffers.get_or_insert_with(bytemuck::zeroed_box);
        corners.reset(volume);
        quads.iter_mut().for_each(Vec::clear);
        let words = volume.strides[2] / 64;
        for latest in &mut self.latest {
            if latest.len() < words {
                *latest = bytemuck::zeroed_vec(words);
            }
        }
        let latest = &mut self.latest;
        volume.kernel.run(
            #[inline(always)]
            move |kernel| {
                let masks = volume.masks();
                let mut words_before = &(0..0);
                // One more layer ends the last quads.
                for (z, own_words) in volume.layers().iter().chain([&(0..0)]).enumerate() {
                    let words = hull(own_words, words_before);
                    words_before = own_words;
                    if words.is_empty() {
                        continue;
                    }
                    let sweep = Sweep::<AXIS> { kernel, corners, row: row_step(volume), z };
                    // The layer after the last is the border, where nothing is meshed.
                    let first = volume.index([0, 0, z]) / 64;
                    for place in groups(&words) {
                        sweep.find::<OCCLUSION>(sides, masks, first + place.word(), place);
                    }
                    sweep.end_torn(sides, &words);
                    let counts = sweep.settle(sides, &words);
                    sweep.update_quads(
                        &sides[0],
                        counts[0],
                        Face::ALL[2 * AXIS],
                        &mut latest[0],
                        &mut quads[0],
                    );
                    sweep.update_quads(
                        &sides[1],
                        counts[1],
                        Face::ALL[2 * AXIS + 1],
                        &mut latest[1],
                        &mut quads[1],
                    );
                }
            },
        );
    }
}

/// The shortest range that holds both.
#[inline(always)]
fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// How many words are listed as having starts, and as having ends.
#[derive(Clone, Copy, Default)]
struct Counts {
    starting: usize,
    ending: usize,
}

impl<const AXIS: usize> Sweep<'_, AXIS> {
    /// For each face, the bit in `layer` of the face before it along u.
    #[inline(always)]
    fn before(self, layer: &Layer, place: Place) -> Lanes {
        if AXIS == 0 { layer.load(place.before(self.row)) } else { layer.load_before(place) }
    }

    /// Notes the faces of the masks from `index` on. Each that looks like the face below counts as old for now.
    #[inline(always)]
    fn find<const OCCLUSION: bool>(self, sides: &mut [Faces; 2], masks: Masks, index: usize, place: Place) {
        let [positive, negative] = [Face::ALL[2 * AXIS], Face::ALL[2 * AXIS + 1]];
        let faces = [masks.faces(index, positive), masks.faces(index, negative)];
        let mut creases = [None; 2];
        if OCCLUSION && AXIS == 0 {
            let [positive, negative] = masks.creases_across_rows(index);
            creases = [Some(positive), Some(negative)];
        } else if OCCLUSION && self.kernel.nonzero_lanes(faces[0] | faces[1]) != 0 {
            creases = [
                Some(masks.creases_along_rows(index, positive)),
                Some(masks.creases_along_rows(index, negative)),
            ];
        }
        sides[0].replace(place, faces[0], masks.alike(index, positive, faces[0], creases[0]));
        sides[1].replace(place, faces[1], masks.alike(index, negative, faces[1], creases[1]));
    }

    /// A quad with old faces over only a part of its last row does not go on, so those are not old after all.
    #[inline(always)]
    fn end_torn(self, sides: &mut [Faces; 2], words: &Range<usize>) {
        let mut counts = [0; 2];
        let [positive, negative] = sides;
        for place in groups(words) {
            positive.changed.add(&mut counts[0], self.kernel, place, self.tears(positive, place));
            negative.changed.add(&mut counts[1], self.kernel, place, self.tears(negative, place));
        }
        for (faces, count) in sides.iter_mut().zip(counts) {
            for place in faces.changed.first(count) {
                if AXIS == 0 {
                    end_torn_across_rows(&mut faces.old, &faces.links, place, self.row);
                } else {
                    end_torn_along_row(&mut faces.old, &faces.links, place);
                }
            }
        }
    }

    #[inline(always)]
    fn tears(self, faces: &Faces, place: Place) -> Lanes {
        faces.links.load(place) & (faces.old.load(place) ^ self.before(&faces.old, place))
    }

    /// Makes rows of the faces that are not old, and lists where quads start and end.
    #[inline(always)]
    fn settle(self, [positive, negative]: &mut [Faces; 2], words: &Range<usize>) -> [Counts; 2] {
        let mut counts = [Counts::default(); 2];
        for place in groups(words) {
            self.settle_words(positive, place, &mut counts[0]);
            self.settle_words(negative, place, &mut counts[1]);
        }
        counts
    }

    #[inline(always)]
    fn settle_words(self, faces: &mut Faces, place: Place, counts: &mut Counts) {
        let old = faces.old.load(place);
        let new = faces.all.load(place) & !old;
        let new_before = self.before(&faces.all, place) & !self.before(&faces.old, place);
        let new_links = new & new_before & faces.alike.load(place);
        let links = faces.links.load(place) & old | new_links;
        let starts = new & !new_links;
        let ends = faces.tall.load(place) & !old;
        faces.links.store(place, links);
        faces.tall.store(place, old & !links);
        faces.starts.store(place, starts);
        faces.ends.store(place, ends);
        faces.changed.add(&mut counts.starting, self.kernel, place, starts);
        faces.ending.add(&mut counts.ending, self.kernel, place, ends);
    }

    #[inline(always)]
    fn update_quads(
        self,
        faces: &Faces,
        counts: Counts,
        face: Face,
        latest: &mut [[u32; 64]],
        quads: &mut Vec<Quad>,
    ) {
        for place in faces.ending.first(counts.ending) {
            let latest = &latest[place.word()];
            for bit in set_bits(faces.ends[place]) {
                let quad = &mut quads[latest[bit] as usize];
                quad.extra[1] = (self.z - 1) as u8 - quad.cell[2];
            }
        }
        for place in faces.changed.first(counts.starting) {
            let latest = &mut latest[place.word()];
            let corner = self.corners.quad(place, self.z, face as u8);
            for bit in set_bits(faces.starts[place]) {
                let extra = if AXIS == 0 {
                    links_across_rows(&faces.links, place, bit, self.row)
                } else {
                    links_along_row(&faces.links, place, bit)
                };
                latest[bit] = quads.len() as u32;
                quads.push(bytemuck::cast(corner + bit as u64 + (extra << EXTRA_U)));
            }
        }
    }
}

impl Faces {
    #[inline(always)]
    fn replace(&mut self, place: Place, all: Lanes, [like_along_u, like_along_v]: [Lanes; 2]) {
        self.old.store(place, like_along_v & self.all.load(place));
        self.all.store(place, all);
        self.alike.store(place, like_along_u);
    }
}

/// Takes the rows that are torn between the word at `place` and the one before it along Y out of `old`.
#[inline(always)]
fn end_torn_across_rows(old: &mut Layer, links: &Layer, place: Place, row: usize) {
    let torn = links[place] & (old[place] ^ old[place.before(row)]);
    // Each goes on only as far as the next tear, if the row has another.
    let mut bits = torn & old[place];
    let mut next = place;
    while bits != 0 {
        old[next] ^= bits;
        next = Place::new(next.word() + row);
        bits &= links[next] & old[next];
    }
    let mut next = place.before(row);
    let mut bits = torn & old[next];
    while bits != 0 {
        old[next] ^= bits;
        bits &= links[next] & old[next.before(row)];
        next = Place::new(next.word().wrapping_sub(row));
    }
}

/// The same for the rows that are torn within the word at `place`, or before its first face.
#[inline(always)]
fn end_torn_along_row(old: &mut Layer, links: &Layer, place: Place) {
    let own_links = links[place];
    let mut torn = own_links & (old[place] ^ (old[place] << 1 | old[place.before(1)] >> 63));
    while torn != 0 {
        let bit = torn.trailing_zeros();
        let back = (own_links << (63 - bit)).leading_ones();
        let last = bit + (own_links >> 1 >> bit).trailing_ones();
        let span = u64::MAX >> (63 - last) & u64::MAX << bit.saturating_sub(back);
        old[place] &= !span;
        torn &= !span;
        if back > bit || last == 63 {
            end_in_other_words(old, links, place, span);
        }
    }
}

/// Takes out of `old` what the row that has `span` of the word at `place` has of other words.
#[inline(never)]
fn end_in_other_words(old: &mut Layer, links: &Layer, place: Place, span: u64) {
    let mut next = place;
    let mut part = span;
    while part & links[next] & 1 != 0 {
        next = next.before(1);
        part = u64::MAX << 63u32.saturating_sub(links[next].leading_ones());
        old[next] &= !part;
    }
    next = place;
    part = span;
    while part >> 63 != 0 {
        next = next.after(1);
        part = links[next] & !links[next].wrapping_add(1);
        old[next] &= !part;
    }
}

/// Most rows are short, so this many steps along one are taken between branches.
const STEPS_AT_ONCE: usize = 3;

/// How many faces follow the one at `bit` in its row along Y.
#[inline(always)]
fn links_across_rows(links: &Layer, mut place: Place, bit: usize, row: usize) -> u64 {
    let mut is_linked = 1;
    let mut count = 0;
    while is_linked != 0 {
        for step in 1..=STEPS_AT_ONCE {
            is_linked &= links[place.after(step * row)] >> bit;
            count += is_linked;
        }
        place = Place::new(place.word() + STEPS_AT_ONCE * row);
    }
    count
}

/// The same along X.
#[inline(always)]
fn links_along_row(links: &Layer, mut place: Place, bit: usize) -> u64 {
    let mut count = (links[place] >> 1 >> bit).trailing_ones();
    let mut is_at_end = bit as u32 + count == 63;
    while is_at_end {
        place = Place::new(place.word() + 1);
        count += links[place].trailing_ones();
        is_at_end = links[place] == u64::MAX;
    }
    count.into()
}
