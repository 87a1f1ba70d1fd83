//! Plays the sounds and music that a world asks for.

use std::collections::HashMap;
use std::time::Duration;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};
use voxcade_defs::{Kind, Name};
use voxcade_sim::{Content, Cue, World};

const MUSIC_FADE: Duration = Duration::from_millis(400);

/// The mixer on the default output. In a build without sound, its back end plays to nowhere.
pub type Audio = Mixer<kira::DefaultBackend>;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    sounds: HashMap<u64, Option<StaticSoundData>>,
    music: Option<(Name, StaticSoundHandle)>,
}

impl Audio {
    /// The mixer, unless there is nothing to play on, which it says.
    pub fn open() -> Option<Self> {
        if cfg!(not(devices)) {
            crate::notice(
                "this build has no sound or gamepad; `scripts/play` or `--features devices` adds them",
            );
            return None;
        }
        let manager = AudioManager::new(AudioManagerSettings::default()).ok();
        manager.map(Self::new).or_else(|| {
            crate::notice("no audio device was found, so the game is silent");
            None
        })
    }
}

impl<B: Backend> Mixer<B> {
    fn new(manager: AudioManager<B>) -> Self {
        Self { manager, sounds: HashMap::new(), music: None }
    }

    fn sound(&mut self, content: &Content, name: &Name) -> Option<StaticSoundData> {
        let decode = || {
            let sound = content.packs()[content.holder(Kind::Sound, name)?]
                .sound(name)
                .ok()
                .filter(|sound| !sound.samples.is_empty())?;
            let frame = |samples: &[i16]| {
                Frame::new(f32::from(samples[0]) / 32768.0, f32::from(samples[samples.len() - 1]) / 32768.0)
            };
            let frames = sound.samples.chunks(sound.channels as usize).map(frame).collect();
            Some(StaticSoundData {
                sample_rate: sound.rate,
                frames,
                settings: Default::default(),
                slice: None,
            })
        };
        self.sounds.entry(name.hash()).or_insert_with(decode).clone()
    }

    /// Starts what the world's last tick asked for.
    pub fn follow(&mut self, world: &World) {
        let mut started: Vec<&Name> = Vec::new();
        for cue in world.cues() {
            // Twenty kills in one tick are one bang, not twenty times as loud.
            if let Cue::Sound { sound, volume } = cue
                && !started.contains(&sound)
            {
                started.push(sound);
                let data = self
                    .sound(world.content(), sound)
                    .map(|data| data.volume(Decibels(20.0 * volume.max(1e-4).log10())));
                // When every voice is busy, one more sound is not missed.
                data.map(|data| self.manager.play(data).ok());
            }
        }
        let wanted = &world.progress.music;
        if self.music.as_ref().map_or(!wanted.is_empty(), |(playing, _)| playing != wanted) {
            self.music
                .take()
                .into_iter()
                .for_each(|(_, mut old)| old.stop(Tween { duration: MUSIC_FADE, ..Tween::default() }));
            let handle = self
                .sound(world.content(), wanted)
                .and_then(|data| self.manager.play(data.loop_region(..)).ok());
            self.music = handle.map(|handle| (wanted.clone(), handle));
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.music.iter_mut().for_each(|(_, music)| {
            if paused { music.pause(Tween::default()) } else { music.resume(Tween::default()) }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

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
        let (renderer, mut samples) = (mixer.manager.backend_mut().0.as_mut().unwrap(), [0.0; 1000]);
        renderer.on_start_processing();
        renderer.process(&mut samples, 1);
        assert_eq!([samples[250], samples[950]].map(|sample| (sample * 1000.0).round()), [375.0, 125.0]);
    }
}
