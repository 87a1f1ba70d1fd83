//! A game's sounds as samples. Those that a pack holds as notes are synthesised ahead of their use.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::{PlaybackPosition, Region};
use voxcade_defs::{Field, Kind, Name, Value, check};
use voxcade_pack::{LoopPoints, Pack, Sound};
use voxcade_sim::Content;
use voxcade_synth::{Effect, Music, SAMPLE_RATE};

pub struct Clip {
    pack: Arc<Pack>,
    name: Name,
    /// Of its bytes in the pack.
    hash: blake3::Hash,
    /// Whether it is notes, and whether those are of music.
    notes: Option<bool>,
    loop_points: Option<LoopPoints>,
    is_started: AtomicBool,
    data: OnceLock<Option<StaticSoundData>>,
}

#[derive(Default)]
pub struct Bank {
    content: Arc<Content>,
    /// By the hashes of their names.
    clips: HashMap<u64, Arc<Clip>>,
    /// The effects that have yet to be made.
    cold: Vec<Arc<Clip>>,
}

fn parse<T: Field>(notes: &str) -> Option<T> {
    let mut value: Value = serde_json::from_str(notes).ok()?;
    check(&T::shape(), &mut value).problems.is_empty().then(|| T::from_value(&value).ok())?
}

fn is_music(notes: &str) -> bool {
    serde_json::from_str::<Value>(notes).is_ok_and(|value| value.get("tracks").is_some())
}

/// The samples of an effect or a piece, unless its definition is wrong.
fn synthesise(notes: &str) -> Option<Vec<i16>> {
    if is_music(notes) {
        Some(parse::<Music>(notes)?.piece().ok()?.render())
    } else {
        Some(parse::<Effect>(notes)?.render())
    }
}

fn sound_data(sound: Sound) -> Option<StaticSoundData> {
    let frame = |samples: &[i16]| {
        Frame::new(f32::from(samples[0]) / 32768.0, f32::from(samples[samples.len() - 1]) / 32768.0)
    };
    let frames = sound.samples.chunks(sound.channels as usize).map(frame).collect();
    (!sound.samples.is_empty()).then(|| StaticSoundData {
        sample_rate: sound.rate,
        frames,
        settings: Default::default(),
        slice: None,
    })
}

impl Clip {
    fn new(pack: Arc<Pack>, name: Name) -> Option<Self> {
        let hash = blake3::hash(pack.bytes(Kind::Sound, &name).ok()?);
        let sound = pack.sound(&name).ok()?;
        let notes = sound.notes.map(is_music);
        let loop_points = sound.loop_points;
        Some(Self {
            pack,
            name,
            hash,
            notes,
            loop_points,
            is_started: AtomicBool::new(false),
            data: OnceLock::new(),
        })
    }

    /// What repeats when it plays as music.
    pub fn loop_region(&self) -> Region {
        let position = |frame: u32| PlaybackPosition::Samples(frame as usize);
        match self.loop_points {
            Some(points) => (position(points.start)..position(points.end)).into(),
            None => (..).into(),
        }
    }

    /// Its samples, which are made now if need be.
    pub fn wait(&self) -> Option<&StaticSoundData> {
        let make = || match self.pack.sound(&self.name).ok()? {
            Sound { notes: Some(notes), .. } => sound_data(Sound::new(SAMPLE_RATE, 1, &synthesise(notes)?)),
            sound => sound_data(sound),
        };
        self.data.get_or_init(make).as_ref()
    }

    /// Its samples, if they have been made.
    pub fn ready(&self) -> Option<&StaticSoundData> {
        self.data.get()?.as_ref()
    }

    /// Has its samples made: on a thread if that is slow and there are threads.
    pub fn start(self: &Arc<Self>) {
        if self.notes.is_none() || cfg!(target_family = "wasm") {
            self.wait();
        } else if !self.is_started.swap(true, Ordering::Relaxed) {
            let clip = self.clone();
            std::thread::spawn(move || _ = clip.wait());
        }
    }
}

impl Bank {
    pub fn clip(&mut self, content: &Arc<Content>, name: &Name) -> Option<Arc<Clip>> {
        if !Arc::ptr_eq(content, &self.content) {
            let entry = |name: &String| {
                let new = Clip::new(
                    content.packs()[content.holder(Kind::Sound, name)?].clone(),
                    name.as_str().into(),
                )?;
                // One that is the same in the new content stays, so that music plays on.
                let old = self.clips.get(&new.name.hash()).filter(|old| old.hash == new.hash);
                Some((new.name.hash(), old.cloned().unwrap_or_else(|| Arc::new(new))))
            };
            (self.clips, self.content) =
                (content.names(Kind::Sound).filter_map(entry).collect(), content.clone());
            let is_cold = |clip: &&Arc<Clip>| clip.notes == Some(false) && clip.data.get().is_none();
            self.cold = self.clips.values().filter(is_cold).cloned().collect();
        }
        self.clips.get(&name.hash()).cloned()
    }

    /// Starts on one more effect.
    pub fn warm_up(&mut self) {
        self.cold.pop().iter().for_each(Clip::start);
    }

    /// Frees the samples of each piece that nothing else holds.
    pub fn forget_idle_music(&mut self) {
        for clip in self.clips.values_mut().filter_map(Arc::get_mut).filter(|clip| clip.notes == Some(true)) {
            (clip.data, clip.is_started) = Default::default();
        }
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
            assert!(samples.len() == length && samples.iter().any(|sample| sample.abs() > 3000));
        }
        assert_eq!(
            [music.replace("60", "0"), music.replace("E4", "H4"), effect.replace("0.45", "1e9")]
                .map(|notes| synthesise(&notes)),
            [None, None, None]
        );
    }

    #[test]
    fn every_sound_of_the_game_can_be_heard_and_none_is_flattened_by_its_loudness() {
        let (content, mut bank) = (crate::packs::built_in().unwrap(), Bank::default());
        for name in content.names(Kind::Sound) {
            let clip = bank.clip(&content, &name.as_str().into()).unwrap();
            let frames = &clip.wait().unwrap().frames;
            let above = |level: f32| frames.iter().filter(|frame| frame.left.abs() > level).count();
            assert!(above(0.02) > 0 && above(0.99) * 100 < frames.len(), "{name}");
        }
    }
}
