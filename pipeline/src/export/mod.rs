//! What is in a scene or a pack, as files for other programs. The writers of models are rows of the
//! table in [`formats`](crate::formats).

mod atlas;
mod sound;
mod sprite;

use std::path::Path;

pub use atlas::{Sheets, export_atlas};
pub use sound::{SoundFile, export_compressed_sound, export_sound, export_sound_file};
pub use sprite::{export_frames, export_sheet, export_sprite};
use voxcade_pack::{MeshMode, Pack};
use voxcade_voxel::Scene;

use crate::formats::{BakedModel, Content};
pub use crate::formats::{ExportError, Files, Format, encode_png};
use crate::import::pack_of_scene;
use crate::picture::View;

/// How to export a model.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// One of [`Format::exports`].
    pub format: &'static Format,
    /// The mesh mode; by default, the one that the model was baked in.
    pub mesh: Option<MeshMode>,
    /// Whether ambient occlusion is baked into the colours.
    pub occlusion: bool,
    /// How a picture sees it.
    pub view: View,
}

impl Settings {
    /// The defaults for `format`.
    pub fn new(format: &'static Format) -> Self {
        Self { format, mesh: None, occlusion: false, view: View::thumbnail(512) }
    }
}

/// Exports a scene, as if to the file `out`.
pub fn export_scene(scene: &Scene, settings: &Settings, out: &Path) -> Result<Files, ExportError> {
    if let Some(bytes) = settings.format.write_scene(scene) {
        return Ok(vec![(out.to_owned(), bytes)]);
    }
    let pack = if settings.format.holds(Content::Picture) {
        pack_of_scene(scene, MeshMode::Greedy, true)?
    } else {
        pack_of_scene(scene, settings.mesh.unwrap_or_default(), settings.occlusion)?
    };
    export_model(&pack, "", settings, out)
}

/// Exports the model `name` of a pack, as if to the file `out`.
pub fn export_model(pack: &Pack, name: &str, settings: &Settings, out: &Path) -> Result<Files, ExportError> {
    let model = pack.model(name)?;
    let source = BakedModel {
        pack,
        model: &model,
        palette: pack.palette(&model.palette)?,
        mesh_mode: settings.mesh,
        occlusion: settings.occlusion,
        view: settings.view,
    };
    settings.format.write_model(&source, out)
}
