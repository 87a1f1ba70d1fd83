//! Plays the sounds and music that a world or a menu asks for.

mod bank;

use std::sync::Arc;
use std::time::Duration;

use bank::{Bank, Clip};
use kira::backend::Backend;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use voxcade_defs::Name;
use voxcade_sim::{Content, Cue, World};

use crate::notices::note;

const MUSIC_FADE: Duration = Duration::from_millis(400);

/// The mixer on the default output. In a build without sound, its back end plays to nowhere.
pub type Audio = Mixer<kira::DefaultBackend>;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    bank: Bank,
    music: Option<(Arc<Clip>, StaticSoundHandle)>,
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
        if mixer.is_none() {
            note("no audio device was found, so the game is silent");
        }
        mixer
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels(20.0 * gain.max(1e-4).log10())
}

impl<B: Backend> Mixer<B> {
    fn new(manager: AudioManager<B>) -> Self {
        Self { manager, bank: Bank::default(), music: None, gains: [1.0; 2] }
    }

    /// Gets a level's music ready, and forgets the samples of other music that is not playing.
    pub fn prepare(&mut self, world: &World) {
        let pieces = world.level().events.iter().filter_map(|event| event.music.as_deref());
        let clips: Vec<_> = pieces.filter_map(|name| self.bank.clip(world.content(), name)).collect();
        self.bank.forget_idle_music();
        clips.iter().for_each(Clip::start);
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
        if let Some(data) = self.bank.clip(content, name).as_deref().and_then(Clip::wait) {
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

    /// Changes to a piece of music, or to none, unless that is what plays. It is called for each frame.
    pub fn set_music(&mut self, content: &Arc<Content>, name: &Name) {
        let wanted = self.bank.clip(content, name);
        let is_wanted =
            |playing: &Arc<Clip>| wanted.as_ref().is_some_and(|wanted| Arc::ptr_eq(playing, wanted));
        if let Some((_, mut old)) = self.music.take_if(|(playing, _)| !is_wanted(playing)) {
            old.stop(Tween { duration: MUSIC_FADE, ..Tween::default() });
        }
        if let (None, Some(clip)) = (&self.music, wanted) {
            clip.start();
            let looped =
                clip.ready().map(|data| data.loop_region(clip.loop_region()).volume(decibels(self.gains[0])));
            self.music = looped.and_then(|data| self.manager.play(data).ok()).map(|handle| (clip, handle));
        }
        self.bank.warm_up();
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;
    use voxcade_pack::{Blob, Kind, Pack, PackWriter, Sound};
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
    fn music_plays_its_intro_once_and_then_stays_within_its_loop() {
        let samples = [[4096; 100], [8192; 100], [16384; 100]].concat();
        let mut tune = Sound::new(8000, 1, &samples);
        tune.loop_points = Some(voxcade_pack::LoopPoints { start: 100, end: 200 });
        let mut writer = PackWriter::default();
        writer.add(Kind::Sound, "tune", tune.encode());
        let pack = Pack::from_vec(writer.finish().unwrap()).unwrap();
        let content = Arc::new(Content::load(vec![Arc::new(pack)]).unwrap());
        let mut mixer = Mixer::<Tap>::new(AudioManager::new(AudioManagerSettings::default()).unwrap());
        mixer.set_music(&content, &"tune".into());
        let renderer = mixer.manager.backend_mut().0.as_mut().unwrap();
        let mut heard = [0.0; 500];
        renderer.on_start_processing();
        renderer.process(&mut heard, 1);
        let levels = [50, 150, 250, 350, 450].map(|frame| (heard[frame] * 1000.0).round());
        assert_eq!(levels, [125.0, 250.0, 250.0, 250.0, 250.0]);
    }
}
