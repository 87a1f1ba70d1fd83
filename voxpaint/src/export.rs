//! Writing a document in whatever format a file's name asks for.

use std::io::Write;
use std::path::Path;

use pipeline::export::{Format, Settings, export_scene};
use pipeline::formats::GLB;
use voxcade_files::Staged;

use crate::document::Document;
use crate::editor::Progress;
use crate::files::{self, FileError};
use crate::flight::{self, FlightError};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Ship(#[from] FlightError),
}

/// Files that lie ready beside their places. A model and its textures are replaced together, or not at all.
pub struct Prepared(Vec<Staged>);

impl Prepared {
    pub fn commit(self) -> Result<(), FileError> {
        Ok(self.0.into_iter().try_for_each(Staged::commit)?)
    }
}

/// With the usual settings.
pub fn export(document: &Document, path: &Path) -> Result<(), ExportError> {
    Ok(prepare(document, path, Settings::new(&GLB), &Progress::default())?.commit()?)
}

/// A ship is baked for the game. All other formats come from the pipeline's exporters. The file's name
/// decides the format, whatever `settings` say.
pub fn prepare(
    document: &Document,
    path: &Path,
    settings: Settings,
    progress: &Progress,
) -> Result<Prepared, ExportError> {
    let outputs = if files::extension(path) == "vxpack" {
        progress.report("baking", 0.1);
        vec![(path.to_owned(), flight::bake_ship(document, path, None)?)]
    } else {
        let format = Format::of(path).ok_or_else(|| FileError::UnknownFormat {
            path: path.to_owned(),
            extensions: ".vox, .gox, .qb, .glb, .obj, .png, .gif, .webp or .vxpack",
        })?;
        progress.report("gathering the voxels", 0.0);
        let scene = document.to_scene();
        progress.report("converting", 0.3);
        export_scene(&scene, &Settings { format, ..settings }, path)
            .map_err(|cause| FileError::content(path, cause))?
    };
    progress.report("writing", 0.9);
    let mut staged = Vec::new();
    for (path, bytes) in outputs.iter().take_while(|_| !progress.is_cancelled()) {
        staged.push(voxcade_files::stage(path, true, |file| file.write_all(bytes)).map_err(FileError::from)?);
    }
    Ok(Prepared(staged))
}
