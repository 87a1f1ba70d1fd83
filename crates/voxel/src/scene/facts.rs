//! Figures that pin down what a scene shows.

use std::array::from_fn;

use super::document::Scene;
use crate::Face;

/// The visible scene at its first frame, in the file's own axes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// Visible model instances that hold voxels.
    pub parts: usize,
    /// Distinct filled cells.
    pub voxels: usize,
    /// Voxels lost because instances overlap.
    pub overlaps: usize,
    /// The sides of the smallest box around the voxels.
    pub size: [i32; 3],
    /// Faces with no neighbour, taking every voxel as opaque.
    pub surface: usize,
    /// The sum of the cells' coordinates, from the box's low corner.
    pub position_sum: [u64; 3],
    /// The sum of the voxels' red, green and blue.
    pub color_sum: [u64; 3],
}

impl Scene {
    /// Measures the first frame.
    pub fn facts(&self) -> Facts {
        let instances = self.instances(0);
        let cells = self.flatten(0);
        let Some(bounds) = cells.bounds() else { return Facts::default() };
        let mut facts = Facts { parts: instances.len(), size: bounds.size(), ..Facts::default() };
        for (cell, color) in cells.iter() {
            facts.voxels += 1;
            let open = |face: &Face| cells.get(from_fn(|axis| cell[axis] + face.normal()[axis])) == 0;
            facts.surface += Face::ALL.into_iter().filter(open).count();
            for (axis, coordinate) in cell.into_iter().enumerate() {
                facts.position_sum[axis] += u64::from(coordinate.abs_diff(bounds.min[axis]));
                facts.color_sum[axis] += u64::from(self.colors[usize::from(color)][axis]);
            }
        }
        let placed: usize = instances.iter().map(|instance| instance.model.voxels.len()).sum();
        facts.overlaps = placed - facts.voxels;
        facts
    }
}
