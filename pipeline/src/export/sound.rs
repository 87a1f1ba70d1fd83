//! A sound of a pack as a file: a WAV, or the Ogg, MP3 or FLAC file that the pack keeps.

use serde_json::Value;
use voxcade_defs::{Field, check};
use voxcade_pack::{Pack, Sound, SoundFormat};
use voxcade_synth::{Effect, Music, SAMPLE_RATE};

use crate::formats::{ExportError, encode_wav, guarded};
use crate::synthesis::Synthesis;

/// A sound in the format that the pack has it in.
#[derive(Debug)]
pub struct SoundFile {
    /// Without the dot.
    pub extension: &'static str,
    /// The whole file.
    pub bytes: Vec<u8>,
}

/// The file that the pack keeps of a sound, or else a WAV.
pub fn export_sound_file(pack: &Pack, name: &str) -> Result<SoundFile, ExportError> {
    Ok(match pack.compressed_sound(name)? {
        Some(sound) => SoundFile { extension: sound.format.extension(), bytes: sound.file.to_vec() },
        None => SoundFile { extension: "wav", bytes: export_sound(pack, name)? },
    })
}

/// The file that the pack keeps of a sound, which has to be in `format`: nothing is encoded here.
pub fn export_compressed_sound(pack: &Pack, name: &str, format: SoundFormat) -> Result<Vec<u8>, ExportError> {
    let held = match pack.compressed_sound(name)? {
        Some(sound) if sound.format == format => return Ok(sound.file.to_vec()),
        Some(sound) => sound.format.extension(),
        None => "wav",
    };
    Err(ExportError::OtherSoundFormat { name: name.to_owned(), wanted: format.extension(), held })
}

/// A WAV, with its loop. A sound that is stored compressed is decoded, and one of notes is synthesised.
pub fn export_sound(pack: &Pack, name: &str) -> Result<Vec<u8>, ExportError> {
    let sound = guarded(voxcade_pack::Error::Damaged(format!("sound `{name}`")), || pack.sound(name))?;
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
