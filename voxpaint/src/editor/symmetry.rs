//! Mirrors and radial symmetry, which repeat whatever a tool does.

use std::array::from_fn;

use glam::{DAffine3, DMat3, DVec3, IVec3};
use voxcade_voxel::Cell;

use super::budget::OverBudget;
use super::resample::{around, resampled, turn_about};
use super::state::Editor;

/// The steps to turn one voxel by any angle.
pub(super) const TURN_STEPS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Radial {
    pub axis: usize,
    /// How many copies there are around the axis, with the original.
    pub count: u32,
    /// Twice the coordinates of a point on the axis.
    pub twice_centre: Cell,
}

impl Radial {
    pub const MAX_COUNT: u32 = 32;

    pub fn centre(self) -> DVec3 {
        IVec3::from(self.twice_centre).as_dvec3() / 2.0
    }

    /// Without the one that changes nothing.
    fn turns(self) -> impl Iterator<Item = DAffine3> {
        let degrees = move |copy: u32| 360.0 * f64::from(copy) / f64::from(self.count);
        (1..self.count).map(move |copy| around(self.centre(), turn_about(self.axis, degrees(copy))))
    }
}

impl Editor {
    fn twice_canvas_middle(&self) -> Cell {
        self.canvas().map_or([0; 3], |canvas| from_fn(|axis| canvas.min[axis] + canvas.max[axis] + 1))
    }

    /// Turns mirroring across an axis on, through the middle of the canvas, or off.
    pub fn set_mirror(&mut self, axis: usize, is_on: bool) {
        self.mirror[axis] = is_on.then_some(self.twice_canvas_middle()[axis]);
    }

    /// Repeats drawing around the middle of the canvas. One copy is no symmetry.
    pub fn set_radial(&mut self, axis: usize, count: u32) {
        self.radial = (count > 1).then_some(Radial { axis, count, twice_centre: self.twice_canvas_middle() });
    }

    /// Adds the radial copies of some voxels to them.
    pub(super) fn add_radial_copies(&self, voxels: &mut Vec<(Cell, u8)>) -> Result<(), OverBudget> {
        let originals = voxels.len();
        for turn in self.radial.into_iter().flat_map(Radial::turns) {
            self.budget.charge(originals * TURN_STEPS)?;
            for voxel in resampled(&voxels[..originals], turn) {
                self.budget.push(voxels, voxel)?;
            }
        }
        Ok(())
    }

    /// Every way in which a stroke is repeated, starting with the stroke itself.
    pub fn symmetries(&self) -> Vec<DAffine3> {
        let mut all = vec![DAffine3::IDENTITY];
        all.extend(self.radial.into_iter().flat_map(Radial::turns));
        for (axis, twice_plane) in self.mirror.into_iter().enumerate() {
            let Some(twice_plane) = twice_plane else { continue };
            let flip = DMat3::from_diagonal(DVec3::ONE - 2.0 * DVec3::AXES[axis]);
            let mirror = around(DVec3::splat(f64::from(twice_plane) / 2.0), flip);
            all.extend(all.clone().into_iter().map(|symmetry| mirror * symmetry));
        }
        all
    }
}
