//! The mesher's copy of a grid: its cells inside a one-cell border, and bit masks of its rows.

use crate::{Cell, Grid, MAX_SIDE, Palette, Voxel};

/// What 64 cells of a row along X hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    /// Cells that get faces.
    pub meshed: u64,
    pub filled: u64,
    pub opaque: u64,
}

impl Masks {
    /// The meshed cells that show a face to the cells in `beyond`.
    #[inline]
    pub fn facing(self, beyond: Self) -> u64 {
        self.meshed & !beyond.opaque & (self.opaque | !beyond.filled)
    }
}

pub(super) struct Volume {
    pub size: [usize; 3],
    /// Steps in `cells` along each axis.
    pub strides: [usize; 3],
    pub cells: Vec<u8>,
    /// Masks in a row. The border along X has none, so that a row of 256 fits four.
    pub words: usize,
    masks: Vec<Masks>,
    pub palette: Palette,
    /// 1 for each cell value that blocks light.
    pub opaque: [u8; 256],
}

impl Default for Volume {
    fn default() -> Self {
        let (cells, masks, palette) = (Vec::new(), Vec::new(), Palette::default());
        Self { size: [0; 3], strides: [0; 3], cells, words: 0, masks, palette, opaque: [0; 256] }
    }
}

impl Volume {
    pub fn load_grid(&mut self, grid: &Grid, palette: &Palette) {
        self.reset(grid.size(), palette);
        for ([y, z], row) in grid.rows() {
            let start = self.index([0, y.into(), z.into()]);
            self.cells[start..start + row.len()].copy_from_slice(row);
        }
        self.fill_masks();
    }

    pub fn load_voxels(&mut self, size: [usize; 3], voxels: &[Voxel], palette: &Palette) {
        self.reset(size.map(|side| side.min(MAX_SIDE)), palette);
        let ([width, height, depth], [_, row, layer]) = (self.size, self.strides);
        let cells = &mut self.cells[1 + row + layer..];
        for voxel in voxels {
            let [x, y, z] = voxel.position.map(usize::from);
            if x < width && y < height && z < depth {
                cells[x + y * row + z * layer] = voxel.color;
            }
        }
        self.fill_masks();
    }

    pub fn add_neighbour(&mut self, cell: Cell, color: u8) {
        if (0..3).any(|axis| !(-1..=self.size[axis] as i32).contains(&cell[axis])) {
            return;
        }
        let [x, y, z] = cell.map(|c| (c + 1) as usize);
        self.cells[x + y * self.strides[1] + z * self.strides[2]] = color;
        if (1..=self.size[0]).contains(&x) {
            let word = self.row_start(y, z) + (x - 1) / 64;
            let (masks, bit) = (&mut self.masks[word], (x - 1) % 64);
            masks.meshed &= !(1 << bit);
            masks.filled = masks.filled & !(1 << bit) | u64::from(color != 0) << bit;
            masks.opaque = masks.opaque & !(1 << bit) | u64::from(self.opaque[usize::from(color)]) << bit;
        }
    }

    /// Where a cell of the grid is in `cells`.
    #[inline]
    pub fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        x + 1 + (y + 1) * self.strides[1] + (z + 1) * self.strides[2]
    }

    /// The masks of a row. Here the border counts, so the grid's first row is (1, 1).
    #[inline]
    pub fn row(&self, y: usize, z: usize) -> &[Masks] {
        &self.masks[self.row_start(y, z)..][..self.words]
    }

    /// The cell at `index` as masks of one bit.
    #[inline]
    pub fn single(&self, index: usize) -> Masks {
        let color = self.cells[index];
        Masks { meshed: 0, filled: u64::from(color != 0), opaque: self.opaque[usize::from(color)].into() }
    }

    fn row_start(&self, y: usize, z: usize) -> usize {
        (y + z * (self.size[1] + 2)) * self.words
    }

    fn reset(&mut self, size: [usize; 3], palette: &Palette) {
        let [width, height, depth] = size.map(|side| side + 2);
        self.size = size;
        self.strides = [1, width, width * height];
        self.words = size[0].div_ceil(64);
        self.cells.clear();
        // The spare bytes let the last row be read eight cells at a time.
        self.cells.resize(width * height * depth + 8, 0);
        self.masks.clear();
        self.masks.resize(self.words * height * depth, Masks::default());
        self.palette = *palette;
        self.opaque = palette.0.map(|swatch| u8::from(!swatch.is_glass()));
        self.opaque[0] = 0;
    }

    fn fill_masks(&mut self) {
        let [width, height, depth] = self.size;
        let has_glass = self.opaque[1..].contains(&0);
        for z in 0..depth {
            for y in 0..height {
                let (first_cell, first_word) = (self.index([0, y, z]), self.row_start(y + 1, z + 1));
                for word in 0..self.words {
                    let length = (width - word * 64).min(64);
                    let cells = &self.cells[first_cell + word * 64..][..length.next_multiple_of(8)];
                    let filled = filled_bits(cells) & u64::MAX >> (64 - length);
                    let mut opaque = filled;
                    if has_glass {
                        for bit in set_bits(filled) {
                            opaque ^= u64::from(self.opaque[usize::from(cells[bit])] ^ 1) << bit;
                        }
                    }
                    self.masks[first_word + word] = Masks { meshed: filled, filled, opaque };
                }
            }
        }
    }
}

/// One bit for each byte that is not zero, found eight bytes at a time.
#[inline]
fn filled_bits(cells: &[u8]) -> u64 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut bits = 0;
    for (index, eight) in cells.as_chunks::<8>().0.iter().enumerate() {
        let bytes = u64::from_le_bytes(*eight);
        let high = (((bytes & LOW) + LOW) | bytes) & !LOW;
        // The product gathers the top bit of each byte in its top byte.
        bits |= (high.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    bits
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
