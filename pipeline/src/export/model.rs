//! A model, from a scene or a pack, in any format that has a writer.

use std::borrow::Cow;
use std::path::Path;

use voxcade_pack::{MeshMode, Pack, Rotation};
use voxcade_voxel::Scene;

use super::lod;
use super::shaping::Shaping;
use crate::formats::{BakedModel, Content, ExportError, Files, Format, MeshStyle};
use crate::import::pack_of_scene;
use crate::manifest::{Front, ModelOrigin};
use crate::picture::View;
use crate::stance;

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
    /// Its scale, origin and so on.
    pub shaping: Shaping,
}

impl Settings {
    /// The defaults for `format`.
    pub fn new(format: &'static Format) -> Self {
        Self { format, mesh: None, occlusion: false, view: View::thumbnail(512), shaping: Shaping::default() }
    }
}

/// Exports a scene, as if to the file `out`.
pub fn export_scene(scene: &Scene, settings: &Settings, out: &Path) -> Result<Files, ExportError> {
    let mut settings = *settings;
    let mut scene = Cow::Borrowed(scene);
    if let Some(front) = settings.shaping.front.take().filter(|&front| front != Front::default()) {
        stance::turn_scene(scene.to_mut(), front);
    }
    if settings.format.saves_scenes() && settings.shaping.lod.unwrap_or(0) == 0 {
        if let Some(origin) = settings.shaping.origin {
            pin_root(scene.to_mut(), origin)?;
        }
        return Ok(Vec::from_iter(settings.format.write_scene(&scene).map(|bytes| (out.to_owned(), bytes))));
    }
    let pack = if settings.format.holds(Content::Picture) {
        pack_of_scene(&scene, MeshMode::Greedy, true)?
    } else {
        pack_of_scene(&scene, settings.mesh.unwrap_or_default(), settings.occlusion)?
    };
    export_model(&pack, "", &settings, out)
}

/// Puts the root's pivot where a bake would.
fn pin_root(scene: &mut Scene, origin: ModelOrigin) -> Result<(), ExportError> {
    let mut model = pack_of_scene(scene, MeshMode::Greedy, false)?.model("")?;
    stance::anchor(&mut model, origin);
    scene.root.set_pivot(Some(Rotation::Z_UP_TO_Y_UP.inverse().apply(model.parts[0].pivot)));
    Ok(())
}

/// Exports the model `name` of a pack, as if to the file `out`. Level 1 goes beside it as `NAME.lod1.glb`.
pub fn export_model(pack: &Pack, name: &str, settings: &Settings, out: &Path) -> Result<Files, ExportError> {
    let shaping = settings.shaping;
    let mut model = pack.model(name)?;
    if let Some(front) = shaping.front {
        stance::turn_model(&mut model, front);
    }
    if let Some(origin) = shaping.origin {
        stance::anchor(&mut model, origin);
    }
    model.scale = shaping.scale.or(model.scale);
    let format = settings.format;
    let source = BakedModel {
        pack,
        model: &model,
        palette: pack.palette(&model.palette)?,
        mesh_mode: settings.mesh,
        occlusion: settings.occlusion,
        view: settings.view,
        style: shaping.style,
    };
    let mut files = write_level(format, &source, shaping.lod.unwrap_or(0), out)?;
    let without_collider = BakedModel { style: MeshStyle { collider: None, ..source.style }, ..source };
    for level in shaping.more_lods.levels() {
        let path = out.with_extension(format!("lod{level}.{}", format.extension()));
        files.extend(write_level(format, &without_collider, level, &path)?);
    }
    Ok(files)
}

fn write_level(format: &Format, source: &BakedModel, level: u32, out: &Path) -> Result<Files, ExportError> {
    if level == 0 {
        return format.write_model(source, out);
    }
    let (pack, model) = lod::coarsen(source, level)?;
    format.write_model(&BakedModel { pack: &pack, model: &model, ..*source }, out)
}
