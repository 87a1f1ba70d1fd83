//! A model, from a scene or a pack, in any format that has a writer.

use std::borrow::Cow;
use std::path::Path;

use voxcade_pack::{MeshMode, Model, Pack, Rotation};
use voxcade_voxel::Scene;

use super::shaping::Shaping;
use super::{lod, sheet, voxel_frames};
use crate::formats::{BakedModel, ExportError, Files, Format, MeshStyle, PNG};
use crate::import::pack_of_scene;
use crate::manifest::{Front, ModelOrigin};
use crate::picture::View;
use crate::stance;
use crate::takes::Playback;

/// How to export a model.
#[derive(Clone, Debug)]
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
    /// The clips to write, or the moment to show.
    pub playback: Playback,
    /// Makes a PNG a sprite sheet, with this many directions.
    pub sheet: Option<u32>,
    /// Makes a GIF or a WebP go once round the model, in this many frames.
    pub turntable: Option<u32>,
    /// Whether the clips are first baked to [voxel frames](super::voxel_frames).
    pub voxel_frames: bool,
}

impl Settings {
    /// The defaults for `format`.
    pub fn new(format: &'static Format) -> Self {
        Self {
            format,
            mesh: None,
            occlusion: false,
            view: View::thumbnail(512),
            shaping: Shaping::default(),
            playback: Playback::default(),
            sheet: None,
            turntable: None,
            voxel_frames: false,
        }
    }

    /// Whether poses are laid onto the grid, which is how all but a picture holds a single one.
    pub fn resamples(&self) -> bool {
        self.voxel_frames || self.playback.time.is_some() && !self.format.is_picture()
    }
}

/// Exports a scene, as if to the file `out`.
pub fn export_scene(scene: &Scene, settings: &Settings, out: &Path) -> Result<Files, ExportError> {
    let mut settings = settings.clone();
    let mut scene = Cow::Borrowed(scene);
    if let Some(front) = settings.shaping.front.take().filter(|&front| front != Front::default()) {
        stance::turn_scene(scene.to_mut(), front);
    }
    if settings.format.saves_scenes() && settings.shaping.lod.unwrap_or(0) == 0 && !settings.resamples() {
        if let Some(origin) = settings.shaping.origin {
            pin_root(scene.to_mut(), origin)?;
        }
        return Ok(Vec::from_iter(settings.format.write_scene(&scene).map(|bytes| (out.to_owned(), bytes))));
    }
    let pack = if settings.format.is_picture() {
        pack_of_scene(&scene, MeshMode::Greedy, true)?
    } else {
        pack_of_scene(&scene, settings.mesh.unwrap_or_default(), settings.occlusion)?
    };
    export_model(&pack, "", &settings, out)
}

/// Puts the root's pivot where a bake would.
fn pin_root(scene: &mut Scene, origin: ModelOrigin) -> Result<(), ExportError> {
    let mut model = pack_of_scene(scene, MeshMode::Greedy, false)?.model("")?;
    let part_count = model.parts.len();
    stance::anchor(&mut model, origin);
    if model.parts.len() > part_count {
        stance::add_root_node(scene);
    }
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
    if !settings.resamples() {
        return write_levels(pack, &model, settings, out);
    }
    let scene = voxel_frames::of_model(pack, &model, &settings.playback)?;
    let frames_pack = pack_of_scene(&scene, settings.mesh.unwrap_or_default(), settings.occlusion)?;
    let mut frames = frames_pack.model("")?;
    frames.anchored = model.anchored;
    frames.scale = model.scale;
    write_levels(&frames_pack, &frames, &Settings { playback: Playback::default(), ..settings.clone() }, out)
}

fn write_levels(pack: &Pack, model: &Model, settings: &Settings, out: &Path) -> Result<Files, ExportError> {
    let Settings { format, shaping, .. } = *settings;
    let source = BakedModel {
        pack,
        model,
        palette: pack.palette(&model.palette)?,
        mesh_mode: settings.mesh,
        occlusion: settings.occlusion,
        view: settings.view,
        playback: &settings.playback,
        turntable: settings.turntable,
        style: shaping.style,
    };
    let mut files = write_level(settings, &source, shaping.lod.unwrap_or(0), out)?;
    let without_collider = BakedModel { style: MeshStyle { collider: None, ..source.style }, ..source };
    for level in shaping.more_lods.levels() {
        let path = out.with_extension(format!("lod{level}.{}", format.extension()));
        files.extend(write_level(settings, &without_collider, level, &path)?);
    }
    Ok(files)
}

fn write_level(
    settings: &Settings,
    source: &BakedModel,
    level: u32,
    out: &Path,
) -> Result<Files, ExportError> {
    let write = |source: &BakedModel| match settings.sheet {
        Some(directions) if settings.format == &PNG => sheet::write(source, directions.max(1), out),
        _ => settings.format.write_model(source, out),
    };
    if level == 0 {
        return write(source);
    }
    let (pack, model) = lod::coarsen(source, level)?;
    write(&BakedModel { pack: &pack, model: &model, ..*source })
}
