//! Everything that the painter reads and writes. Errors are sentences that name the file.

pub mod palettes;
pub mod pictures;
pub mod recovery;
pub mod settings;

use std::path::Path;

use pipeline::export::{Format, Settings, export_scene};
use voxcade_voxel::vox;

use crate::Document;

fn about(path: &Path, what: impl std::fmt::Display) -> String {
    format!("{}: {what}", path.display())
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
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
    let loaded = vox::read(&read(path)?).map_err(|error| about(path, error))?;
    Ok((loaded.scene.into(), loaded.warnings.iter().map(|warning| about(path, warning)).collect()))
}

/// Saves a `.vox` file, whole or not at all.
pub fn save(document: &Document, path: &Path) -> Result<(), String> {
    write(path, &vox::write(&document.to_scene()))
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
