//! Documents as `.vox` files, and as those of other editors.

use std::path::Path;

use pipeline::formats::polygons::Settings;
use pipeline::formats::{Content, Format, VOX};
use voxcade_voxel::vox;

use super::disk::{extension, read, write};
use super::error::FileError;
use super::meshes::{MeshFile, is_mesh};
use crate::document::Document;

#[derive(Debug, Default)]
pub struct Loaded {
    pub document: Document,
    /// What was odd about the file. Each names it.
    pub warnings: Vec<String>,
}

impl Loaded {
    /// What a reader has made of the file at `path`.
    pub fn new(path: &Path, read: vox::Loaded) -> Self {
        let messages = read.warnings.iter().chain(&read.notes);
        let warnings = messages.map(|warning| format!("{}: {warning}", path.display())).collect();
        Self { document: read.scene.into(), warnings }
    }
}

/// A mesh gets the usual settings, since nobody is asked.
pub fn open(path: &Path) -> Result<Loaded, FileError> {
    let Some(mesh) = MeshFile::read(path)? else { return parse(path, &read(path)?) };
    let settings = Settings::default();
    let mut read = mesh.voxelize(settings)?;
    read.notes.push(format!(
        "it became a shell of {} voxels along its longest side; `voxbake export --voxelize N` gives others",
        settings.size
    ));
    Ok(Loaded::new(path, read))
}

/// Reads a file of voxels whose bytes are at hand.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
    let read = format_of(path).read_scene(bytes).map_err(|cause| FileError::content(path, cause))?;
    Ok(Loaded::new(path, read))
}

/// Whether the format that a file is named as is written, and not only read.
pub fn can_save(path: &Path) -> bool {
    !is_mesh(path) && format_of(path).saves_scenes()
}

/// Returns the hash of what it wrote.
pub fn save(document: &Document, path: &Path) -> Result<blake3::Hash, FileError> {
    let Some(bytes) = format_of(path).write_scene(&document.to_scene()) else {
        return Err(FileError::UnknownFormat { path: path.to_owned(), extensions: ".vox, .gox or .qb" });
    };
    write(path, &bytes)?;
    Ok(blake3::hash(&bytes))
}

/// What writing a model to `path` would lose, of the document and of the file that is there now.
pub fn losses(document: &Document, path: &Path) -> Vec<String> {
    let Some(format) = Format::of(path) else { return Vec::new() };
    let mut losses = Vec::new();
    if format.saves_scenes() && format != &VOX {
        losses.extend(format.losses(&document.to_scene()).into_iter().map(str::to_owned));
    }
    if let Ok(old) = read(path) {
        match format.disguised(&old).filter(|_| format.saves_scenes()) {
            Some(actual) => losses.push(format!("the file's {} format, for {}'s", actual.name, format.name)),
            None => losses.extend(format.extras(&old).into_iter().map(str::to_owned)),
        }
    }
    losses
}

/// A name that is no other model's is taken for `.vox`.
fn format_of(path: &Path) -> &'static Format {
    Format::of_source(&extension(path)).filter(|format| format.holds(Content::Model)).unwrap_or(&VOX)
}
