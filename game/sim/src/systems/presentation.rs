//! The sounds and sparks that components give off, and the clock of blends.

use voxcade_defs::components::Blend;

use crate::cue::Cue;
use crate::entities::{Table, Tables};
use crate::time::count_down;

pub fn age_blends(blends: &mut Table<Blend>) {
    for (_, blend) in blends.iter_mut() {
        blend.age = blend.age.saturating_add(1);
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
