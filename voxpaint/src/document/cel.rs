//! A cel: the voxels of one part at one or more frames.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, CellMap, MAX_SIDE};

/// Its cells are in the part's own space, which never moves as the part grows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cel {
    pub cells: CellMap,
    /// The lowest cell of its canvas: the box that the file gives it, which grows to hold its voxels.
    pub corner: Cell,
    /// The size of the canvas. A file may state 0.
    pub size: [u32; 3],
    /// The cel that it began as a copy of, whose meshes it can start from.
    pub copy_of: Option<usize>,
}

impl Cel {
    pub fn empty(canvas: Bounds) -> Self {
        let mut cel = Self::default();
        cel.set_canvas(canvas);
        cel
    }

    /// At least one cell.
    pub fn canvas(&self) -> Bounds {
        let max = from_fn(|axis| self.corner[axis] + self.size[axis].max(1) as i32 - 1);
        Bounds { min: self.corner, max }
    }

    pub(crate) fn set_canvas(&mut self, canvas: Bounds) {
        self.corner = canvas.min;
        self.size = canvas.size().map(|side| side as u32);
    }
}

pub fn fits_a_part(bounds: Bounds) -> bool {
    bounds.size().iter().all(|&side| side as usize <= MAX_SIDE)
}
