//! The voxels of one part, kept as runs so that a large solid takes little memory.

use voxcade_voxel::{Bounds, Cell, Swatch};

use super::{MAX_COORDINATE, TooLarge};

/// The most voxels in all the parts of a model, as many as in a solid cube of 512 a side.
pub const MAX_VOXELS: u64 = 1 << 27;
/// The most runs in all the parts of a model, as many as in a cube of 256 a side with no two voxels alike.
pub const MAX_RUNS: usize = 1 << 24;

/// Like voxels in a row, from `start` up along `axis`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub start: Cell,
    pub length: u16,
    pub axis: u8,
    pub swatch: Swatch,
}

impl Run {
    pub fn last(&self) -> Cell {
        let mut last = self.start;
        let along = &mut last[usize::from(self.axis)];
        *along = along.saturating_add(i32::from(self.length) - 1);
        last
    }

    /// Takes in a run that goes on from either of its ends.
    fn join(&mut self, next: &Self) -> bool {
        if self.swatch != next.swatch {
            return false;
        }
        let Some(length) = self.length.checked_add(next.length) else { return false };
        let Some(axis) = (0..3).find(|&axis| self.start[axis] != next.start[axis]) else { return false };
        let lies_along = |run: &Self| run.length == 1 || usize::from(run.axis) == axis;
        let is_in_line = (axis + 1..3).all(|other| self.start[other] == next.start[other]);
        if !(is_in_line && lies_along(self) && lies_along(next)) {
            return false;
        }
        let gap = i64::from(next.start[axis]) - i64::from(self.start[axis]);
        if gap == -i64::from(next.length) {
            self.start = next.start;
        } else if gap != i64::from(self.length) {
            return false;
        }
        self.axis = axis as u8;
        self.length = length;
        true
    }
}

/// Voxels of any colours, anywhere in a scene. Each cell may be given only once.
#[derive(Clone, Debug, Default)]
pub struct Voxels {
    /// The box that an editor shows around them. The part keeps it, if a `.vox` model can.
    pub canvas: Option<Bounds>,
    pub(super) runs: Vec<Run>,
    count: u64,
}

impl Voxels {
    /// Adds a voxel. Neighbours that are added one after another take the least memory.
    pub fn push(&mut self, cell: Cell, swatch: Swatch) {
        self.push_row(cell, 0, 1, swatch);
    }

    /// Adds `length` voxels from `start` up along `axis`.
    pub fn push_row(&mut self, start: Cell, axis: usize, length: u16, swatch: Swatch) {
        if length == 0 {
            return;
        }
        self.count += u64::from(length);
        let run = Run { start, length, axis: axis as u8, swatch };
        if !self.runs.last_mut().is_some_and(|last| last.join(&run)) {
            self.runs.push(run);
        }
    }

    /// How many there are, which [`MAX_VOXELS`] limits.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many runs they take, which [`MAX_RUNS`] limits.
    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// The smallest box around them.
    pub(super) fn bounds(&self) -> Result<Option<Bounds>, TooLarge> {
        let boxes = self.runs.iter().map(|run| Bounds { min: run.start, max: run.last() });
        match boxes.reduce(Bounds::union) {
            Some(bounds) if !is_near(bounds) => Err(TooLarge::Distance),
            bounds => Ok(bounds),
        }
    }
}

/// Whether a box is within [`MAX_COORDINATE`].
pub(super) fn is_near(bounds: Bounds) -> bool {
    let reach = Bounds { min: [-MAX_COORDINATE; 3], max: [MAX_COORDINATE; 3] };
    reach.contains(bounds.min) && reach.contains(bounds.max)
}

pub(super) fn check_totals(shapes: &[&Voxels]) -> Result<(), TooLarge> {
    if shapes.iter().map(|shape| shape.count()).sum::<u64>() > MAX_VOXELS {
        Err(TooLarge::Voxels)
    } else if shapes.iter().map(|shape| shape.run_count()).sum::<usize>() > MAX_RUNS {
        Err(TooLarge::Runs)
    } else {
        Ok(())
    }
}
