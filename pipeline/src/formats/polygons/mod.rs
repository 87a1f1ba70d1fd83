//! The readers of polygon meshes. Each gives a [`Mesh`], which becomes a scene once a size is chosen.

mod error;
mod loaded;
mod textures;

mod gltf;
mod obj;
mod ply;
mod stl;

pub use error::MeshFault;
pub use loaded::{LoadedMesh, ReadSideFile};
pub use voxcade_voxelize::{MAX_SIZE, Mesh, Settings, Up, size_in_voxels};

use super::{Format, Polygons, ReadError, Reader};

impl Format {
    /// Folders hold meshes that are not meant as sources, such as exports, so all are optional.
    pub(super) const fn polygons(self, reader: Polygons) -> Self {
        let recognizes = match reader {
            Polygons::Gltf => gltf::recognizes,
            Polygons::Obj => obj::recognizes,
            Polygons::Stl => stl::recognizes,
            Polygons::Ply => ply::recognizes,
        };
        Self { extras, ..self.reads(recognizes, Reader::Mesh(reader)).optional() }
    }

    /// Reads a file that is named as this format of meshes.
    pub fn read_mesh(&self, bytes: &[u8], read_side_file: ReadSideFile) -> Result<LoadedMesh, ReadError> {
        let Reader::Mesh(reader) = self.reader_for(bytes)? else {
            return Err(ReadError::Foreign("a polygon".to_owned(), "mesh"));
        };
        if bytes.is_empty() {
            return Err(ReadError::Empty);
        }
        let (format, result) = match reader {
            Polygons::Gltf => ("glTF", gltf::read(bytes, read_side_file)),
            Polygons::Obj => ("OBJ", obj::read(bytes, read_side_file)),
            Polygons::Stl => ("STL", stl::read(bytes)),
            Polygons::Ply => ("PLY", ply::read(bytes, read_side_file)),
        };
        result.map_err(|fault| ReadError::Mesh { format, fault })
    }
}

/// A mesh that was made of voxels here has nothing more than they have.
fn extras(bytes: &[u8]) -> Vec<&'static str> {
    let is_foreign = if gltf::recognizes(bytes) { gltf::is_foreign(bytes) } else { obj::is_foreign(bytes) };
    if is_foreign { vec!["the polygons and textures that the file has now"] } else { Vec::new() }
}
