//! The quads that look along Z. Each lies within a layer, and a row of it is a run of bits.

use bytemuck::Zeroable;

use super::layer::{Corners, EXTRA_U, EXTRA_V, Layer, List, Place, groups, row_step};
use crate::mesh::geometry::{Face, Quad};
use crate::mesh::kernel::Kernel;
use crate::mesh::masks::Masks;
use crate::mesh::volume::Volume;

/// The faces of a layer that look one way.
#[derive(Zeroable)]
struct Faces {
    /// Those that no quad covers yet. Between layers there are none.
    left: Layer,
    /// Those that look like the face before them along X and along Y, if there is one.
    like_along_x: Layer,
    like_along_y: Layer,
    showing: List,
}

#[derive(Zeroable)]
struct Buffers {
    sides: [Faces; 2],
    corners: Corners,
}

#[derive(Default)]
pub(super) struct Flat(Option<Box<Buffers>>);

impl Flat {
    pub fn cover<const OCCLUSION: bool>(&mut self, volume: &Volume, quads: &mut [Vec<Quad>; 2]) {
        let Buffers { sides: [positive, negative], corners } =
            &mut **self.0.get_or_insert_with(bytemuck::zeroed_box);
        corners.reset(volume);
        quads.iter_mut().for_each(Vec::clear);
        volume.kernel.run(
            #[inline(always)]
            move |kernel| {
                let masks = volume.masks();
                let row = row_step(volume);
                for (z, words) in volume.layers().iter().enumerate() {
                    let first = volume.index([0, 0, z]) / 64;
                    let mut counts = [0; 2];
                    for place in groups(words) {
                        positive.find::<OCCLUSION>(kernel, masks, Face::PosZ, first, place, &mut counts[0]);
                        negative.find::<OCCLUSION>(kernel, masks, Face::NegZ, first, place, &mut counts[1]);
                    }
                    positive.merge(counts[0], row, &mut quads[0], |place| {
                        corners.quad(place, z, Face::PosZ as u8)
                    });
                    negative.merge(counts[1], row, &mut quads[1], |place| {
                        corners.quad(place, z, Face::NegZ as u8)
                    });
                }
            },
        );
    }
}

impl Faces {
    /// Notes the faces of the words from `place` on, in the layer whose first word is at `first`.
    #[inline(always)]
    fn find<const OCCLUSION: bool>(
        &mut self,
        kernel: Kernel,
        masks: Masks,
        face: Face,
        first: usize,
        place: Place,
        count: &mut usize,
    ) {
        let index = first + place.word();
        let faces = masks.faces(index, face);
        if OCCLUSION && kernel.nonzero_lanes(faces) == 0 {
            return;
        }
        let creases = if OCCLUSION { Some(masks.creases_along_rows(index, face)) } else { None };
        let [along_x, along_y] = masks.alike(index, face, faces, creases);
        self.left.store(place, faces);
        self.like_along_x.store(place, along_x);
        self.like_along_y.store(place, along_y);
        self.showing.add(count, kernel, place, faces);
    }

    #[inline(always)]
    fn merge(&mut self, count: usize, row: usize, quads: &mut Vec<Quad>, corner: impl Fn(Place) -> u64) {
        let Self { left, like_along_x, like_along_y, showing } = self;
        for place in showing.first(count) {
            let mut own = left[place];
            while own != 0 {
                let bit = own.trailing_zeros();
                let mut along = ((own & like_along_x[place]) >> bit >> 1).trailing_ones() as usize;
                let span = u64::MAX >> (63 - along) << bit;
                own ^= span;
                let mut down = 0;
                if span >> 63 != 0 && left[place.after(1)] & like_along_x[place.after(1)] & 1 != 0 {
                    [along, down] = grow_through_words(left, [like_along_x, like_along_y], place, span, row);
                } else {
                    let mut next = place.after(row);
                    while left[next] & like_along_y[next] & span == span {
                        left[next] ^= span;
                        next = Place::new(next.word() + row);
                        down += 1;
                    }
                }
                let quad =
                    corner(place) + u64::from(bit) + ((along as u64) << EXTRA_U) + ((down as u64) << EXTRA_V);
                quads.push(bytemuck::cast(quad));
            }
            left[place] = 0;
        }
    }
}

/// Takes a quad that covers `first` of the word at `place` and goes on into the next. Returns how many faces
/// follow its first along X and Y.
#[inline(never)]
fn grow_through_words(
    left: &mut Layer,
    [like_along_x, like_along_y]: [&Layer; 2],
    mut place: Place,
    first: u64,
    row: usize,
) -> [usize; 2] {
    let mut spans = [first, 0, 0, 0, 0];
    let mut words = 1;
    while spans[words - 1] >> 63 != 0 {
        let open = left[place.after(words)] & like_along_x[place.after(words)];
        // The open faces before the first gap.
        spans[words] = open & !open.wrapping_add(1);
        words += 1;
    }
    let spans = &spans[..words];
    let mut down = 0;
    loop {
        for (word, span) in spans.iter().enumerate() {
            left[place.after(word)] ^= span;
        }
        place = place.after(row);
        let open = |word: usize| left[place.after(word)] & like_along_y[place.after(word)];
        if spans.iter().enumerate().any(|(word, &span)| open(word) & span != span) {
            let width: usize = spans.iter().map(|span| span.count_ones() as usize).sum();
            return [width - 1, down];
        }
        down += 1;
    }
}
