//! The mesher's copy of a grid: its cells inside a border, and bit masks of them.
//!
//! Rows along X are padded to whole words of 64 cells, so cell `i` is bit `i % 64` of mask `i / 64`. Most
//! of a model's box is empty. So loading notes which words it writes to, and nothing else is ever read
//! or wiped.

use std::array::from_fn;
use std::ops::Range;

use super::aligned::Aligned;
use super::bits::set_bits;
use super::comparing::{Source, Target};
use super::kernel::{Classes, Kernel};
use super::lanes::LANES;
use super::masks::Masks;
use super::scatter::{Mapping, Slab};
use crate::{Bounds, Cell, CellMap, Grid, MAX_SIDE, Palette, Run, Voxel, threads};

/// With the border.
pub(super) const MOST_WORDS_A_ROW: usize = (MAX_SIDE + 2).div_ceil(64);

/// 64 cells of a row, of which some get faces.
pub(super) struct Word {
    /// Its place among the masks.
    pub index: usize,
    /// Its first cell.
    pub start: [u8; 3],
    /// The cells that get faces.
    pub meshed: u64,
}

#[derive(Default)]
pub(super) struct Volume {
    pub size: [usize; 3],
    /// Steps in `cells` along each axis.
    pub strides: [usize; 3],
    /// Where the grid's first cell is in `cells`.
    origin: usize,
    cells: Aligned<u8>,
    pub palette: Palette,
    /// For each word, whether it was written to.
    touched: Vec<u8>,
    /// How many masks the loaded grid spans. The buffers may be longer.
    mask_count: usize,
    /// Cells within the grid that get no faces.
    neighbours: Vec<u64>,
    /// Whether any of those, or of the border's cells, may be filled.
    has_neighbours: bool,
    pub kernel: Kernel,
    pub classes: Classes,
    /// Whether the fields below are up to date. [`Masks`] describes most of them.
    has_masks: bool,
    touched_list: Vec<u32>,
    meshed: Aligned<u64>,
    opaque: Aligned<u64>,
    filled: Aligned<u64>,
    unshaded: Aligned<u64>,
    same: [Aligned<u64>; 3],
    layers: Vec<Range<usize>>,
}

impl Volume {
    pub fn load_grid(&mut self, grid: &Grid, palette: &Palette) {
        self.reset(grid.size(), palette);
        for ([y, z], row) in grid.rows() {
            let start = self.index([0, y.into(), z.into()]);
            for (at, cells) in (start..).step_by(64).zip(row.chunks(64)) {
                if cells.iter().fold(0, |any, color| any | color) != 0 {
                    self.write(at, cells);
                }
            }
        }
    }

    pub fn load_voxels(&mut self, size: [usize; 3], voxels: &[Voxel], palette: &Palette) {
        self.reset(size, palette);
        let [_, row, layer] = self.strides.map(|stride| stride as i32);
        if !self.size.contains(&0) {
            let extent = [[0; 3], self.size.map(|side| (side - 1) as u8)];
            self.scatter(voxels, Mapping { extent, zero: 0, steps: [row, layer] });
        }
    }

    pub fn load_turned(&mut self, [low, high]: [[u8; 3]; 2], voxels: &[Voxel], palette: &Palette) {
        let size = [0, 2, 1].map(|axis| (usize::from(high[axis]) + 1).saturating_sub(low[axis].into()));
        self.reset(size, palette);
        let [_, row, layer] = self.strides.map(|stride| stride as i32);
        let zero = i32::from(high[1]) * layer - i32::from(low[2]) * row - i32::from(low[0]);
        if !size.contains(&0) {
            self.scatter(voxels, Mapping { extent: [low, high], zero, steps: [-layer, row] });
        }
    }

    /// A long list is read by two threads, each of which fills half of the layers.
    fn scatter(&mut self, voxels: &[Voxel], mapping: Mapping) {
        let layer = self.strides[2] / 64;
        let words = self.origin / 64..self.origin / 64 + layer * self.size[2];
        let cells = &mut self.cells.as_chunks_mut().0[words.clone()];
        let touched = &mut self.touched[words];
        let kernel = self.kernel;
        if voxels.len() <= threads::MOST_FOR_ONE_THREAD || threads::count() == 1 {
            return Slab { cells, touched }.fill(voxels, mapping, kernel);
        }
        let middle = layer * (self.size[2] / 2);
        let (near_cells, far_cells) = cells.split_at_mut(middle);
        let (near_touched, far_touched) = touched.split_at_mut(middle);
        let far_mapping = Mapping { zero: mapping.zero - 64 * middle as i32, ..mapping };
        threads::join(
            || Slab { cells: near_cells, touched: near_touched }.fill(voxels, mapping, kernel),
            || Slab { cells: far_cells, touched: far_touched }.fill(voxels, far_mapping, kernel),
        );
    }

    pub fn load_cells(&mut self, cells: &CellMap, own: Bounds, clip: Option<Bounds>, palette: &Palette) {
        self.reset(own.size().map(|side| side as usize), palette);
        let own = Bounds { max: from_fn(|axis| own.min[axis] + self.size[axis] as i32 - 1), ..own };
        self.has_neighbours = true;
        let with_border = own.grown(1);
        let Some(reach) = with_border.intersection(clip.unwrap_or(with_border)) else { return };
        // Nested iterators run faster through `for_each` than in a `for` loop.
        cells.rows(reach).for_each(|(first, row)| {
            let start = self.index_in_border(from_fn(|axis| first[axis] - own.min[axis]));
            self.write(start, row);
        });
    }

    pub fn add_neighbour(&mut self, cell: Cell, color: u8) {
        if (0..3).all(|axis| (-1..=self.size[axis] as i32).contains(&cell[axis])) {
            let index = self.index_in_border(cell);
            self.write(index, &[color]);
            self.neighbours[index / 64] |= 1 << (index % 64);
            self.has_neighbours = true;
            self.has_masks = false;
        }
    }

    #[inline(always)]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The words with cells that get faces, in the order of the cells.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        let meshed = &self.meshed[..];
        let locate = self.locator();
        self.touched_list.iter().filter(|&&index| meshed[index as usize] != 0).map(move |&index| {
            let index = index as usize;
            Word { index, start: locate(index).map(|c| c as u8), meshed: meshed[index] }
        })
    }

    /// For each Z, a range of its words that holds all with cells that get faces.
    #[inline(always)]
    pub fn layers(&self) -> &[Range<usize>] {
        &self.layers
    }

    /// Gives the first cell of any word from the origin on.
    fn locator(&self) -> impl Fn(usize) -> [usize; 3] + use<> {
        let origin = self.origin / 64;
        let [_, row, layer] = self.strides.map(|stride| (stride / 64) as u64);
        // Multiplying by these and dropping 40 bits divides any place in the largest grid exactly.
        let [per_row, per_layer] = [row, layer].map(|words| (1 << 40) / words.max(1) + 1);
        move |index| {
            let place = (index - origin) as u64;
            let z = (place * per_layer) >> 40;
            let y = ((place - z * layer) * per_row) >> 40;
            let x = (place - z * layer - y * row) * 64;
            [x as usize, y as usize, z as usize]
        }
    }

    /// Where a cell of the grid is in `cells`.
    #[inline]
    pub fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        self.origin + x + y * self.strides[1] + z * self.strides[2]
    }

    /// Whether it takes long enough to mesh that a second thread helps.
    pub fn is_large(&self) -> bool {
        cfg!(feature = "parallel") && self.touched_list.len() > 1 << 16
    }

    #[inline(always)]
    pub fn masks(&self) -> Masks<'_> {
        let count = self.mask_count;
        Masks {
            meshed: &self.meshed[..count],
            opaque: &self.opaque[..count],
            filled: self.classes.has_glass().then(|| &self.filled[..count]),
            unshaded: self.classes.has_unshaded().then(|| &self.unshaded[..count]),
            same: [&self.same[0][..count], &self.same[1][..count], &self.same[2][..count]],
            steps: [1, self.strides[1] / 64, self.strides[2] / 64],
        }
    }

    /// The cells that get faces, as the fewest runs.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut last_end = 0;
        let cells = self.cells();
        let same = &self.same[0][..];
        for word in self.words() {
            let first = word.index * 64;
            let [x, y, z] = word.start;
            // The cells that go on with the run of the cell before them.
            let joined = word.meshed & same[word.index] & (word.meshed << 1 | u64::from(last_end == first));
            if let Some(run) = runs.last_mut() {
                run.extra += joined.trailing_ones() as u8;
            }
            runs.extend(set_bits(word.meshed & !joined).map(|bit| Run {
                start: [x + bit as u8, y, z],
                extra: (joined >> bit >> 1).trailing_ones() as u8,
                color: cells[first + bit],
            }));
            last_end = first + 64 - word.meshed.leading_zeros() as usize;
        }
        runs
    }

    /// Makes the masks, unless they are up to date.
    pub fn with_masks(&mut self) -> &Self {
        if !self.has_masks {
            self.has_masks = true;
            self.list_touched();
            self.compare();
            if self.has_neighbours {
                self.leave_out_neighbours();
            }
            self.measure_layers();
        }
        self
    }

    fn compare(&mut self) {
        let is_shared = self.is_large() && threads::count() > 1;
        let source =
            Source { kernel: self.kernel, classes: &self.classes, cells: &self.cells, strides: self.strides };
        let [same_x, same_y, same_z] = &mut self.same;
        let masks = [
            &mut self.meshed,
            &mut self.opaque,
            &mut self.filled,
            &mut self.unshaded,
            same_x,
            same_y,
            same_z,
        ];
        let target = Target { first: 0, masks: masks.map(|masks| &mut masks[..self.mask_count]) };
        if is_shared {
            source.compare_halves(&self.touched_list, target);
        } else {
            source.compare(&self.touched_list, target);
        }
    }

    fn leave_out_neighbours(&mut self) {
        let [width, height, depth] = self.size;
        let locate = self.locator();
        let meshed = &mut self.meshed[..];
        for &index in &self.touched_list {
            let index = index as usize;
            let mut inside = 0;
            if index >= self.origin / 64
                && let [x, y, z] = locate(index)
                && y < height
                && z < depth
            {
                inside = u64::MAX.unbounded_shr(64 - width.saturating_sub(x).min(64) as u32);
            }
            meshed[index] &= inside & !self.neighbours[index];
        }
    }

    fn measure_layers(&mut self) {
        let layer = self.strides[2] / 64;
        let mut first = self.origin / 64;
        let mut later =
            &self.touched_list[self.touched_list.partition_point(|&index| (index as usize) < first)..];
        self.layers.clear();
        for _ in 0..self.size[2] {
            let count =
                later[..layer.min(later.len())].partition_point(|&index| (index as usize) < first + layer);
            self.layers.push(match later[..count] {
                [] => 0..0,
                ref own => own[0] as usize - first..own[count - 1] as usize - first + 1,
            });
            later = &later[count..];
            first += layer;
        }
    }

    fn list_touched(&mut self) {
        let list = &mut self.touched_list;
        let touched = &self.touched[..self.mask_count];
        list.clear();
        self.kernel.run(
            #[inline(always)]
            move |kernel| {
                for (flags, group) in touched.as_chunks().0.iter().zip(0..) {
                    let mut bits = kernel.nonzero_bits(flags);
                    list.extend((0..bits.count_ones()).map(|_| {
                        let bit = bits.trailing_zeros();
                        bits &= bits - 1;
                        64 * group + bit
                    }));
                }
            },
        );
    }

    /// Like [`Self::index`], for coordinates from −1.
    fn index_in_border(&self, cell: Cell) -> usize {
        let [x, y, z] = cell.map(|c| (c + 1) as usize);
        self.index([x, y, z]) - 1 - self.strides[1] - self.strides[2]
    }

    /// Writes from 1 to 64 cells of a row.
    #[inline]
    fn write(&mut self, at: usize, cells: &[u8]) {
        self.cells[at..at + cells.len()].copy_from_slice(cells);
        self.touched[at / 64] = 1;
        self.touched[(at + cells.len() - 1) / 64] = 1;
    }

    /// Empties the words that the last grid wrote to.
    fn wipe(&mut self) {
        if !self.has_masks {
            self.list_touched();
        }
        let touched = &self.touched_list[..];
        let cells = self.cells.as_chunks_mut::<64>().0;
        let meshed = &mut self.meshed[..];
        let opaque = &mut self.opaque[..];
        self.kernel.run(
            #[inline(always)]
            move |_| {
                for &index in touched {
                    cells[index as usize] = [0; 64];
                    meshed[index as usize] = 0;
                    opaque[index as usize] = 0;
                }
            },
        );
        if self.has_neighbours || self.classes.has_unshaded() {
            let filled = &mut self.filled[..];
            for &index in touched {
                filled[index as usize] = 0;
                self.neighbours[index as usize] = 0;
            }
        }
        self.touched[..self.mask_count].fill(0);
        self.has_neighbours = false;
    }

    fn reset(&mut self, size: [usize; 3], palette: &Palette) {
        self.wipe();
        self.size = size.map(|side| side.min(MAX_SIDE));
        // The border cell before a row is the last of the row before it.
        let row = (self.size[0] + 2).next_multiple_of(64);
        // With an odd number of vectors of masks in a layer, the layers do not compete for a few sets of the cache.
        let layer = ((row * (self.size[1] + 2)).div_ceil(64 * LANES) | 1) * 64 * LANES;
        self.strides = [1, row, layer];
        // Occlusion looks two cells back along each axis, and one on from the layer after the last.
        self.origin = 2 * (layer + 64 * LANES);
        self.mask_count = ((2 * self.origin + layer * self.size[2]) / 64).next_multiple_of(64);
        if self.mask_count > self.touched.len() {
            // Fresh zeros, unlike `resize`, cost nothing until they are written to.
            self.cells = Aligned::zeros(self.mask_count * 64);
            self.touched = vec![0; self.mask_count];
            self.neighbours = vec![0; self.mask_count];
            let masks = [&mut self.meshed, &mut self.opaque, &mut self.filled, &mut self.unshaded];
            for masks in masks.into_iter().chain(&mut self.same) {
                *masks = Aligned::zeros(self.mask_count);
            }
        }
        if self.palette != *palette {
            self.palette = *palette;
            self.classes = Classes::new(palette);
        }
        self.has_masks = false;
    }
}
