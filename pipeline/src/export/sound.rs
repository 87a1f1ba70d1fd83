//! A sound of a pack as a WAV file.

use serde_json::Value;
use voxcade_defs::{Field, check};
use voxcade_pack::{Pack, Sound};
use voxcade_synth::{Effect, Music, SAMPLE_RATE};

use crate::formats::{ExportError, encode_wav};
use crate::synthesis::Synthesis;

/// With its loop. One that is stored as its notes is synthesised.
pub fn export_sound(pack: &Pack, name: &str) -> Result<Vec<u8>, ExportError> {
    let sound = pack.sound(name)?;
    let Some(notes) = sound.notes else { return Ok(encode_wav(&sound)) };
    let samples = synthesise(notes).ok_or_else(|| ExportError::WrongNotes(name.to_owned()))?;
    Ok(encode_wav(&Sound::new(SAMPLE_RATE, 1, &samples)))
}

fn synthesise(notes: &str) -> Option<Vec<i16>> {
    let mut definition: Value = serde_json::from_str(notes).ok()?;
    let value_type =
        if definition.get("tracks").is_some() { Music::value_type() } else { Effect::value_type() };
    // A pack may come from anywhere, and only the ranges of a declaration keep a sound short.
    if !check(&value_type, &mut definition).problems.is_empty() {
        return None;
    }
    Some(Synthesis::new(&definition).ok()?.render())
}
