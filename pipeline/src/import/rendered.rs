//! Sprites that are rendered from a model.

use voxcade_defs::Color;
use voxcade_pack::{Model, ModelPose, Pack, SpriteClip};

use super::error::Cause;
use super::sprite::{Sprites, milliseconds};
use crate::formats::{Frame, MAX_PIXELS};
use crate::imported::Imported;
use crate::manifest::{Render, Rule};
use crate::picture::{Camera, Film, Tracing, View, Window, render_model};
use crate::takes::Playback;

/// The most paths in all the pictures of one traced sprite, which is some minutes of work.
const MAX_PATHS: u64 = 1 << 32;

/// A sprite's frames and clips.
type Rendered = (Vec<Frame>, Vec<SpriteClip>);

/// Adds the sprites that `rule` asks for of the one model in `pack`.
pub fn add_sprites(pack: &Pack, rule: &Rule, mut imported: Imported) -> Result<Imported, Cause> {
    let model = pack.model("")?;
    let triangles = imported.triangles as usize;
    imported.warnings.extend(rule.render.iter().filter_map(idle_keys));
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
    let usual = Tracing::default();
    let tracing = render.trace.then(|| Tracing {
        samples: render.samples.unwrap_or(usual.samples),
        preset: render.lighting.unwrap_or_default(),
        sky: render.sky.map(|Color([red, green, blue, _])| [red, green, blue]),
        sun: render.sun,
        ground: render.ground,
        ..usual
    });
    View {
        yaw: render.yaw,
        pitch: render.pitch,
        smooth: render.smooth,
        tracing,
        ..View::thumbnail(render.size)
    }
}

/// A warning if the sprite has keys for the tracer, and is not traced.
fn idle_keys(render: &Render) -> Option<String> {
    let keys = [
        ("samples", render.samples.is_some()),
        ("lighting", render.lighting.is_some()),
        ("sky", render.sky.is_some()),
        ("sun", render.sun.is_some()),
        ("ground", render.ground),
    ];
    let (key, _) = keys.into_iter().find(|&(_, is_given)| is_given && !render.trace)?;
    Some(format!("`{key}` does nothing for the sprite `{}` without `\"trace\": true`", render.name))
}

fn check_paths(render: &Render, pictures: usize) -> Result<(), Cause> {
    let samples = view(render).tracing.map_or(0, |tracing| tracing.samples);
    if (u64::from(render.size).pow(2) * u64::from(samples)).saturating_mul(pictures as u64) > MAX_PATHS {
        return Err(Cause::TracedTooLong { name: render.name.to_string(), limit: MAX_PATHS });
    }
    Ok(())
}

fn of_clips(pack: &Pack, model: &Model, render: &Render, playback: &Playback) -> Result<Rendered, Cause> {
    let takes = playback.takes(model, render.fps)?;
    check_paths(
        render,
        takes.iter().map(|take| take.moments.len()).sum::<usize>() * render.directions as usize,
    )?;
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
    check_paths(render, count as usize)?;
    let view = view(render);
    let pictures = if count == 1 {
        vec![render_model(pack, model, &view)?]
    } else {
        let window = Window::around_frames(pack, model, view.pitch)?;
        Film::draw_all(pack, model, triangles, &view, count as usize, |index| {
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
