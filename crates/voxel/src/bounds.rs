//! Boxes of cells.

use std::array::from_fn;

/// The coordinates of a cell. It spans from there to one more on each axis.
pub type Cell = [i32; 3];

/// A box that holds at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Cell,
    /// The highest cell, which is inside the box.
    pub max: Cell,
}

impl Bounds {
    /// The box between two opposite corner cells, in any order.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { min: from_fn(|i| a[i].min(b[i])), max: from_fn(|i| a[i].max(b[i])) }
    }

    /// The smallest box around `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self { min: cell, max: cell }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: from_fn(|i| self.min[i].min(other.min[i])),
            max: from_fn(|i| self.max[i].max(other.max[i])),
        }
    }

    /// The cells in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min: Cell = from_fn(|i| self.min[i].max(other.min[i]));
        let max: Cell = from_fn(|i| self.max[i].min(other.max[i]));
        (0..3).all(|i| min[i] <= max[i]).then_some(Self { min, max })
    }

    /// This box with `margin` more cells on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min.map(|c| c - margin), max: self.max.map(|c| c + margin) }
    }

    /// Cells along each axis.
    pub fn size(self) -> [i32; 3] {
        from_fn(|i| self.max[i] - self.min[i] + 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (0..3).all(|i| (self.min[i]..=self.max[i]).contains(&cell[i]))
    }

    /// Every cell, with X changing fastest and Z slowest.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        let row = move |y, z| (min[0]..=max[0]).map(move |x| [x, y, z]);
        let layer = move |z| (min[1]..=max[1]).flat_map(move |y| row(y, z));
        (min[2]..=max[2]).flat_map(layer)
    }
}
