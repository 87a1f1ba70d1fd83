//! Ambient occlusion, from the masks of opaque cells in the layer in front of a face.

use super::geometry::{CORNERS, Face};
use super::volume::Volume;

impl Volume {
    /// The occlusion byte of a face of the cell at `index`.
    #[inline(always)]
    pub fn shade(&self, index: usize, face: Face) -> u8 {
        let [step_u, step_v] = face.plane_axes().map(|axis| self.strides[axis]);
        let outward = self.strides[face.axis()];
        let front = if face.is_positive() { index + outward } else { index - outward };
        let corner = front - step_u - step_v;
        let bit = corner % 64;
        let row_of_three = |v: usize| {
            let word = corner / 64 + v * (step_v / 64);
            if face.axis() == 0 {
                let cell = |u: usize| (self.opaque[word + u * (step_u / 64)] >> bit & 1) << u;
                (cell(0) | cell(1) | cell(2)) as usize
            } else {
                let two_words = u128::from(self.opaque[word]) | u128::from(self.opaque[word + 1]) << 64;
                (two_words >> bit) as usize & 7
            }
        };
        SHADES[row_of_three(0) | row_of_three(1) << 3 | row_of_three(2) << 6]
    }

    /// Which of the `faces` of a word may be shaded unlike the face before them along u, and along v.
    ///
    /// Two faces are surely shaded alike if the 4×3 cells in front of them do not change along the 4.
    #[inline(always)]
    pub fn creases(&self, index: usize, face: Face, faces: u64) -> [u64; 2] {
        match face {
            Face::PosX => {
                let next = if faces >> 63 == 0 { [0; 2] } else { self.changes_across_rows(index + 1) };
                let own = self.changes_across_rows(index);
                [0, 1].map(|axis| own[axis] >> 1 | next[axis] << 63)
            }
            Face::NegX => {
                let last = if faces & 1 == 0 { [0; 2] } else { self.changes_across_rows(index - 1) };
                let own = self.changes_across_rows(index);
                [0, 1].map(|axis| own[axis] << 1 | last[axis] >> 63)
            }
            _ => {
                let outward = self.strides[face.axis()] / 64;
                let step_v = self.strides[face.plane_axes()[1]] / 64;
                let front = if face.is_positive() { index + outward } else { index - outward };
                // Each row starts two cells before the word, and goes on past it.
                let row = |v: usize| {
                    let masks = &self.opaque[front + v * step_v - 2 * step_v - 1..][..3];
                    u128::from(masks[0] >> 62) | u128::from(masks[1]) << 2 | u128::from(masks[2]) << 66
                };
                let [a, b, c, d] = [row(0), row(1), row(2), row(3)];
                let along_u = (b ^ b >> 1) | (c ^ c >> 1) | (d ^ d >> 1);
                let along_v = ((a ^ b) | (b ^ c) | (c ^ d)) >> 1;
                [along_u, along_v].map(|changes| (changes | changes >> 1 | changes >> 2) as u64)
            }
        }
    }

    /// For each cell of a word, whether the 4×3 cells around it in its plane change along Y, and along Z.
    #[inline(always)]
    fn changes_across_rows(&self, index: usize) -> [u64; 2] {
        let [_, row, layer] = self.strides.map(|stride| stride / 64);
        let masks = &self.opaque[index - 2 * (row + layer)..];
        [changes(masks, row, layer), changes(masks, layer, row)]
    }
}

/// The bits that change within any of three lines of four masks. The first line starts at `across`.
#[inline(always)]
fn changes(masks: &[u64], along: usize, across: usize) -> u64 {
    let mut changes = 0;
    for first in [across, 2 * across, 3 * across] {
        let [a, b, c, d] =
            [masks[first], masks[first + along], masks[first + 2 * along], masks[first + 3 * along]];
        changes |= (a ^ b) | (b ^ c) | (c ^ d);
    }
    changes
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
