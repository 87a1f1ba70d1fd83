//! Sprites that are rendered from a model.

use voxcade_pack::{Model, ModelPose, Pack, SpriteClip};

use super::error::Cause;
use super::sprite::{Sprites, milliseconds};
use crate::formats::{Frame, MAX_PIXELS};
use crate::imported::Imported;
use crate::manifest::{Render, Rule};
use crate::picture::{Camera, Film, View, Window, render_model};
use crate::takes::Playback;

/// A sprite's frames and clips.
type Rendered = (Vec<Frame>, Vec<SpriteClip>);

/// Adds the sprites that `rule` asks for of the one model in `pack`.
pub fn add_sprites(pack: &Pack, rule: &Rule, mut imported: Imported) -> Result<Imported, Cause> {
    let model = pack.model("")?;
    let triangles = imported.triangles as usize;
    let playbacks: Vec<_> =
        rule.render.iter().map(|render| playback(&model, render, &mut imported.warnings)).collect();
    let mut sprites = Sprites::new(imported, rule);
    for (render, playback) in rule.render.iter().zip(playbacks) {
        let (frames, clips) = match playback {
            Some(playback) => of_clips(pack, &model, render, &playback)?,
            None => of_frames(pack, &model, triangles, render, rule)?,
        };
        sprites.add(&format!("/{}", render.name), frames, clips)?;
    }
    Ok(sprites.finish())
}

/// None where the sprite shows the model's frames, and not its clips.
fn playback(model: &Model, render: &Render, warnings: &mut Vec<String>) -> Option<Playback> {
    let mut playback = Playback { clips: Vec::new(), time: render.time, fps: Some(render.fps) };
    for name in &render.clips {
        let alone = Playback { clips: vec![name.to_string()], ..Playback::default() };
        match alone.names(model) {
            Ok(_) => playback.clips.extend(alone.clips),
            Err(error) => {
                warnings.push(format!("a clip was left out of the sprite `{}`: {error}", render.name))
            }
        }
    }
    let plays_all = render.time.is_some() || render.animate && !model.rig_clips.is_empty();
    (!playback.clips.is_empty() || render.clips.is_empty() && plays_all).then_some(playback)
}

fn view(render: &Render) -> View {
    View { yaw: render.yaw, pitch: render.pitch, smooth: render.smooth, ..View::thumbnail(render.size) }
}

fn of_clips(pack: &Pack, model: &Model, render: &Render, playback: &Playback) -> Result<Rendered, Cause> {
    let takes = playback.takes(model, render.fps)?;
    let film = Film::shoot(pack, model, &takes, &view(render), render.directions)?;
    let mut frames = Vec::new();
    let mut clips = Vec::new();
    for strip in film.strips {
        clips.push(strip.clip(frames.len() as u32));
        for (image, milliseconds) in strip.pictures {
            frames.push(Frame { milliseconds: Some(milliseconds), pivot: Some(film.pivot), ..image.into() });
        }
    }
    Ok((frames, clips))
}

/// Each direction has the model's frames in turn.
fn of_frames(
    pack: &Pack,
    model: &Model,
    triangles: usize,
    render: &Render,
    rule: &Rule,
) -> Result<Rendered, Cause> {
    let frames = if render.animate { model.frames } else { 1 };
    let count = render.directions * frames;
    if u64::from(render.size).pow(2) * u64::from(count) > MAX_PIXELS {
        return Err(Cause::RenderedTooLarge { name: render.name.to_string(), limit: MAX_PIXELS });
    }
    let view = view(render);
    let pictures = if count == 1 {
        vec![render_model(pack, model, &view)?]
    } else {
        let window = Window::around_frames(pack, model, view.pitch)?;
        Film::draw_all(pack, model, triangles, count as usize, |index| {
            let view = view.direction(index as u32 / frames, render.directions);
            (ModelPose::at_frame(index as u32 % frames), Camera { view, window })
        })?
    };
    let fps = model.clips.first().map_or(rule.fps, |clip| clip.fps);
    let mut timed = Vec::new();
    for (image, frame) in pictures.into_iter().zip((0..frames).cycle()) {
        let fps = model.durations.0.get(&frame).map_or(fps, |seconds| 1.0 / seconds);
        timed.push(Frame { milliseconds: Some(milliseconds(fps)), ..image.into() });
    }
    Ok((timed, (0..render.directions).map(|direction| clip(direction, frames)).collect()))
}

fn clip(direction: u32, frames: u32) -> SpriteClip {
    let mut clip = SpriteClip::default();
    clip.name = direction.to_string();
    clip.frames = (direction * frames..(direction + 1) * frames).collect();
    clip.looping = true;
    clip
}
