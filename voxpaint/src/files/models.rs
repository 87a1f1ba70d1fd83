//! Documents as `.vox` files.

use std::path::Path;

use pipeline::formats::{Content, Format};
use voxcade_voxel::vox;

use super::disk::{read, write};
use super::error::FileError;
use crate::document::Document;

#[derive(Debug, Default)]
pub struct Loaded {
    pub document: Document,
    /// What was odd about the file. Each names it.
    pub warnings: Vec<String>,
}

pub fn open(path: &Path) -> Result<Loaded, FileError> {
    parse(path, &read(path)?)
}

/// Like [`open`], with the file's bytes at hand.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Loaded, FileError> {
    let read = match other_format(path) {
        Some(format) => format.read_scene(bytes).map_err(|cause| FileError::content(path, cause))?,
        None => vox::read(bytes).map_err(|cause| FileError::content(path, cause))?,
    };
    let messages = read.warnings.iter().chain(&read.notes);
    let warnings = messages.map(|warning| format!("{}: {warning}", path.display())).collect();
    Ok(Loaded { document: read.scene.into(), warnings })
}

/// Returns the hash of what it wrote.
pub fn save(document: &Document, path: &Path) -> Result<blake3::Hash, FileError> {
    if other_format(path).is_some() {
        return Err(FileError::UnknownFormat { path: path.to_owned(), extensions: ".vox" });
    }
    let bytes = vox::write(&document.to_scene());
    write(path, &bytes)?;
    Ok(blake3::hash(&bytes))
}

/// The format of a model that the pipeline reads and that is not ours. Any other name is taken for `.vox`.
fn other_format(path: &Path) -> Option<&'static Format> {
    let format = Format::of_source(path.extension()?.to_str()?)?;
    (format.holds(Content::Model) && format.extension() != "vox").then_some(format)
}
