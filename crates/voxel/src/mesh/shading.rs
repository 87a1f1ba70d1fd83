//! Ambient occlusion, from the masks of opaque cells in the layer in front of a face.

use super::bits::top_bits;
use super::geometry::{CORNERS, Face};
use super::lanes::Lanes;
use super::masks::Masks;

impl<'a> Masks<'a> {
    /// The occlusion byte of a face of the cell at `index`.
    #[inline(always)]
    pub fn shade(self, index: usize, face: Face) -> u8 {
        let strides = [1, 64 * self.steps[1], 64 * self.steps[2]];
        let [step_u, step_v] = face.plane_axes().map(|axis| strides[axis]);
        let outward = strides[face.axis()];
        let front = if face.is_positive() { index + outward } else { index - outward };
        let corner = front - step_u - step_v;
        let bytes = &self.opaque_bytes()[corner / 8..];
        let [step_u, step_v] = [step_u / 8, step_v / 8];
        if face.axis() == 0 {
            // The eight cells around the middle are the same bit of eight bytes.
            let byte = |u: usize, v: usize| bytes[u * step_u + v * step_v];
            let around = [
                byte(0, 0),
                byte(1, 0),
                byte(2, 0),
                byte(0, 1),
                byte(2, 1),
                byte(0, 2),
                byte(1, 2),
                byte(2, 2),
            ];
            let cells = top_bits(u64::from_le_bytes(around) << (7 - corner % 8)) as usize;
            SHADES[cells & 0xf | (cells & 0xf0) << 1]
        } else {
            let row =
                |v: usize| usize::from(u16::from_le_bytes(first(&bytes[v * step_v..]))) >> (corner % 8) & 7;
            SHADES[row(0) | row(1) << 3 | row(2) << 6]
        }
    }

    /// Which faces of the masks from `index` on may be shaded unlike the face before them along u, and along v.
    /// They look along Y or Z.
    ///
    /// Two faces are surely shaded alike if the 4×3 cells in front of them do not change along the 4.
    #[inline(always)]
    pub fn creases_along_rows(self, index: usize, face: Face) -> [Lanes; 2] {
        let outward = self.steps[face.axis()];
        let front = if face.is_positive() { index + outward } else { index - outward };
        let step_v = self.steps[face.plane_axes()[1]];
        // Masks that start 16 cells earlier hold all that the low half needs, and later ones the high half.
        let [low_u, low_v] = creases_of_half(self.opaque, front, step_v, -2);
        let [high_u, high_v] = creases_of_half(self.opaque, front, step_v, 2);
        [low_u >> 32 | high_u >> 32 << 32, low_v >> 32 | high_v >> 32 << 32]
    }

    /// The same for the faces that look along X, in the positive and in the negative direction.
    #[inline(always)]
    pub fn creases_across_rows(self, index: usize) -> [[Lanes; 2]; 2] {
        let [low_y, low_z] = self.changes_across_rows(index, -4);
        let [high_y, high_z] = self.changes_across_rows(index, 4);
        [
            [low_y >> 33 | high_y << 31, low_z >> 33 | high_z << 31],
            [low_y >> 31 | high_y << 33, low_z >> 31 | high_z << 33],
        ]
    }

    /// Whether the 4×3 cells around each cell, in its plane, change along Y and along Z.
    #[inline(always)]
    fn changes_across_rows(self, index: usize, bytes: isize) -> [Lanes; 2] {
        let [_, row, layer] = self.steps;
        let first = index - 2 * (row + layer);
        let [a, b, c, d] = [
            four(self.opaque, first, row, bytes),
            four(self.opaque, first + layer, row, bytes),
            four(self.opaque, first + 2 * layer, row, bytes),
            four(self.opaque, first + 3 * layer, row, bytes),
        ];
        [
            changes(b) | changes(c) | changes(d),
            changes([a[1], b[1], c[1], d[1]])
                | changes([a[2], b[2], c[2], d[2]])
                | changes([a[3], b[3], c[3], d[3]]),
        ]
    }

    /// Cell `i` is bit `i % 8` of byte `i / 8`.
    #[inline(always)]
    fn opaque_bytes(self) -> &'a [u8] {
        const { assert!(cfg!(target_endian = "little")) };
        bytemuck::cast_slice(self.opaque)
    }
}

/// In the high half, the creases of the 32 cells that start 16 cells into the masks that are `bytes` from `front`.
#[inline(always)]
fn creases_of_half(opaque: &[u64], front: usize, step_v: usize, bytes: isize) -> [Lanes; 2] {
    let [a, b, c, d] = four(opaque, front - 2 * step_v, step_v, bytes);
    let along_u = (b ^ b << 1) | (c ^ c << 1) | (d ^ d << 1);
    let along_v = changes([a, b, c, d]);
    [along_u << 15 | along_u << 16 | along_u << 17, along_v << 15 | along_v << 16 | along_v << 17]
}

#[inline(always)]
fn four(masks: &[u64], first: usize, step: usize, bytes: isize) -> [Lanes; 4] {
    [
        Lanes::load_shifted(masks, first, bytes),
        Lanes::load_shifted(masks, first + step, bytes),
        Lanes::load_shifted(masks, first + 2 * step, bytes),
        Lanes::load_shifted(masks, first + 3 * step, bytes),
    ]
}

#[inline(always)]
fn changes([a, b, c, d]: [Lanes; 4]) -> Lanes {
    (a ^ b) | (b ^ c) | (c ^ d)
}

#[inline(always)]
fn first<T: Copy, const N: usize>(items: &[T]) -> [T; N] {
    *items.first_chunk().expect("the masks have a margin")
}

/// The occlusion byte for each way that the 3×3 cells in front of a face can be filled, u changing fastest.
static SHADES: [u8; 512] = {
    let mut shades = [0; 512];
    let mut step = 0;
    while step < 512 * CORNERS.len() {
        let cells = step / 4;
        let corner = step % 4;
        let u = 2 * CORNERS[corner][0];
        let v = 2 * CORNERS[corner][1];
        let sides = (cells >> (u + 3) & 1) + (cells >> (1 + 3 * v) & 1);
        let level = if sides == 2 { 3 } else { sides + (cells >> (u + 3 * v) & 1) };
        shades[cells] |= (level << (2 * corner)) as u8;
        step += 1;
    }
    shades
};
