//! Voxels in true colour.

use glam::IVec3;
use voxcade_voxel::Swatch;

/// Voxels of one swatch in a row along X.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first of them.
    pub start: [u16; 3],
    /// At least 1.
    pub length: u16,
    /// Their colour and material.
    pub swatch: Swatch,
}

impl Run {
    pub(crate) fn new(start: IVec3, length: i32, swatch: Swatch) -> Self {
        Self { start: start.as_u16vec3().to_array(), length: length as u16, swatch }
    }

    /// The cell of each voxel.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 3]> + use<> {
        let [x, y, z] = self.start.map(i32::from);
        (x..x + i32::from(self.length)).map(move |x| [x, y, z])
    }
}

/// Adds a run, as more of the last one if it can be.
pub fn push(runs: &mut Vec<Run>, run: Run) {
    if let Some(last) = runs.last_mut()
        && last.swatch == run.swatch
        && [last.start[0] + last.length, last.start[1], last.start[2]] == run.start
    {
        last.length += run.length;
    } else {
        runs.push(run);
    }
}
