//! Everything that the painter reads and writes. Errors are sentences that name the file.

mod origin;
pub mod palettes;
pub mod pictures;
pub mod recovery;
pub mod settings;

use std::path::Path;
use std::time::SystemTime;

pub use origin::Origin;
use pipeline::export::{Format, Settings, export_scene};
use voxcade_voxel::vox;

use crate::Document;

fn about(path: &Path, what: impl std::fmt::Display) -> String {
    format!("{}: {what}", path.display())
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, String> {
    voxcade_files::read(path).map_err(|error| error.to_string())
}

/// Reads text as people save it.
pub fn read_text(path: &Path) -> Result<String, String> {
    read(path).map(|bytes| voxcade_files::decode_text(&bytes))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    voxcade_files::write(path, bytes).map_err(|error| error.to_string())
}

/// A file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Opens a `.vox` file. Also returns what was odd about it.
pub fn open(path: &Path) -> Result<(Document, Vec<String>), String> {
    parse(path, &read(path)?)
}

/// Like [`open`], with the file's bytes at hand.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<(Document, Vec<String>), String> {
    let loaded = vox::read(bytes).map_err(|error| about(path, error))?;
    Ok((loaded.scene.into(), loaded.warnings.iter().map(|warning| about(path, warning)).collect()))
}

/// Saves a `.vox` file, whole or not at all, and returns the hash of what it wrote.
pub fn save(document: &Document, path: &Path) -> Result<blake3::Hash, String> {
    let bytes = vox::write(&document.to_scene());
    write(path, &bytes)?;
    Ok(blake3::hash(&bytes))
}

/// When a file was last written.
pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Writes the format that the file's extension names, through the pipeline's exporters.
pub fn export(document: &Document, path: &Path) -> Result<(), String> {
    if extension(path) == "vxpack" {
        return crate::flight::write_ship(document, path);
    }
    let format = Format::of(path)
        .ok_or_else(|| about(path, "the name must end in .vox, .glb, .obj, .png or .vxpack"))?;
    let files = export_scene(&document.to_scene(), &Settings::new(format), path)
        .map_err(|error| about(path, error))?;
    files.iter().try_for_each(|(path, bytes)| write(path, bytes))
}
