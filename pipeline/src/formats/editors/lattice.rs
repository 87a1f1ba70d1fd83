//! A box of cells as a file lists them: in its own order, and in its own axes.

use voxcade_voxel::{Bounds, Cell, Placement, Swatch};

use super::axes::{Axes, X, Z};
use super::fault::{ModelFault, Result};
use super::reading::Reading;
use crate::formats::true_color::{MAX_COORDINATE, TooLarge, Voxels};

const MAX_SIDE: u32 = u16::MAX as u32;
/// As many as in a cube of 2,048 a side. Empty cells take no memory.
const MAX_CELLS: u64 = 1 << 33;

/// Takes the cells of a box one after another.
pub struct Lattice<'a> {
    reading: &'a mut Reading,
    size: [u32; 3],
    /// The file's axes, from the one that changes fastest.
    order: [usize; 3],
    to_scene: Placement,
    voxels: Voxels,
    /// How many cells have been given.
    given: u64,
    /// The last of those that are all alike, which are not yet in `voxels`.
    streak: u64,
    swatch: Option<Swatch>,
}

/// How many cells a box has, if it is within the limits.
pub fn cell_count(size: [u32; 3]) -> Result<u64> {
    let too_large = ModelFault::BoxTooLarge { size, side: MAX_SIDE, cells: MAX_CELLS };
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(too_large);
    }
    let cells = size.map(u64::from).iter().product();
    if cells > MAX_CELLS { Err(too_large) } else { Ok(cells) }
}

impl<'a> Lattice<'a> {
    /// A box whose first cell is at the origin.
    pub fn new(reading: &'a mut Reading, size: [u32; 3], order: [usize; 3], axes: Axes) -> Result<Self> {
        Self::at([0; 3], reading, size, order, axes)
    }

    /// A box whose first cell is at `position`, in the file's axes.
    pub fn at(
        position: Cell,
        reading: &'a mut Reading,
        size: [u32; 3],
        mut order: [usize; 3],
        axes: Axes,
    ) -> Result<Self> {
        if position.iter().any(|value| value.unsigned_abs() > MAX_COORDINATE as u32) {
            return Err(TooLarge::Distance.into());
        }
        let to_scene = Placement::from(axes.to_scene()) * Placement::at(position);
        let mut voxels = reading.begin_shape();
        if cell_count(size)? > 0 {
            let last = size.map(|side| side as i32 - 1);
            voxels.canvas = Some(to_scene.bounds(Bounds { min: [0; 3], max: last }));
        }
        // An axis of one cell orders nothing, and rows along it would be a voxel each.
        order.sort_by_key(|&axis| size[axis] == 1);
        Ok(Self { reading, size, order, to_scene, voxels, given: 0, streak: 0, swatch: None })
    }

    pub fn reading(&mut self) -> &mut Reading {
        self.reading
    }

    /// Where a point of the box is in the scene.
    pub fn point(&self, point: [f32; 3]) -> [f32; 3] {
        self.to_scene.point(point)
    }

    /// How many cells are still to come.
    pub fn remaining(&self) -> u64 {
        let [x, y, z] = self.size.map(u64::from);
        x * y * z - self.given
    }

    /// Takes the next `count` cells, which are all empty or all of one swatch.
    pub fn fill(&mut self, count: u64, swatch: Option<Swatch>) -> Result<()> {
        if count > self.remaining() {
            return Err(ModelFault::Damaged("a part has more voxels than its box holds"));
        }
        if swatch != self.swatch {
            self.end_streak()?;
            self.swatch = swatch;
        }
        self.given += count;
        self.streak += count;
        Ok(())
    }

    /// Leaves the cells empty up to the one at `index`, which must not have been given yet.
    pub fn skip_to(&mut self, index: u64) -> Result<()> {
        let gap = index.checked_sub(self.given);
        self.fill(gap.ok_or(ModelFault::Damaged("a row of voxels runs into the next"))?, None)
    }

    /// The cells that were not given are empty.
    pub fn finish(mut self) -> Result<Voxels> {
        self.end_streak()?;
        Ok(self.voxels)
    }

    fn end_streak(&mut self) -> Result<()> {
        let mut index = self.given - std::mem::take(&mut self.streak);
        let Some(swatch) = self.swatch else { return Ok(()) };
        self.reading.count_voxels(self.given - index)?;
        let [fast, middle, slow] = self.order;
        let row = u64::from(self.size[fast]);
        let rows = u64::from(self.size[middle]);
        while index < self.given {
            let length = (row - index % row).min(self.given - index);
            let mut first = [0; 3];
            first[fast] = (index % row) as i32;
            first[middle] = (index / row % rows) as i32;
            first[slow] = (index / row / rows) as i32;
            let mut last = first;
            last[fast] += length as i32 - 1;
            let Bounds { min, max } = self.to_scene.bounds(Bounds { min: first, max: last });
            let axis = (X..=Z).find(|&axis| min[axis] != max[axis]).unwrap_or(X);
            self.reading.push_row(&mut self.voxels, min, axis, length as u16, swatch)?;
            index += length;
        }
        Ok(())
    }
}
