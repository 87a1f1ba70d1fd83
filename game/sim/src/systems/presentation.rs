//! The state behind what is seen and heard.

use crate::content::Content;
use crate::cue::Cue;
use crate::entities::Tables;
use crate::time::{TICK, count_down};

/// An animation's clock starts again after this many seconds, before it loses precision.
const LONGEST: f32 = 100_000.0;

pub fn animate(tables: &mut Tables, content: &Content) {
    for (id, animation) in tables.animation.iter_mut() {
        let has_new_clip = animation.playing.as_ref().is_some_and(|playing| *playing != animation.clip);
        animation.playing = Some(animation.clip.clone());
        if has_new_clip || animation.time > LONGEST {
            animation.time = 0.0;
        }
        if let Some(renderer) = tables.mesh_renderer.get_mut(id) {
            let model = content.model(&renderer.mesh);
            renderer.frame = model.map_or(0, |info| info.frame_at(&animation.clip, animation.time));
        }
        if let Some(own) = tables.sprite.get_mut(id) {
            let sprite = content.sprite(&own.sprite);
            own.frame = sprite.map_or(0, |info| info.frame_at(&animation.clip, animation.time));
        }
        animation.time += animation.speed * TICK;
    }
}

pub fn sound_and_spark(tables: &mut Tables, cues: &mut Vec<Cue>) {
    for (_, sound) in tables.sound.iter_mut() {
        if sound.wait.as_mut().is_some_and(count_down) {
            sound.wait = (sound.interval > 0.0).then_some(sound.interval);
            cues.push(Cue::Sound { sound: (*sound.sound).clone(), volume: sound.volume });
        }
    }
    for (id, particles) in tables.particles.iter_mut() {
        if !particles.started && particles.burst > 0 {
            cues.push(Cue::Burst(id));
        }
        particles.started = true;
    }
}
