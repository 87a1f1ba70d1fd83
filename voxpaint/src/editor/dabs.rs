//! The voxels that a brush covers, for tools that look at them before they change them.

use glam::DAffine3;
use voxcade_voxel::{Cell, CellMap};

use super::resample::resampled;
use super::state::Editor;

/// A brush's cells, or one of their symmetric images.
pub(super) struct BrushImage {
    pub symmetry: DAffine3,
    pub cells: Vec<Cell>,
}

impl Editor {
    pub(super) fn brush_images(&self, cells: &[Cell]) -> Vec<BrushImage> {
        let distinct: CellMap = cells.iter().map(|&cell| (cell, 1)).collect();
        let marks: Vec<_> = distinct.iter().collect();
        let image = |symmetry: DAffine3| {
            let marks =
                if symmetry == DAffine3::IDENTITY { marks.clone() } else { resampled(&marks, symmetry) };
            BrushImage { symmetry, cells: marks.into_iter().map(|(cell, _)| cell).collect() }
        };
        self.symmetries().into_iter().map(image).collect()
    }

    /// The present part's voxels among `cells` that the mask lets through.
    pub(super) fn voxels_under(&self, cells: &[Cell]) -> Vec<(Cell, u8)> {
        let color_at = self.reader();
        let has_mask = self.has_mask();
        let mut selection = self.document.selection.reader();
        let is_free = |&&cell: &&Cell| !has_mask || selection.get(cell) != 0;
        let voxels = cells.iter().filter(is_free).map(|&cell| (cell, color_at(cell)));
        voxels.filter(|&(_, color)| color != 0).collect()
    }
}
