//! The mesher's copy of a grid: its cells inside a border, and bit masks of them.
//!
//! Rows along X are padded to whole words of 64 cells, so cell `i` is bit `i % 64` of mask `i / 64`. Most
//! of a model's box is empty. So loading notes which words it writes to, and nothing else is ever read
//! or wiped.

use std::array::from_fn;

use super::bits::{nonzero_bits, set_bits};
use super::geometry::Face;
use super::kernel::{Classes, Kernel};
use crate::{Bounds, Cell, CellMap, Grid, MAX_SIDE, Palette, Run, Voxel};

/// 64 cells of a row, of which some get faces.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// Its place among the masks.
    pub index: u32,
    /// Its first cell.
    pub start: [u8; 3],
    /// The cells that get faces.
    pub meshed: u64,
    /// The cells that take no occlusion.
    pub unshaded: u64,
    /// For each axis, the cells that have the colour of the cell before them.
    pub same: [u64; 3],
}

#[derive(Default)]
pub(super) struct Volume {
    pub size: [usize; 3],
    /// Steps in `cells` along each axis.
    pub strides: [usize; 3],
    /// Where the grid's first cell is in `cells`.
    origin: usize,
    pub cells: Vec<u8>,
    pub palette: Palette,
    /// For each word, whether it was written to.
    touched: Vec<u8>,
    /// How many masks the loaded grid spans. The buffers may be longer.
    pub mask_count: usize,
    /// Cells within the grid that get no faces.
    neighbours: Vec<u64>,
    has_neighbours: bool,
    pub kernel: Kernel,
    classes: Classes,
    /// Whether the fields below are up to date.
    has_masks: bool,
    /// All zero unless the palette has glass.
    filled: Vec<u64>,
    pub opaque: Vec<u64>,
    /// In the order of `cells`.
    pub words: Vec<Word>,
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

    #[inline]
    pub fn load_voxels(&mut self, size: [usize; 3], voxels: impl Iterator<Item = Voxel>, palette: &Palette) {
        self.reset(size, palette);
        // What each coordinate adds to an index. One outside the grid takes it past the end of the cells.
        let mut steps = [[1u32 << 30; 256]; 3];
        for (axis, steps) in steps.iter_mut().enumerate() {
            let stride = self.strides[axis] as u32;
            for (step, coordinate) in steps[..self.size[axis]].iter_mut().zip(0..) {
                *step = coordinate * stride;
            }
        }
        let touched = &mut self.touched[self.origin / 64..];
        let cells = &mut self.cells[self.origin..].as_chunks_mut::<64>().0[..touched.len()];
        for Voxel { position: [x, y, z], color } in voxels {
            let index =
                (steps[0][usize::from(x)] + steps[1][usize::from(y)] + steps[2][usize::from(z)]) as usize;
            if let Some(word) = cells.get_mut(index / 64) {
                word[index % 64] = color;
                touched[index / 64] = 1;
            }
        }
    }

    pub fn load_cells(&mut self, cells: &CellMap, own: Bounds, clip: Option<Bounds>, palette: &Palette) {
        self.reset(own.size().map(|side| side as usize), palette);
        let own = Bounds { max: from_fn(|axis| own.min[axis] + self.size[axis] as i32 - 1), ..own };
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

    /// Where a cell of the grid is in `cells`.
    #[inline]
    pub fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        self.origin + x + y * self.strides[1] + z * self.strides[2]
    }

    /// Whether it takes long enough to mesh that a second thread helps.
    pub fn is_large(&self) -> bool {
        cfg!(feature = "parallel") && self.words.len() > 1 << 16
    }

    /// The cells of `word` that show a face.
    #[inline(always)]
    pub fn faces(&self, word: &Word, face: Face) -> u64 {
        let index = word.index as usize;
        let exposed = word.meshed & !self.beyond(&self.opaque, index, face);
        if self.classes.has_glass() {
            exposed & (self.opaque[index] | !self.beyond(&self.filled, index, face))
        } else {
            exposed
        }
    }

    /// The same for each of [`Face::ALL`].
    #[inline(always)]
    pub fn all_faces(&self, word: &Word) -> [u64; 6] {
        [
            self.faces(word, Face::PosX),
            self.faces(word, Face::NegX),
            self.faces(word, Face::PosY),
            self.faces(word, Face::NegY),
            self.faces(word, Face::PosZ),
            self.faces(word, Face::NegZ),
        ]
    }

    /// For each cell of a word, the bit in `masks` of the cell beyond its face.
    #[inline(always)]
    fn beyond(&self, masks: &[u64], index: usize, face: Face) -> u64 {
        let step = self.strides[face.axis()] / 64;
        match face {
            Face::PosX => masks[index] >> 1 | masks[index + 1] << 63,
            Face::NegX => masks[index] << 1 | masks[index - 1] >> 63,
            Face::PosY | Face::PosZ => masks[index + step],
            Face::NegY | Face::NegZ => masks[index - step],
        }
    }

    /// The cells that get faces, as the fewest runs.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut last_end = 0;
        for word in &self.words {
            let first = word.index as usize * 64;
            let [x, y, z] = word.start;
            // The cells that go on with the run of the cell before them.
            let joined = word.meshed & word.same[0] & (word.meshed << 1 | u64::from(last_end == first));
            if let Some(run) = runs.last_mut() {
                run.extra += joined.trailing_ones() as u8;
            }
            runs.extend(set_bits(word.meshed & !joined).map(|bit| Run {
                start: [x + bit as u8, y, z],
                extra: (joined >> bit >> 1).trailing_ones() as u8,
                color: self.cells[first + bit],
            }));
            last_end = first + 64 - word.meshed.leading_zeros() as usize;
        }
        runs
    }

    /// Makes the masks and the list of words, unless they are up to date.
    pub fn with_masks(&mut self) -> &Self {
        if !self.has_masks {
            self.has_masks = true;
            self.kernel.run(
                #[inline(always)]
                || self.list_words(),
            );
        }
        self
    }

    #[inline(always)]
    fn list_words(&mut self) {
        let mut words = std::mem::take(&mut self.words);
        let blank = Word { index: 0, start: [0; 3], meshed: 0, unshaded: 0, same: [0; 3] };
        let touched = &self.touched[..self.mask_count];
        words.resize(count_touched(touched), blank);
        let mut count = 0;
        let [width, height, depth] = self.size.map(|side| side as u64);
        let [_, row, layer] = self.strides.map(|stride| (stride / 64) as u64);
        // Multiplying by these and dropping 40 bits divides any place in the largest grid exactly.
        let [per_row, per_layer] = [row, layer].map(|words| (1 << 40) / words.max(1) + 1);
        let [step_x, step_y, step_z] = self.strides;
        let cells = &self.cells[..];
        let has_glass = self.classes.has_glass();
        each_touched(
            touched,
            #[inline(always)]
            |index| {
                let word = |back: usize| cells[index * 64 - back..].first_chunk().expect("there is a margin");
                let own = word(0);
                let before = [word(step_x), word(step_y), word(step_z)];
                let found = self.kernel.compare(own, before, &self.classes);
                self.opaque[index] = found.filled & !found.glass;
                if has_glass {
                    self.filled[index] = found.filled;
                }
                let Some(place) = index.checked_sub(self.origin / 64) else { return };
                let place = place as u64;
                let z = (place * per_layer) >> 40;
                let y = ((place - z * layer) * per_row) >> 40;
                let x = (place - z * layer - y * row) * 64;
                let inside = u64::MAX.unbounded_shr(64 - width.saturating_sub(x).min(64) as u32);
                let neighbours = if self.has_neighbours { self.neighbours[index] } else { 0 };
                let meshed = found.filled & inside & !neighbours;
                // Every word is stored, and the next overwrites one that does not count. That needs no branch.
                words[count] = Word {
                    index: index as u32,
                    start: [x as u8, y as u8, z as u8],
                    meshed,
                    unshaded: found.unshaded,
                    same: found.same,
                };
                count += usize::from((meshed != 0) & (y < height) & (z < depth));
            },
        );
        words.truncate(count);
        self.words = words;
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
        let touched = &mut self.touched[..self.mask_count];
        let cells = self.cells.as_chunks_mut::<64>().0;
        let opaque = &mut self.opaque[..];
        let filled = &mut self.filled[..];
        let neighbours = &mut self.neighbours[..];
        let used_every_mask = self.has_neighbours || self.classes.has_glass();
        each_touched(touched, |index| {
            cells[index] = [0; 64];
            opaque[index] = 0;
            if used_every_mask {
                filled[index] = 0;
                neighbours[index] = 0;
            }
        });
        touched.fill(0);
        self.has_neighbours = false;
    }

    fn reset(&mut self, size: [usize; 3], palette: &Palette) {
        self.wipe();
        self.size = size.map(|side| side.min(MAX_SIDE));
        // The border cell before a row is the last of the row before it.
        let row = (self.size[0] + 2).next_multiple_of(64);
        let layer = row * (self.size[1] + 2);
        self.strides = [1, row, layer];
        // Occlusion looks two cells back along each axis.
        self.origin = 2 * (layer + row + 64);
        self.mask_count = ((2 * self.origin + layer * self.size[2]) / 64).next_multiple_of(64);
        if self.mask_count > self.touched.len() {
            // Fresh zeros, unlike `resize`, cost nothing until they are written to.
            self.cells = vec![0; self.mask_count * 64];
            self.touched = vec![0; self.mask_count];
            self.filled = vec![0; self.mask_count];
            self.opaque = vec![0; self.mask_count];
            self.neighbours = vec![0; self.mask_count];
        }
        if self.palette != *palette {
            self.palette = *palette;
            self.classes = Classes::new(palette);
        }
        self.has_masks = false;
    }
}

#[inline(always)]
fn count_touched(touched: &[u8]) -> usize {
    // The sum of 255 flags fits a byte, and bytes are added many at a time.
    touched.chunks(255).map(|flags| usize::from(flags.iter().sum::<u8>())).sum()
}

#[inline(always)]
fn each_touched(touched: &[u8], mut visit: impl FnMut(usize)) {
    for (group, flags) in touched.as_chunks().0.iter().enumerate() {
        for bit in set_bits(nonzero_bits(flags)) {
            visit(group * 64 + bit);
        }
    }
}
