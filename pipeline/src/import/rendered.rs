//! Sprites that are rendered from a model.

use image::RgbaImage;
use rayon::prelude::*;
use voxcade_pack::{Model, Pack, SpriteClip};

use super::error::Cause;
use super::sprite::{Sprites, milliseconds};
use crate::formats::{Frame, MAX_PIXELS};
use crate::imported::Imported;
use crate::manifest::{Render, Rule};
use crate::picture::{RenderError, View, render_model};

/// Each picture holds its triangles, so those of a heavier model are drawn one at a time.
const MAX_PARALLEL_TRIANGLES: u64 = 1 << 21;

/// Adds the sprites that `rule` asks for of the one model in `pack`.
pub fn add_sprites(pack: &Pack, rule: &Rule, imported: Imported) -> Result<Imported, Cause> {
    let model = pack.model("")?;
    let fps = model.clips.first().map_or(rule.fps, |clip| clip.fps);
    let is_heavy = imported.triangles > MAX_PARALLEL_TRIANGLES;
    let mut sprites = Sprites::new(imported, rule);
    for render in &rule.render {
        let frames = if render.animate { model.frames } else { 1 };
        let count = render.directions * frames;
        if u64::from(render.size).pow(2) * u64::from(count) > MAX_PIXELS {
            return Err(Cause::RenderedTooLarge { name: render.name.to_string(), limit: MAX_PIXELS });
        }
        let draw = |index| picture(pack, &model, render, frames, index);
        let pictures: Vec<RgbaImage> = if is_heavy {
            (0..count).map(draw).collect::<Result<_, _>>()?
        } else {
            (0..count).into_par_iter().map(draw).collect::<Result<_, _>>()?
        };
        let timed = |image: RgbaImage| Frame { milliseconds: Some(milliseconds(fps)), ..image.into() };
        let clips = (0..render.directions).map(|direction| clip(direction, frames)).collect();
        sprites.add(&format!("/{}", render.name), pictures.into_iter().map(timed), clips)?;
    }
    Ok(sprites.finish())
}

/// Each direction has `frames` pictures in turn.
fn picture(
    pack: &Pack,
    model: &Model,
    render: &Render,
    frames: u32,
    index: u32,
) -> Result<RgbaImage, RenderError> {
    let direction = index / frames;
    let view = View {
        size: render.size,
        yaw: render.yaw + 360.0 * direction as f32 / render.directions as f32,
        pitch: render.pitch,
        frame: index % frames,
        smooth: render.smooth,
        steady: render.directions > 1 || frames > 1,
    };
    render_model(pack, model, &view)
}

fn clip(direction: u32, frames: u32) -> SpriteClip {
    let mut clip = SpriteClip::default();
    clip.name = direction.to_string();
    clip.frames = (direction * frames..(direction + 1) * frames).collect();
    clip.looping = true;
    clip
}
