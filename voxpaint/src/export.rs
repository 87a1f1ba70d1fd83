//! Writing a document in whatever format a file's name asks for.

use std::path::Path;

use pipeline::export::{Format, Settings, export_scene};

use crate::document::Document;
use crate::files::{self, FileError};
use crate::flight;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Ship(String),
}

/// A ship is baked for the game. All other formats come from the pipeline's exporters.
pub fn export(document: &Document, path: &Path) -> Result<(), ExportError> {
    if files::extension(path) == "vxpack" {
        return flight::write_ship(document, path).map_err(ExportError::Ship);
    }
    let format = Format::of(path).ok_or_else(|| FileError::UnknownFormat {
        path: path.to_owned(),
        extensions: ".vox, .glb, .obj, .png or .vxpack",
    })?;
    let outputs = export_scene(&document.to_scene(), &Settings::new(format), path)
        .map_err(|cause| FileError::content(path, cause))?;
    for (path, bytes) in &outputs {
        files::write(path, bytes)?;
    }
    Ok(())
}
