//! Writing a document in whatever format a file's name asks for.

use std::io::Write;
use std::path::Path;

use pipeline::export::{Format, Settings, export_scene};

use crate::document::Document;
use crate::files::{self, FileError};
use crate::flight::{self, FlightError};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Ship(#[from] FlightError),
}

/// A ship is baked for the game. All other formats come from the pipeline's exporters.
pub fn export(document: &Document, path: &Path) -> Result<(), ExportError> {
    if files::extension(path) == "vxpack" {
        return Ok(flight::write_ship(document, path)?);
    }
    let format = Format::of(path).ok_or_else(|| FileError::UnknownFormat {
        path: path.to_owned(),
        extensions: ".vox, .gox, .qb, .glb, .obj, .png or .vxpack",
    })?;
    let outputs = export_scene(&document.to_scene(), &Settings::new(format), path)
        .map_err(|cause| FileError::content(path, cause))?;
    // A model and its material or texture are replaced together, or not at all.
    let mut staged = Vec::new();
    for (path, bytes) in &outputs {
        staged.push(voxcade_files::stage(path, true, |file| file.write_all(bytes)).map_err(FileError::from)?);
    }
    for file in staged {
        file.commit().map_err(FileError::from)?;
    }
    Ok(())
}
