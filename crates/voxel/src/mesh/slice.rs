//! The visible faces of a volume, one plane at a time.
//!
//! Two mask operations cull 64 faces. Rows run along X, so planes that look along Y or Z come straight
//! from them. Faces that look along X are culled by shifting a row against itself, and only the
//! visible ones are then moved into planes, which costs by the surface and not by the volume.

use std::ops::Range;

use super::geometry::{CORNERS, Face, Quad};
use super::volume::{Masks, Volume, set_bits};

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
    pub bits: &'a mut [u64],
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
            if face.axis() == 0 {
                cull_along_rows(volume, face, &mut self.bits);
            } else {
                cull_between_rows(volume, face, &mut self.bits);
            }
            for (depth, bits) in self.bits.chunks_exact_mut(words * height).enumerate() {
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

fn cull_between_rows(volume: &Volume, face: Face, planes: &mut [u64]) {
    let [_, height, depth] = volume.size;
    let [_, step_y, step_z] = face.normal().map(|step| (step + 1) as usize);
    for z in 0..depth {
        for y in 0..height {
            let row = if face.axis() == 1 { y * depth + z } else { z * height + y };
            let pairs = volume.row(y + 1, z + 1).iter().zip(volume.row(y + step_y, z + step_z));
            for (bits, (here, beyond)) in planes[row * volume.words..].iter_mut().zip(pairs) {
                *bits = here.facing(*beyond);
            }
        }
    }
}

fn cull_along_rows(volume: &Volume, face: Face, planes: &mut [u64]) {
    let [width, height, depth] = volume.size;
    let words = height.div_ceil(64);
    for z in 0..depth {
        for y in 0..height {
            for (word, here) in volume.row(y + 1, z + 1).iter().enumerate() {
                if here.meshed == 0 {
                    continue;
                }
                let (first, length) = (volume.index([word * 64, y, z]), (width - word * 64).min(64));
                let (next, shifted): (_, &dyn Fn(u64, u64) -> u64) = if face.is_positive() {
                    (volume.single(first + length), &move |row, next| row >> 1 | next << (length - 1))
                } else {
                    (volume.single(first - 1), &|row, next| row << 1 | next)
                };
                let (filled, opaque) = (shifted(here.filled, next.filled), shifted(here.opaque, next.opaque));
                for bit in set_bits(here.facing(Masks { meshed: 0, filled, opaque })) {
                    planes[((word * 64 + bit) * depth + z) * words + y / 64] |= 1 << (y % 64);
                }
            }
        }
    }
}

fn fill_looks(volume: &Volume, occlusion: bool, slice: &mut Slice) {
    let face = slice.face;
    let [step_u, step_v] = face.plane_axes().map(|axis| volume.strides[axis]);
    let outward = volume.strides[face.axis()];
    for v in slice.rows.clone() {
        let row_start = volume.index(face.xyz(slice.depth, 0, v));
        let looks = &mut slice.looks[v * slice.width..][..slice.width];
        for (word, &bits) in slice.bits[v * slice.words..][..slice.words].iter().enumerate() {
            for u in set_bits(bits).map(|bit| word * 64 + bit) {
                let index = row_start + u * step_u;
                let color = volume.cells[index];
                let mut shade = 0;
                if occlusion && volume.palette[color].takes_occlusion() {
                    let front = if face.is_positive() { index + outward } else { index - outward };
                    let corner = front - step_u - step_v;
                    let blocked = |[u, v]: [usize; 2]| {
                        usize::from(
                            volume.opaque[usize::from(volume.cells[corner + u * step_u + v * step_v])],
                        )
                    };
                    shade = SHADES[RING.iter().rev().fold(0, |ring, &step| ring << 1 | blocked(step))];
                }
                looks[u] = Look::from_le_bytes([color, shade]);
            }
        }
    }
}

/// The eight cells around the one in front of a face, so that entry `2 * i` touches only corner `i`.
const RING: [[usize; 2]; 8] = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1]];

/// The occlusion byte for each way that the ring can be filled.
static SHADES: [u8; 256] = {
    let mut shades = [0; 256];
    let mut step = 0;
    while step < 256 * CORNERS.len() {
        let (ring, corner) = (step / 4, step % 4);
        let (before, after) = (ring >> ((2 * corner + 7) % 8) & 1, ring >> (2 * corner + 1) & 1);
        let level = if before + after == 2 { 3 } else { before + after + (ring >> (2 * corner) & 1) };
        shades[ring] |= (level << (2 * corner)) as u8;
        step += 1;
    }
    shades
};
