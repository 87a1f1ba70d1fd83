//! Sounds, as samples or as their compressed file.

use voxcade_pack::{Blob, CompressedSound, Kind, Sound};

use crate::formats::Audio;
use crate::imported::{Imported, Item};
use crate::manifest::Rule;

/// Anything longer is taken for music, unless a rule says otherwise.
const LONGEST_EFFECT_SECONDS: u64 = 10;

pub fn import(audio: Audio, file: &[u8], rule: &Rule) -> Imported {
    let blob = compressed(&audio, file, rule).unwrap_or_else(|| {
        let mut sound = Sound::new(audio.rate, audio.channels as u32, &audio.samples);
        sound.loop_points = audio.loop_points;
        sound.encode()
    });
    Imported {
        items: vec![Item::new(Kind::Sound, "", blob)],
        warnings: audio.warnings,
        ..Imported::default()
    }
}

fn compressed(audio: &Audio, file: &[u8], rule: &Rule) -> Option<Blob> {
    // A file with a warning has samples that another decoder would not give.
    let format = audio.streams_as.filter(|_| audio.warnings.is_empty())?;
    let frames = audio.frames() as u32;
    let is_music = u64::from(frames) > LONGEST_EFFECT_SECONDS * u64::from(audio.rate);
    if !rule.stream.unwrap_or(is_music) {
        return None;
    }
    let mut sound = CompressedSound::new(format, file, audio.rate, audio.channels as u32, frames);
    sound.loop_points = audio.loop_points;
    Some(sound.encode())
}
