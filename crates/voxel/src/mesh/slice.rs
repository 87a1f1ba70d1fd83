//! The visible faces of a volume, one plane at a time.
//!
//! Rows run along X, so planes that look along Y or Z take whole masks of faces. Those that look along X
//! take them one by one, which costs by the surface and not by the volume.

use std::ops::Range;

use super::bits::set_bits;
use super::geometry::{Face, Quad};
use super::volume::Volume;

/// What a face looks like: its colour in the low byte and its occlusion in the high one.
/// Faces merge only where their looks are equal. No face has the look 0.
pub(super) type Look = u16;

/// The visible faces of one plane.
pub(super) struct Slice<'a> {
    pub face: Face,
    /// The cells' coordinate along the face's axis.
    pub depth: usize,
    /// Cells along u.
    pub width: usize,
    /// Masks in a row.
    pub words: usize,
    /// The rows that may hold faces.
    pub rows: Range<usize>,
    /// One bit a face, row by row.
    pub bits: &'a [u64],
    /// One look a cell, row by row; stale where there is no face.
    pub looks: &'a mut [Look],
}

impl Slice<'_> {
    /// The look at (u, v), or 0 where there is no face, also outside the plane.
    #[inline]
    pub fn look(&self, u: usize, v: usize) -> Look {
        let present = u < self.width
            && self.rows.contains(&v)
            && self.bits[v * self.words + u / 64] >> (u % 64) & 1 == 1;
        if present { self.looks[v * self.width + u] } else { 0 }
    }

    /// The u of each face in row `v`.
    pub fn faces_in_row(&self, v: usize) -> impl Iterator<Item = usize> + '_ {
        let row = self.bits[v * self.words..][..self.words].iter().enumerate();
        row.flat_map(|(word, &bits)| set_bits(bits).map(move |bit| word * 64 + bit))
    }

    /// The quad of `size` whose first face is at (u, v).
    #[inline]
    pub fn quad(&self, u: usize, v: usize, size: [usize; 2]) -> Quad {
        let [color, occlusion] = self.looks[v * self.width + u].to_le_bytes();
        let cell = self.face.xyz(self.depth, u, v).map(|c| c as u8);
        Quad { cell, face: self.face as u8, extra: size.map(|side| (side - 1) as u8), color, occlusion }
    }
}

/// The buffers that slices are cut in.
#[derive(Default)]
pub(super) struct Slicer {
    bits: Vec<u64>,
    looks: Vec<Look>,
}

impl Slicer {
    /// Calls `merge` with each plane that has faces.
    pub fn each(&mut self, volume: &Volume, occlusion: bool, mut merge: impl FnMut(&mut Slice)) {
        if volume.size.contains(&0) {
            return;
        }
        for face in Face::ALL {
            let [width, height] = face.plane_axes().map(|axis| volume.size[axis]);
            let words = width.div_ceil(64);
            self.bits.clear();
            self.bits.resize(words * height * volume.size[face.axis()], 0);
            self.looks.resize(self.looks.len().max(width * height), 0);
            cull(volume, face, [words, height], &mut self.bits);
            for (depth, bits) in self.bits.chunks_exact(words * height).enumerate() {
                let Some(first) = bits.iter().position(|&word| word != 0) else { continue };
                let last = bits.iter().rposition(|&word| word != 0).unwrap_or(first);
                let rows = first / words..last / words + 1;
                let mut slice = Slice { face, depth, width, words, rows, bits, looks: &mut self.looks };
                fill_looks(volume, occlusion, &mut slice);
                merge(&mut slice);
            }
        }
    }
}

/// Sets the bit of each face, in planes of `height` rows of `words` masks.
fn cull(volume: &Volume, face: Face, [words, height]: [usize; 2], planes: &mut [u64]) {
    let masks = volume.masks();
    for word in volume.words() {
        let faces = masks.faces(word.index, face).0[0];
        let [x, y, z] = word.start.map(usize::from);
        let mut add = |depth: usize, u: usize, v: usize, faces: u64| {
            planes[(depth * height + v) * words + u / 64] |= faces << (u % 64);
        };
        match face.axis() {
            0 => set_bits(faces).for_each(|bit| add(x + bit, y, z, 1)),
            1 => add(y, x, z, faces),
            _ => add(z, x, y, faces),
        }
    }
}

fn fill_looks(volume: &Volume, occlusion: bool, slice: &mut Slice) {
    let face = slice.face;
    let cells = volume.cells();
    let masks = volume.masks();
    let step_u = volume.strides[face.plane_axes()[0]];
    for v in slice.rows.clone() {
        let row_start = volume.index(face.xyz(slice.depth, 0, v));
        let looks = &mut slice.looks[v * slice.width..][..slice.width];
        for (word, &bits) in slice.bits[v * slice.words..][..slice.words].iter().enumerate() {
            for u in set_bits(bits).map(|bit| word * 64 + bit) {
                let index = row_start + u * step_u;
                let color = cells[index];
                let is_shaded = occlusion && volume.palette[color].takes_occlusion();
                let shade = if is_shaded { masks.shade(index, face) } else { 0 };
                looks[u] = Look::from_le_bytes([color, shade]);
            }
        }
    }
}
