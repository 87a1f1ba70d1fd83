//! Dense grids, and the two compact forms that they are stored in.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

use crate::{Bounds, Cell};

/// The most cells that a grid has along one axis.
pub const MAX_SIDE: usize = 256;

/// One filled cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Voxel {
    /// Where it is in its grid.
    pub position: [u8; 3],
    /// Its palette index.
    pub color: u8,
}

impl Voxel {
    pub fn cell(self) -> Cell {
        self.position.map(i32::from)
    }
}

/// Cells of one colour in a row along X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Run {
    pub start: [u8; 3],
    /// How many cells follow the first.
    pub extra: u8,
    /// Their palette index.
    pub color: u8,
}

/// A box of cells, at most 256 a side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    size: [usize; 3],
    cells: Vec<u8>,
}

impl Grid {
    /// An empty grid. A side above 256 is cut to 256.
    pub fn new(size: [usize; 3]) -> Self {
        let size = size.map(|side| side.min(MAX_SIDE));
        Self { size, cells: vec![0; size.iter().product()] }
    }

    /// The smallest grid that holds `cells`, and where its lowest cell lies among them.
    pub fn around(cells: impl Iterator<Item = (Cell, u8)> + Clone) -> Option<(Self, Cell)> {
        let bounds = Bounds::around(cells.clone().map(|(cell, _)| cell))?;
        let mut grid = Self::new(bounds.size().map(|side| side as usize));
        cells.for_each(|(cell, color)| grid.set(from_fn(|axis| cell[axis] - bounds.min[axis]), color));
        Some((grid, bounds.min))
    }

    /// A grid filled from `runs`. Cells outside it are left out.
    pub fn from_runs(size: [usize; 3], runs: &[Run]) -> Self {
        let mut grid = Self::new(size);
        for run in runs {
            if let Some(start) = grid.index(run.start.map(i32::from)) {
                let length = (usize::from(run.extra) + 1).min(grid.size[0] - usize::from(run.start[0]));
                grid.cells[start..start + length].fill(run.color);
            }
        }
        grid
    }

    /// Cells along each axis.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// Every cell, with X changing fastest and Z slowest.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// Where `cell` is in [`Self::cells`], if it is inside.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        // A negative coordinate wraps to one far outside.
        let [x, y, z] = cell.map(|c| c as usize);
        let [width, height, depth] = self.size;
        (x < width && y < height && z < depth).then(|| x + width * (y + height * z))
    }

    /// The cell at `index` in [`Self::cells`].
    pub fn cell(&self, index: usize) -> Cell {
        let [width, height, _] = self.size;
        [index % width, index / width % height, index / (width * height)].map(|c| c as i32)
    }

    /// The colour of `cell`; 0 outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> u8 {
        self.index(cell).map_or(0, |index| self.cells[index])
    }

    /// Colours `cell`, if it is inside.
    #[inline]
    pub fn set(&mut self, cell: Cell, color: u8) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = color;
        }
    }

    /// How many cells are filled.
    pub fn count(&self) -> usize {
        self.cells.iter().filter(|&&color| color != 0).count()
    }

    /// The filled cells, in the order of [`Self::cells`].
    pub fn voxels(&self) -> impl Iterator<Item = Voxel> + Clone + '_ {
        self.rows().flat_map(|([y, z], row)| {
            let filled = row.iter().enumerate().filter(|&(_, &color)| color != 0);
            filled.map(move |(x, &color)| Voxel { position: [x as u8, y, z], color })
        })
    }

    /// The filled cells as the fewest runs, in the order of [`Self::cells`].
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        for ([y, z], row) in self.rows() {
            let mut x = 0;
            for same in row.chunk_by(u8::eq) {
                if same[0] != 0 {
                    runs.push(Run { start: [x as u8, y, z], extra: (same.len() - 1) as u8, color: same[0] });
                }
                x += same.len();
            }
        }
        runs
    }

    /// Each row along X, with its Y and Z.
    pub(crate) fn rows(&self) -> impl Iterator<Item = ([u8; 2], &[u8])> + Clone {
        let height = self.size[1];
        let rows = self.cells.chunks_exact(self.size[0].max(1)).enumerate();
        rows.map(move |(index, row)| ([(index % height) as u8, (index / height) as u8], row))
    }
}
