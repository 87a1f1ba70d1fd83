//! Sounds.

use voxcade_pack::{Kind, Sound};

use crate::formats::Audio;
use crate::imported::{Imported, Item};

pub fn import(audio: Audio) -> Imported {
    let mut sound = Sound::new(audio.rate, audio.channels as u32, &audio.samples);
    sound.loop_points = audio.loop_points;
    let items = vec![Item::new(Kind::Sound, "", sound.encode())];
    Imported { items, warnings: audio.warnings, ..Imported::default() }
}
