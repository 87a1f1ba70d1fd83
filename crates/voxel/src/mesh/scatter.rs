//! From a list of voxels, in any order, into the cells of a grid.

use super::kernel::Kernel;
use crate::Voxel;

/// How many voxels have their places worked out together, in vector registers.
const BLOCK: usize = 64;

/// With more voxels a word than this, looking at every word afterwards is quicker than noting each write.
const DENSE: usize = 4;

/// Where voxels go. X keeps its direction, with a step of one cell.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    /// The lowest and the highest cell of the voxels that count.
    pub extent: [[u8; 3]; 2],
    /// Where a voxel at (0, 0, 0) would go.
    pub zero: i32,
    /// What a step along the voxels' Y and Z adds to that.
    pub steps: [i32; 2],
}

/// Whole layers of a grid. The last cell belongs to the border.
pub(super) struct Slab<'a> {
    pub cells: &'a mut [[u8; 64]],
    /// For each word, whether it may hold voxels.
    pub touched: &'a mut [u8],
}

impl Slab<'_> {
    /// Writes the voxels that `mapping` puts within it. Of two in one cell, the last wins.
    pub fn fill(self, voxels: &[Voxel], mapping: Mapping, kernel: Kernel) {
        let Self { cells: words, touched } = self;
        if words.is_empty() {
            return;
        }
        kernel.run(
            #[inline(always)]
            move |kernel| {
                if voxels.len() > DENSE * words.len() {
                    write_all(voxels, mapping, words.as_flattened_mut(), |_| {});
                    for (flag, word) in touched.iter_mut().zip(words) {
                        *flag = u8::from(kernel.nonzero_bits(word) != 0);
                    }
                } else {
                    write_all(voxels, mapping, words.as_flattened_mut(), |place| touched[place / 64] = 1);
                }
            },
        );
    }
}

#[inline(always)]
fn write_all(voxels: &[Voxel], mapping: Mapping, cells: &mut [u8], mut note: impl FnMut(usize)) {
    // The voxels of other slabs all go to the last cell, which spares a branch.
    let last = cells.len() as u32 - 1;
    let (blocks, rest) = voxels.as_chunks::<BLOCK>();
    let [low, high] = mapping.extent;
    let lowest: [u8; 4 * BLOCK] = bytemuck::cast([Voxel { position: low, color: 0 }; BLOCK]);
    let highest: [u8; 4 * BLOCK] = bytemuck::cast([Voxel { position: high, color: u8::MAX }; BLOCK]);
    for block in blocks {
        let mut excess = 0;
        for ((&byte, low), high) in bytemuck::cast_slice::<_, u8>(block).iter().zip(&lowest).zip(&highest) {
            excess |= low.saturating_sub(byte) | byte.saturating_sub(*high);
        }
        if excess != 0 {
            write_each(block, mapping, cells, &mut note);
            continue;
        }
        let mut places = [0; BLOCK];
        let mut first = last;
        for (place, &voxel) in places.iter_mut().zip(block) {
            *place = mapping.place(voxel).min(last);
            first = first.min(*place);
        }
        if first == last {
            continue;
        }
        for (places, voxels) in places.as_chunks::<8>().0.iter().zip(block.as_chunks::<8>().0) {
            for (&place, voxel) in places.iter().zip(voxels) {
                cells[place as usize] = voxel.color;
                note(place as usize);
            }
        }
    }
    write_each(rest, mapping, cells, &mut note);
    cells[last as usize] = 0;
}

/// The plain way, for voxels of which some may not count.
fn write_each(voxels: &[Voxel], mapping: Mapping, cells: &mut [u8], note: &mut impl FnMut(usize)) {
    let [low, high] = mapping.extent;
    for &voxel in voxels {
        let counts = (0..3).all(|axis| (low[axis]..=high[axis]).contains(&voxel.position[axis]));
        let place = mapping.place(voxel) as usize;
        if counts && place < cells.len() {
            cells[place] = voxel.color;
            note(place);
        }
    }
}

impl Mapping {
    /// A place before the start comes out past the end of any grid.
    #[inline(always)]
    fn place(self, voxel: Voxel) -> u32 {
        let bits = u32::from_le_bytes(bytemuck::cast(voxel));
        let along = |axis: usize| (bits >> (8 * axis) & 0xff) as i32;
        (self.zero + along(0) + along(1) * self.steps[0] + along(2) * self.steps[1]) as u32
    }
}
