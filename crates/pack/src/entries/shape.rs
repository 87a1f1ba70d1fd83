//! Shapes and palettes.

use bytemuck::cast_slice;
use voxcade_voxel::{MAX_SIDE, MeshMode, MeshView, Palette, Run};

use super::arrays::{self, Arrays};
use super::decode::decode_entry;
use super::malformed::Malformed;
use crate::{Blob, Error, Kind, Pack};

const HAS_OCCLUSION: u32 = 1;

/// One grid of voxels and its mesh, Y up. Models that look alike share it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shape<'a> {
    /// Cells along each axis: the smallest box around the voxels.
    pub size: [usize; 3],
    /// The voxels.
    pub runs: &'a [Run],
    /// Their surface.
    pub mesh: MeshView<'a>,
}

impl<'a> Shape<'a> {
    /// A shape to be written.
    pub fn new(size: [usize; 3], runs: &'a [Run], mesh: MeshView<'a>) -> Self {
        Self { size, runs, mesh }
    }

    /// How many voxels it has.
    pub fn voxel_count(&self) -> usize {
        self.runs.iter().map(|run| usize::from(run.extra) + 1).sum()
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        let mesh = self.mesh;
        let [x, y, z] = self.size.map(|side| side as u32);
        let flags = if mesh.occlusion { HAS_OCCLUSION } else { 0 };
        arrays::encode(
            &[x, y, z, mesh.mode as u32, flags, mesh.texture_size[0], mesh.texture_size[1]],
            &[
                cast_slice(self.runs),
                cast_slice(mesh.quads),
                cast_slice(mesh.vertices),
                cast_slice(mesh.indices),
                cast_slice(mesh.patches),
                cast_slice(mesh.texels),
            ],
        )
    }

    fn from_entry(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let arrays = Arrays::decode(bytes)?;
        let [x, y, z, mode, flags, width, height] = arrays.fields()?;
        let mut mesh = MeshView::default();
        mesh.mode = *MeshMode::ALL.get(mode as usize).ok_or(Malformed::MeshMode)?;
        mesh.occlusion = flags & HAS_OCCLUSION != 0;
        mesh.texture_size = [width, height];
        mesh.quads = arrays.get(1)?;
        mesh.vertices = arrays.get(2)?;
        mesh.indices = arrays.get(3)?;
        mesh.patches = arrays.get(4)?;
        mesh.texels = arrays.get(5)?;
        let size = [x, y, z].map(|side| side as usize);
        let is_valid = size.iter().all(|side| (1..=MAX_SIDE).contains(side))
            && mesh.indices.len() % 3 == 0
            && mesh.indices.iter().all(|&index| (index as usize) < mesh.vertices.len())
            && mesh.texels.len() as u64 == u64::from(width) * u64::from(height)
            && match mesh.mode {
                MeshMode::Textured => {
                    mesh.patches.len() == mesh.quads.len()
                        && mesh.vertices.is_empty()
                        && !mesh.texels.is_empty()
                }
                _ => mesh.patches.is_empty(),
            };
        if is_valid { Ok(Self { size, runs: arrays.get(0)?, mesh }) } else { Err(Malformed::Mesh) }
    }
}

impl From<&Palette> for Blob {
    fn from(palette: &Palette) -> Self {
        arrays::encode(&[], &[bytemuck::bytes_of(palette)])
    }
}

impl Pack {
    /// The shape that a [`PartKey`](crate::PartKey) names.
    pub fn shape(&self, name: &str) -> Result<Shape<'_>, Error> {
        decode_entry(self, Kind::Shape, name, Shape::from_entry)
    }

    /// The palette that a [`Model`](crate::Model) names.
    pub fn palette(&self, name: &str) -> Result<&Palette, Error> {
        decode_entry(self, Kind::Palette, name, |bytes| {
            let arrays = Arrays::decode(bytes)?;
            arrays.get(0)?.first().ok_or(Malformed::Palette)
        })
    }
}
