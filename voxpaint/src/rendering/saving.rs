//! Traced pictures and turntables, as files.

use std::io::Write;
use std::path::Path;

use image::RgbaImage;
use pipeline::Animation;
use pipeline::formats::{encode_gif, encode_png, encode_webp};
use voxcade_files::Staged;
use voxcade_trace::{Render, Scene, TooLarge};

use super::figure::Figure;
use super::setup::Setup;
use crate::editor::Progress;
use crate::files::{self, FileError};

/// The samples between two reports of progress.
const BATCH: u32 = 8;
/// A turntable's width over that of the model.
const TURNTABLE_MARGIN: f32 = 1.1;

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("This cannot be rendered: {0}.")]
    TooLarge(#[from] TooLarge),
    #[error("The render was cancelled.")]
    Cancelled,
}

/// A PNG that lies ready beside `path`.
pub fn picture(
    figure: &Figure,
    setup: &Setup,
    path: &Path,
    progress: &Progress,
) -> Result<Staged, RenderError> {
    let (scene, floor) = figure.with_model(|model, floor| Scene::new(model).map(|scene| (scene, floor)))?;
    let picture = trace(&scene, floor, setup, progress, |share| share)?;
    stage(path, &encode_png(setup.size, picture.as_chunks().0))
}

/// Once round the whole figure, from the setup's angle. It is a GIF if `path` says so, and else a WebP.
pub fn turntable(
    figure: &Figure,
    setup: &Setup,
    frames: u32,
    path: &Path,
    progress: &Progress,
) -> Result<Staged, RenderError> {
    let is_gif = files::extension(path) == "gif";
    let mut setup = *setup;
    setup.tracing.focus = None;
    if is_gif && setup.tracing.ground {
        setup.background.get_or_insert(setup.tracing.preset.backdrop());
    }
    let (scene, floor) = figure.with_model(|model, floor| {
        setup.camera = setup.camera.fitted(model.corners(), setup.size[0] as f32 / setup.size[1] as f32);
        Scene::new(model).map(|scene| (scene, floor))
    })?;
    setup.camera.height *= TURNTABLE_MARGIN;
    let first_yaw = setup.camera.yaw;
    let mut animation = Animation { pictures: Vec::new(), looping: true };
    for frame in 0..frames {
        setup.camera.yaw = first_yaw + 360.0 * frame as f32 / frames as f32;
        let picture = trace(&scene, floor, &setup, progress, |share| (frame as f32 + share) / frames as f32)?;
        animation.pictures.push((picture, Animation::turntable_delay(frames, None)));
    }
    progress.report("writing", 1.0);
    stage(path, &if is_gif { encode_gif(&animation.pictures, true) } else { encode_webp(&animation) })
}

/// `of_all` turns a share of this picture into one of all the work.
fn trace(
    scene: &Scene,
    floor: f32,
    setup: &Setup,
    progress: &Progress,
    of_all: impl Fn(f32) -> f32,
) -> Result<RgbaImage, RenderError> {
    let samples = setup.tracing.samples;
    let mut render = Render::new(scene, &setup.shot(scene, floor));
    while render.samples() < samples {
        progress.report("tracing", of_all(render.samples() as f32 / samples as f32));
        let batch = BATCH.min(samples - render.samples());
        render =
            render.add_samples_unless(batch, &|| progress.is_cancelled()).ok_or(RenderError::Cancelled)?;
    }
    let pixels = render.develop(&setup.finish());
    let [width, height] = setup.size;
    Ok(RgbaImage::from_fn(width, height, |x, y| pixels[(y * width + x) as usize].into()))
}

fn stage(path: &Path, bytes: &[u8]) -> Result<Staged, RenderError> {
    Ok(voxcade_files::stage(path, true, |file| file.write_all(bytes)).map_err(FileError::from)?)
}
