//! A mesh that has been read, and its way into a scene.

use std::array::from_fn;

use voxcade_voxel::vox::Loaded;
use voxcade_voxelize::{Mesh, Settings, size_in_voxels, voxelize};

use super::error::MeshFault;
use crate::formats::error::ReadError;
use crate::formats::true_color::{Part, Voxels};

/// Gives the bytes of a file that a mesh names, such as a texture. The name is as the mesh writes it.
pub type ReadSideFile<'a> = &'a mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>;

/// What a reader of polygons gives.
#[derive(Debug)]
pub struct LoadedMesh {
    /// It has at least one triangle.
    pub mesh: Mesh,
    /// What was left out.
    pub warnings: Vec<String>,
}

impl LoadedMesh {
    pub(super) fn new(mesh: Mesh, warnings: Vec<String>) -> Result<Self, MeshFault> {
        if mesh.triangle_count() == 0 {
            return Err(voxcade_voxelize::Error::NoFaces.into());
        }
        Ok(Self { mesh, warnings })
    }

    /// The scene of its voxels, which stand on the ground with the origin under their middle.
    pub fn voxelize(&self, settings: Settings) -> Result<Loaded, ReadError> {
        let mut loaded = self.scene(settings).map_err(ReadError::Voxelize)?;
        loaded.warnings.extend_from_slice(&self.warnings);
        Ok(loaded)
    }

    fn scene(&self, settings: Settings) -> Result<Loaded, MeshFault> {
        let voxelized = voxelize(&self.mesh, settings)?;
        let [width, depth, _] =
            size_in_voxels(&self.mesh, settings.size, settings.up.unwrap_or(self.mesh.up));
        let corner = [-(width as i32 / 2), -(depth as i32 / 2), 0];
        let mut parts = Vec::new();
        for source in voxelized {
            let mut voxels = Voxels::default();
            for run in source.runs {
                let start = from_fn(|axis| corner[axis] + i32::from(run.start[axis]));
                voxels.push_row(start, 0, run.length, run.swatch);
            }
            let mut part = Part::shape(source.name, voxels);
            part.pivot = source.pivot.map(|pivot| from_fn(|axis| corner[axis] as f32 + pivot[axis]));
            parts.push(part);
        }
        Ok(Part::group("", parts).into_scene()?)
    }
}
