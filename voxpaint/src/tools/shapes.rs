//! The cells of plain figures, for tools and scripts alike.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::rc::Rc;

use voxcade_voxel::{Bounds, Cell};

/// What fills a box and is round along some of its axes: an ellipsoid, a cylinder, or the box itself.
#[derive(Clone, Copy)]
pub struct Solid {
    pub bounds: Bounds,
    pub is_round: [bool; 3],
}

impl Solid {
    pub fn ellipsoid(bounds: Bounds) -> Self {
        Self { bounds, is_round: [true; 3] }
    }

    pub fn cylinder(bounds: Bounds, axis: usize) -> Self {
        Self { bounds, is_round: from_fn(|other| other != axis) }
    }

    /// A brush that is `size` cells wide.
    pub fn brush(centre: Cell, size: i32, is_round: bool) -> Self {
        let min = centre.map(|coordinate| coordinate - (size - 1) / 2);
        let max = centre.map(|coordinate| coordinate + size / 2);
        Self { bounds: Bounds { min, max }, is_round: [is_round; 3] }
    }

    /// The square of how far out a cell is along an axis, where 1 is the surface.
    fn squared_share(&self, cell: Cell, axis: usize) -> f32 {
        if !self.is_round[axis] {
            return 0.0;
        }
        let min = self.bounds.min[axis];
        let side = self.bounds.max[axis] - min + 1;
        // A slightly smaller radius keeps a ball of three from being a cube.
        let share = (2 * (cell[axis] - min) + 1 - side) as f32 / (side as f32 - 0.2);
        share * share
    }

    fn is_within_curve(&self, cell: Cell) -> bool {
        self.squared_share(cell, 0) + self.squared_share(cell, 1) + self.squared_share(cell, 2) <= 1.0
    }

    fn contains(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && self.is_within_curve(cell)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.bounds.cells().filter(move |&cell| self.is_within_curve(cell))
    }
}

pub fn shifted([x, y, z]: Cell, by: Cell) -> Cell {
    [x + by[0], y + by[1], z + by[2]]
}

/// The cells from one to another, each touching the last at least at a corner.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let span: Cell = from_fn(|axis| to[axis] - from[axis]);
    let steps = span.into_iter().map(i32::abs).max().unwrap_or(0);
    (0..=steps).map(move |step| {
        shifted(from, span.map(|length| (length as f32 * step as f32 / steps.max(1) as f32).round() as i32))
    })
}

/// A brush drawn through some cells. After the first, each adds only what the brush newly covers.
pub fn swept(path: impl IntoIterator<Item = Cell>, size: i32, is_round: bool) -> impl Iterator<Item = Cell> {
    let brush = Solid::brush([0; 3], size, is_round);
    let mut leading_faces: BTreeMap<Cell, Rc<[Cell]>> = BTreeMap::new();
    let mut path = path.into_iter();
    let first = path.next();
    let mut last = first.unwrap_or_default();
    let rest = path.flat_map(move |centre| {
        let step = from_fn(|axis| (centre[axis] - last[axis]).clamp(-size, size));
        last = centre;
        let newly_covered = || brush.cells().filter(|&cell| !brush.contains(shifted(cell, step))).collect();
        let offsets = leading_faces.entry(step).or_insert_with(newly_covered).clone();
        (0..offsets.len()).map(move |index| shifted(centre, offsets[index]))
    });
    first.into_iter().flat_map(move |centre| Solid::brush(centre, size, is_round).cells()).chain(rest)
}
