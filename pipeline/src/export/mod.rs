//! Exporters: a model or the atlas of a pack in, the files of another format out. One file a format.

mod atlas;
mod glb;
mod obj;
mod png;
mod vox;

use std::path::{Path, PathBuf};

pub use atlas::export_atlas;
pub use png::{encode_png, export_sprite};
use voxcade_pack::{Error, MeshMode, Model, Pack, Palette, Triangles};
use voxcade_voxel::{Grid, Mesher, Scene};

use crate::{View, pack_of_scene, render_model};

/// The files that an export makes, each with its bytes.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// What a model can be exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Binary glTF, with the hierarchy and animation.
    Glb,
    /// Wavefront OBJ with a material file: the first frame, with every part in place.
    Obj,
    /// MagicaVoxel.
    Vox,
    /// A picture.
    Png,
}

impl Format {
    /// Every format, with its extension.
    pub const ALL: [(Self, &str); 4] =
        [(Self::Glb, "glb"), (Self::Obj, "obj"), (Self::Vox, "vox"), (Self::Png, "png")];

    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|(_, extension)| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)))
            .map(|found| found.0)
    }
}

/// How to export a model.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The format.
    pub format: Format,
    /// The mesh mode; by default, the one that the model was baked in.
    pub mesh: Option<MeshMode>,
    /// Whether ambient occlusion is baked into the colours.
    pub occlusion: bool,
    /// How a picture sees it.
    pub view: View,
}

impl Settings {
    /// The defaults for `format`.
    pub fn new(format: Format) -> Self {
        Self { format, mesh: None, occlusion: false, view: View::thumbnail(512) }
    }
}

/// Exports a scene, as if to the file `out`.
pub fn export_scene(scene: &Scene, settings: &Settings, out: &Path) -> Result<Files, Error> {
    match settings.format {
        Format::Vox => Ok(vec![(out.to_owned(), voxcade_voxel::vox::write(scene))]),
        Format::Png => export_model(&pack_of_scene(scene, MeshMode::Greedy, true)?, "", settings, out),
        _ => export_model(
            &pack_of_scene(scene, settings.mesh.unwrap_or_default(), settings.occlusion)?,
            "",
            settings,
            out,
        ),
    }
}

/// Exports the model `name` of a pack, as if to the file `out`.
pub fn export_model(pack: &Pack, name: &str, settings: &Settings, out: &Path) -> Result<Files, Error> {
    let model = pack.model(name)?;
    let source = Source { pack, palette: pack.palette(&model.palette)?, model: &model, settings };
    let bytes = match settings.format {
        Format::Obj => return obj::export(&source, out),
        Format::Glb => glb::export(&source)?,
        Format::Vox => vox::export(&source)?,
        Format::Png => {
            let picture = render_model(pack, &model, &settings.view)?;
            encode_png(picture.dimensions().into(), picture.as_chunks().0)
        }
    };
    Ok(vec![(out.to_owned(), bytes)])
}

struct Source<'a> {
    pack: &'a Pack,
    model: &'a Model,
    palette: &'a Palette,
    settings: &'a Settings,
}

/// A mesh as exporters need it.
struct Surface {
    triangles: Triangles,
    /// The texture as a PNG file.
    texture: Option<Vec<u8>>,
}

impl From<voxcade_pack::MeshView<'_>> for Surface {
    fn from(mesh: voxcade_pack::MeshView) -> Self {
        let texture = (mesh.mode == MeshMode::Textured).then(|| encode_png(mesh.texture_size, mesh.texels));
        Self { triangles: mesh.triangles(), texture }
    }
}

impl Source<'_> {
    /// A shape's baked mesh if that is what the settings ask for, else a new one from its voxels.
    fn surface(&self, name: &str) -> Result<Surface, Error> {
        let shape = self.pack.shape(name)?;
        let mode = self.settings.mesh.unwrap_or(shape.mesh.mode);
        if (mode, self.settings.occlusion) == (shape.mesh.mode, shape.mesh.occlusion) {
            return Ok(shape.mesh.into());
        }
        let mut mesher = Mesher::default();
        mesher.load_grid(&Grid::from_runs(shape.size, shape.runs), self.palette);
        Ok(mesher.mesh(mode, self.settings.occlusion).view().into())
    }
}
