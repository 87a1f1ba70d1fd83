//! Sprites that are rendered from a model.

use rayon::prelude::*;
use voxcade_pack::{Pack, SpriteClip};

use super::Imported;
use super::sprite::{Draft, add_sprite};
use crate::manifest::Rule;
use crate::picture::{View, render_model};

/// The most pixels in all the frames of one rendered sprite.
const MAX_PIXELS: u64 = 1 << 27;

/// Adds the sprites that `rule` asks for of the one model in `pack`.
pub fn add_sprites(pack: &Pack, rule: &Rule, imported: &mut Imported) -> Result<(), String> {
    let model = pack.model("").map_err(|error| error.to_string())?;
    for render in &rule.render {
        let frames = if render.animate { model.frames } else { 1 };
        if u64::from(render.size).pow(2) * u64::from(render.directions * frames) > MAX_PIXELS {
            return Err(format!("the sprite `{}` would pass the limit of {MAX_PIXELS} pixels", render.name));
        }
        let picture = |index: u32| {
            let yaw = render.yaw + 360.0 * (index / frames) as f32 / render.directions as f32;
            let steady = render.directions > 1 || frames > 1;
            let view = View {
                size: render.size,
                yaw,
                pitch: render.pitch,
                frame: index % frames,
                smooth: render.smooth,
                steady,
            };
            render_model(pack, &model, &view).map_err(|error| error.to_string())
        };
        let pictures =
            (0..render.directions * frames).into_par_iter().map(picture).collect::<Result<_, _>>()?;
        let mut draft = Draft::new(pictures, model.clips.first().map_or(rule.fps, |clip| clip.fps));
        for direction in 0..render.directions {
            let mut clip = SpriteClip::default();
            (clip.name, clip.looping) = (direction.to_string(), true);
            clip.frames = (direction * frames..(direction + 1) * frames).collect();
            draft.clips.push(clip);
        }
        add_sprite(imported, &format!("/{}", render.name), draft, rule)?;
    }
    Ok(())
}
