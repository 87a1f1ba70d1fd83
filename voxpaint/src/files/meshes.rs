//! Polygon meshes, which become documents once a size is chosen.

use std::path::{Path, PathBuf};

use pipeline::SideFiles;
use pipeline::formats::polygons::{LoadedMesh, Mesh, Settings};
use pipeline::formats::{Content, Format};
use voxcade_voxel::vox;

use super::disk::read;
use super::error::FileError;
use super::origin::Origin;

/// A mesh that has been read, with its materials and textures.
pub struct MeshFile {
    path: PathBuf,
    hash: blake3::Hash,
    loaded: LoadedMesh,
}

/// Whether a file is named as a mesh.
pub fn is_mesh(path: &Path) -> bool {
    format_of(path).is_some()
}

fn format_of(path: &Path) -> Option<&'static Format> {
    Format::of_file(path).filter(|format| format.holds(Content::Mesh))
}

impl MeshFile {
    /// None if the file is not named as a mesh.
    pub fn read(path: &Path) -> Result<Option<Self>, FileError> {
        let Some(format) = format_of(path) else { return Ok(None) };
        let bytes = read(path)?;
        let loaded = format.read_mesh(&bytes, &mut |name| SideFiles::of(path).read(name));
        let loaded = loaded.map_err(|cause| FileError::content(path, cause))?;
        Ok(Some(Self { path: path.to_owned(), hash: blake3::hash(&bytes), loaded }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn origin(&self) -> Origin {
        Origin { path: self.path.clone(), hash: Some(self.hash) }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.loaded.mesh
    }

    pub fn voxelize(&self, settings: Settings) -> Result<vox::Loaded, FileError> {
        self.loaded.voxelize(settings).map_err(|cause| FileError::content(&self.path, cause))
    }
}
