//! Plays the sounds and music that a world or a menu asks for.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};
use voxcade_defs::{Field, Kind, Name, Value, check};
use voxcade_sim::{Content, Cue, World};
use voxcade_synth::Music;

use crate::notices::note;

const MUSIC_FADE: Duration = Duration::from_millis(400);

/// The mixer on the default output. In a build without sound, its back end plays to nowhere.
pub type Audio = Mixer<kira::DefaultBackend>;

/// A sound, once it has been decoded or synthesised.
type Slot = Arc<OnceLock<StaticSoundData>>;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// What `sounds` are of.
    content: Arc<Content>,
    /// By the hashes of their names, each with the hash of its bytes.
    sounds: HashMap<u64, (blake3::Hash, Slot)>,
    music: Option<(Slot, StaticSoundHandle)>,
    /// The gains of the music and of all else.
    gains: [f32; 2],
}

impl Audio {
    /// The mixer, unless there is nothing to play on, which it says.
    pub fn open() -> Option<Self> {
        if cfg!(not(devices)) {
            note("this build has no sound or gamepad; `scripts/play` or `--features devices` adds them");
            return None;
        }
        let mixer = AudioManager::new(AudioManagerSettings::default()).ok().map(Self::new);
        mixer.is_none().then(|| note("no audio device was found, so the game is silent"));
        mixer
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels(20.0 * gain.max(1e-4).log10())
}

fn sound_data(sample_rate: u32, channels: u32, samples: &[i16]) -> StaticSoundData {
    let frame = |samples: &[i16]| {
        Frame::new(f32::from(samples[0]) / 32768.0, f32::from(samples[samples.len() - 1]) / 32768.0)
    };
    let frames = samples.chunks(channels as usize).map(frame).collect();
    StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None }
}

/// The samples of music that a pack holds as its notes.
fn synthesise(notes: &str) -> Option<StaticSoundData> {
    let mut value: Value = serde_json::from_str(notes).ok()?;
    let music =
        check(&Music::shape(), &mut value).problems.is_empty().then(|| Music::from_value(&value))?.ok()?;
    Some(sound_data(voxcade_synth::SAMPLE_RATE, 1, &music.piece().ok()?.render()))
}

fn entry<'a>(content: &'a Content, name: &Name) -> Option<(&'a voxcade_pack::Pack, blake3::Hash)> {
    let pack = &content.packs()[content.holder(Kind::Sound, name)?];
    Some((pack, blake3::hash(pack.bytes(Kind::Sound, name).ok()?)))
}

impl<B: Backend> Mixer<B> {
    fn new(manager: AudioManager<B>) -> Self {
        Self { manager, content: Arc::default(), sounds: HashMap::new(), music: None, gains: [1.0; 2] }
    }

    fn slot(&mut self, content: &Arc<Content>, name: &Name) -> Option<Slot> {
        if !Arc::ptr_eq(content, &self.content) {
            // What is the same in other content stays, so that its music plays on.
            let names: Vec<Name> = content.names(Kind::Sound).map(|name| name.as_str().into()).collect();
            self.sounds.retain(|&hash, (bytes, _)| {
                names.iter().any(|name| {
                    name.hash() == hash && entry(content, name).is_some_and(|new| new.1 == *bytes)
                })
            });
            self.content = content.clone();
        }
        if let Some((_, slot)) = self.sounds.get(&name.hash()) {
            return Some(slot.clone());
        }
        let ((pack, bytes), slot) = (entry(content, name)?, Slot::default());
        let sound = pack.sound(name).ok()?;
        if let Some(notes) = sound.notes.map(str::to_owned) {
            let slot = slot.clone();
            let work = move || synthesise(&notes).map(|data| slot.set(data).is_ok());
            if cfg!(target_family = "wasm") { _ = work() } else { drop(std::thread::spawn(work)) }
        } else if !sound.samples.is_empty() {
            slot.set(sound_data(sound.rate, sound.channels, sound.samples)).ok();
        }
        self.sounds.insert(name.hash(), (bytes, slot.clone()));
        Some(slot)
    }

    /// Gets a level's music ready, and forgets all other sounds but the one that plays.
    pub fn prepare(&mut self, world: &World) {
        let pieces: Vec<&Name> =
            world.level().events.iter().filter_map(|event| event.music.as_deref()).collect();
        let wanted = |hash: u64| pieces.iter().any(|name| name.hash() == hash);
        self.sounds.retain(|&hash, (_, slot)| wanted(hash) || Arc::strong_count(slot) > 1);
        pieces.into_iter().for_each(|name| drop(self.slot(world.content(), name)));
    }

    /// Sets the loudness of the music and of all else, each from 0 to 1.
    pub fn set_volumes(&mut self, volumes: [f32; 2]) {
        // Squaring makes equal steps sound about equal.
        let gains = volumes.map(|volume| volume.clamp(0.0, 1.0).powi(2));
        if std::mem::replace(&mut self.gains, gains) != gains {
            self.music
                .iter_mut()
                .for_each(|(_, music)| music.set_volume(decibels(gains[0]), Tween::default()));
        }
    }

    pub fn play(&mut self, content: &Arc<Content>, name: &Name, volume: f32) {
        if let Some(data) = self.slot(content, name).as_deref().and_then(OnceLock::get) {
            // When every voice is busy, one more sound is not missed.
            self.manager.play(data.volume(decibels(volume * self.gains[1]))).ok();
        }
    }

    /// Starts the sounds of the world's last tick.
    pub fn follow(&mut self, world: &World) {
        let mut started: Vec<&Name> = Vec::new();
        for cue in world.cues() {
            // Twenty kills in one tick are one bang, not twenty times as loud.
            if let Cue::Sound { sound, volume } = cue
                && !started.contains(&sound)
            {
                started.push(sound);
                self.play(world.content(), sound, *volume);
            }
        }
    }

    /// Changes to a piece of music, or to none, unless that is what plays.
    pub fn set_music(&mut self, content: &Arc<Content>, name: &Name) {
        let wanted = self.slot(content, name);
        let is_wanted = |playing: &Slot| wanted.as_ref().is_some_and(|wanted| Arc::ptr_eq(playing, wanted));
        if let Some((_, mut old)) = self.music.take_if(|(playing, _)| !is_wanted(playing)) {
            old.stop(Tween { duration: MUSIC_FADE, ..Tween::default() });
        }
        if let (None, Some(slot)) = (&self.music, wanted) {
            let looped = slot.get().map(|data| data.loop_region(..).volume(decibels(self.gains[0])));
            self.music = looped.and_then(|data| self.manager.play(data).ok()).map(|handle| (slot, handle));
        }
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;
    use voxcade_pack::{Blob, Pack, PackWriter, Sound};
    use voxcade_sim::{Input, Setup};

    use super::*;

    /// A back end that the test pulls samples from.
    struct Tap(Option<Renderer>);

    impl Backend for Tap {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), 8000))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    #[test]
    fn equal_sounds_in_one_tick_play_once_and_music_loops() {
        let mut writer = PackWriter::default();
        writer.add(Kind::Sound, "bang", Sound::new(8000, 1, &[8192; 400]).encode());
        writer.add(Kind::Sound, "tune", Sound::new(8000, 1, &[4096; 100]).encode());
        writer.add(
            Kind::Level,
            "l",
            Blob::new(br#"{"events": [{"sound": "bang", "music": "tune"}, {"sound": "bang"}]}"#.to_vec()),
        );
        let content =
            Content::load(vec![Arc::new(Pack::from_vec(writer.finish().unwrap()).unwrap())]).unwrap();
        let mut world =
            World::new(Arc::new(content), &Setup { level: "l".into(), ..Setup::default() }).unwrap();
        world.step(Input::default()).unwrap();
        let mut mixer = Mixer::<Tap>::new(AudioManager::new(AudioManagerSettings::default()).unwrap());
        mixer.follow(&world);
        mixer.set_music(world.content(), &world.progress.music);
        let (renderer, mut samples) = (mixer.manager.backend_mut().0.as_mut().unwrap(), [0.0; 1000]);
        renderer.on_start_processing();
        renderer.process(&mut samples, 1);
        assert_eq!([samples[250], samples[950]].map(|sample| (sample * 1000.0).round()), [375.0, 125.0]);
    }

    #[test]
    fn notes_become_the_samples_that_a_bake_would_give_and_bad_ones_give_silence() {
        let notes = r#"{"tempo": 60, "tracks": [{"notes": ["C4 - E4 ."]}]}"#;
        let baked =
            Music::from_value(&serde_json::from_str(notes).unwrap()).unwrap().piece().unwrap().render();
        let played = synthesise(notes).unwrap();
        assert_eq!((played.frames.len(), played.frames[500].left * 32768.0), (32_000, baked[500].into()));
        assert!(
            synthesise(&notes.replace("60", "0")).is_none()
                && synthesise(&notes.replace("E4", "H4")).is_none()
        );
    }
}
