//! One sound as samples, which are synthesised if its pack holds it as notes, or as a file to stream.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use kira::sound::static_sound::StaticSoundData;
use kira::sound::{PlaybackPosition, Region};
use voxcade_defs::{Field, Kind, Name, Value, check};
use voxcade_pack::{LoopPoints, Pack, Sound};
use voxcade_synth::{Effect, Music, SAMPLE_RATE};

use super::samples::sound_data;
use super::stream::SoundFile;

pub struct Clip {
    pack: Arc<Pack>,
    name: Name,
    /// Of its bytes in the pack.
    pub hash: blake3::Hash,
    pub kind: ClipKind,
    loop_points: Option<LoopPoints>,
    has_thread: AtomicBool,
    /// It holds `None` if the sound is empty or its notes are wrong.
    samples: OnceLock<Option<StaticSoundData>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClipKind {
    Sampled,
    /// It is never loaded.
    Streamed,
    SynthEffect,
    SynthMusic,
}

impl Clip {
    pub fn new(pack: Arc<Pack>, name: Name) -> Option<Self> {
        let hash = blake3::hash(pack.bytes(Kind::Sound, &name).ok()?);
        let mut kind = ClipKind::Streamed;
        let mut loop_points = None;
        if pack.compressed_sound(&name).ok()?.is_none() {
            let sound = pack.sound(&name).ok()?;
            kind = match sound.notes {
                None => ClipKind::Sampled,
                Some(notes) if is_music(notes) => ClipKind::SynthMusic,
                Some(_) => ClipKind::SynthEffect,
            };
            loop_points = sound.loop_points;
        }
        Some(Self {
            pack,
            name,
            hash,
            kind,
            loop_points,
            has_thread: AtomicBool::new(false),
            samples: OnceLock::new(),
        })
    }

    pub fn file_to_stream(&self) -> Option<SoundFile> {
        (self.kind == ClipKind::Streamed)
            .then(|| SoundFile { pack: self.pack.clone(), name: self.name.clone() })
    }

    /// What repeats when it plays as music.
    pub fn loop_region(&self) -> Region {
        let position = |frame: u32| PlaybackPosition::Samples(frame as usize);
        match self.loop_points {
            Some(points) => (position(points.start)..position(points.end)).into(),
            None => (..).into(),
        }
    }

    /// It loads them on this thread unless another has begun to.
    pub fn wait_for_samples(&self) -> Option<&StaticSoundData> {
        self.samples.get_or_init(|| self.load()).as_ref()
    }

    pub fn samples_if_ready(&self) -> Option<&StaticSoundData> {
        self.samples.get()?.as_ref()
    }

    pub fn is_loaded(&self) -> bool {
        self.samples.get().is_some()
    }

    /// It uses a thread if loading is slow and there are threads.
    pub fn start_loading(self: &Arc<Self>) {
        if self.kind == ClipKind::Streamed {
            return;
        }
        if self.kind == ClipKind::Sampled || cfg!(target_family = "wasm") {
            self.wait_for_samples();
            return;
        }
        let had_thread = self.has_thread.swap(true, Ordering::Relaxed);
        if !had_thread {
            let clip = self.clone();
            std::thread::spawn(move || {
                clip.wait_for_samples();
            });
        }
    }

    pub fn unload(&mut self) {
        self.samples = OnceLock::new();
        self.has_thread = AtomicBool::new(false);
    }

    fn load(&self) -> Option<StaticSoundData> {
        let sound = self.pack.sound(&self.name).ok()?;
        match sound.notes {
            Some(notes) => sound_data(Sound::new(SAMPLE_RATE, 1, &synthesise(notes)?)),
            None => sound_data(sound),
        }
    }
}

fn is_music(notes: &str) -> bool {
    serde_json::from_str::<Value>(notes).is_ok_and(|value| value.get("tracks").is_some())
}

fn parse<T: Field>(notes: &str) -> Option<T> {
    let mut value: Value = serde_json::from_str(notes).ok()?;
    if !check(&T::value_type(), &mut value).problems.is_empty() {
        return None;
    }
    T::from_value(&value).ok()
}

/// The samples of an effect or a piece, unless its definition is wrong.
fn synthesise(notes: &str) -> Option<Vec<i16>> {
    if is_music(notes) {
        Some(parse::<Music>(notes)?.piece().ok()?.render())
    } else {
        Some(parse::<Effect>(notes)?.render())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_become_samples_and_wrong_ones_become_silence() {
        let music = r#"{"tempo": 60, "tracks": [{"notes": ["C4 - E4 ."]}]}"#;
        let effect = r#"{"tones": [{"duration": 0.45, "voice": {"release": 0.05}}]}"#;
        for (notes, length) in [(music, 32_000), (effect, 16_000)] {
            let samples = synthesise(notes).unwrap();
            assert_eq!(samples.len(), length);
            assert!(samples.iter().any(|sample| sample.abs() > 3000));
        }
        for wrong in [music.replace("60", "0"), music.replace("E4", "H4"), effect.replace("0.45", "1e9")] {
            assert_eq!(synthesise(&wrong), None, "{wrong}");
        }
    }
}
