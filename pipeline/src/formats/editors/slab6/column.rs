//! `.kvx` and `.kv6` store only the voxels that can be seen. Their open faces tell where the inside is.

use voxcade_voxel::Swatch;

use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::lattice::Lattice;

pub const OPEN_ABOVE: u8 = 0x10;
pub const OPEN_BELOW: u8 = 0x20;

pub struct SurfaceVoxel {
    /// From the top.
    pub z: u32,
    pub swatch: Swatch,
    pub open_faces: u8,
}

/// Fills the column numbered `column`, of a box `height` high. The inside gets the colour above it.
pub fn fill_column(lattice: &mut Lattice, column: u64, height: u32, surface: &[SurfaceVoxel]) -> Result<()> {
    let is_in_order = surface.is_sorted_by(|above, below| above.z < below.z);
    if !is_in_order || surface.last().is_some_and(|lowest| lowest.z >= height) {
        return Err(ModelFault::Damaged("the voxels of a column are out of order, or below its box"));
    }
    let start = column * u64::from(height);
    for stretch in surface
        .chunk_by(|above, below| above.open_faces & OPEN_BELOW == 0 && below.open_faces & OPEN_ABOVE == 0)
    {
        // Some writers set no faces at all, and then nothing is known to be inside.
        let is_solid = stretch[0].open_faces & OPEN_ABOVE != 0
            && stretch[stretch.len() - 1].open_faces & OPEN_BELOW != 0;
        for (index, voxel) in stretch.iter().enumerate() {
            let length = match stretch.get(index + 1) {
                Some(below) if is_solid => below.z - voxel.z,
                _ => 1,
            };
            lattice.skip_to(start + u64::from(voxel.z))?;
            lattice.fill(length.into(), Some(voxel.swatch))?;
        }
    }
    Ok(())
}
