//! The state behind what is seen and heard.

use crate::{Cue, TICK, World, count_down};

/// An animation's clock starts again after this many seconds, before it loses precision.
const LONGEST: f32 = 100_000.0;

pub fn animate(world: &mut World) {
    let (tables, content) = (&mut world.tables, &world.content);
    for (id, animation) in tables.animation.iter_mut() {
        if animation.playing.replace(animation.clip.clone()).is_some_and(|playing| playing != animation.clip)
            || animation.time > LONGEST
        {
            animation.time = 0.0;
        }
        if let Some(renderer) = tables.mesh_renderer.get_mut(id) {
            renderer.frame = content
                .model(&renderer.mesh)
                .map_or(0, |model| model.frame_at(&animation.clip, animation.time));
        }
        if let Some(sprite) = tables.sprite.get_mut(id) {
            sprite.frame = content
                .sprite(&sprite.sprite)
                .map_or(0, |info| info.frame_at(&animation.clip, animation.time));
        }
        animation.time += animation.speed * TICK;
    }
}

pub fn sound_and_spark(world: &mut World) {
    for (_, sound) in world.tables.sound.iter_mut() {
        if sound.wait.as_mut().is_some_and(count_down) {
            sound.wait = (sound.interval > 0.0).then_some(sound.interval);
            world.scratch.cues.push(Cue::Sound { sound: (*sound.sound).clone(), volume: sound.volume });
        }
    }
    for (id, particles) in world.tables.particles.iter_mut() {
        if !std::mem::replace(&mut particles.started, true) && particles.burst > 0 {
            world.scratch.cues.push(Cue::Burst(id));
        }
    }
}
