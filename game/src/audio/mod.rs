//! Plays the sounds and music that a world or a menu asks for.

mod bank;
mod clip;
#[cfg(all(devices, not(target_family = "wasm")))]
mod device;
mod limiter;
#[cfg(all(devices, not(target_family = "wasm")))]
mod output;
mod samples;
mod stream;

use std::sync::Arc;
use std::time::Duration;

use bank::Bank;
use clip::Clip;
use kira::backend::Backend;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use limiter::Limiter;
use stream::{Repeat, Stream, StreamHandle};
use voxcade_defs::Name;
use voxcade_sim::{Content, Cue, World};

use crate::notices::note;

const MUSIC_FADE: Duration = Duration::from_millis(400);

/// The mixer on the default output.
#[cfg(all(devices, not(target_family = "wasm")))]
pub type Audio = Mixer<device::DefaultDevice>;
/// The mixer on a page's output. In a build without sound, its back end plays to nowhere.
#[cfg(any(not(devices), target_family = "wasm"))]
pub type Audio = Mixer<kira::DefaultBackend>;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    bank: Bank,
    music: Option<PlayingMusic>,
    music_gain: f32,
    effects_gain: f32,
}

struct PlayingMusic {
    clip: Arc<Clip>,
    handle: Handle,
}

enum Handle {
    Samples(StaticSoundHandle),
    Stream(StreamHandle),
    /// Its file cannot be decoded, and is not tried again with each frame.
    Silence,
}

impl Handle {
    fn set_volume(&mut self, volume: Decibels) {
        match self {
            Self::Samples(handle) => handle.set_volume(volume, Tween::default()),
            Self::Stream(handle) => handle.set_volume(volume, Tween::default()),
            Self::Silence => {}
        }
    }

    fn fade_out(&mut self) {
        let fade = Tween { duration: MUSIC_FADE, ..Tween::default() };
        match self {
            Self::Samples(handle) => handle.stop(fade),
            Self::Stream(handle) => handle.stop(fade),
            Self::Silence => {}
        }
    }
}

/// Each is from 0 to 1.
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
}

impl Audio {
    /// The mixer, unless there will never be anything to play on, which it says.
    pub fn open() -> Option<Self> {
        if cfg!(not(devices)) {
            note("this build has no sound or gamepad; `scripts/play` or `--features devices` adds them");
            return None;
        }
        let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::new(Limiter::default()));
        let settings = AudioManagerSettings { main_track_builder, ..AudioManagerSettings::default() };
        let mixer = AudioManager::new(settings).ok().map(Self::new);
        if mixer.is_none() {
            note("no audio device was found, so the game is silent");
        }
        mixer
    }
}

/// Squaring makes equal steps of a volume sound about equal.
fn gain(volume: f32) -> f32 {
    volume.clamp(0.0, 1.0).powi(2)
}

fn decibels(gain: f32) -> Decibels {
    Decibels(20.0 * gain.max(1e-4).log10())
}

impl<B: Backend> Mixer<B> {
    fn new(manager: AudioManager<B>) -> Self {
        Self { manager, bank: Bank::default(), music: None, music_gain: 1.0, effects_gain: 1.0 }
    }

    /// Gets a level's music ready, and forgets the samples of other music that is not playing.
    pub fn prepare(&mut self, world: &World) {
        let pieces = world.level().events.iter().filter_map(|event| event.music.as_deref());
        let clips: Vec<_> = pieces.filter_map(|name| self.bank.clip(world.content(), name)).collect();
        self.bank.forget_idle_music();
        for clip in &clips {
            clip.start_loading();
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        let music_gain = gain(volumes.music);
        if music_gain != self.music_gain
            && let Some(music) = &mut self.music
        {
            music.handle.set_volume(decibels(music_gain));
        }
        self.music_gain = music_gain;
        self.effects_gain = gain(volumes.effects);
    }

    pub fn play(&mut self, content: &Arc<Content>, name: &Name, volume: f32) {
        let Some(clip) = self.bank.clip(content, name) else { return };
        let volume = decibels(volume * self.effects_gain);
        // When every voice is busy, one more sound is not missed.
        if let Some(file) = clip.file_to_stream() {
            if let Some(stream) = Stream::open(file, Repeat::Once, volume) {
                self.manager.play(stream).ok();
            }
        } else if let Some(samples) = clip.wait_for_samples() {
            self.manager.play(samples.volume(volume)).ok();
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
        if let Some(playing) = &mut self.music
            && !wanted.as_ref().is_some_and(|wanted| Arc::ptr_eq(wanted, &playing.clip))
        {
            playing.handle.fade_out();
            self.music = None;
        }
        if self.music.is_none()
            && let Some(clip) = wanted
        {
            self.music = self.start_music(clip);
        }
        self.bank.warm_up();
    }

    /// It gives nothing until the clip's samples have been made.
    fn start_music(&mut self, clip: Arc<Clip>) -> Option<PlayingMusic> {
        let volume = decibels(self.music_gain);
        let handle = if let Some(file) = clip.file_to_stream() {
            match Stream::open(file, Repeat::Loop, volume) {
                Some(stream) => Handle::Stream(self.manager.play(stream).ok()?),
                None => Handle::Silence,
            }
        } else {
            clip.start_loading();
            let looped = clip.samples_if_ready()?.loop_region(clip.loop_region());
            Handle::Samples(self.manager.play(looped.volume(volume)).ok()?)
        };
        Some(PlayingMusic { clip, handle })
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;
    use voxcade_pack::{Blob, CompressedSound, Kind, Pack, PackWriter, Sound, SoundFormat};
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
        let pack = Pack::from_vec(writer.finish().unwrap()).unwrap();
        let content = Arc::new(Content::load(vec![Arc::new(pack)]).unwrap());
        let mut world = World::new(content, &Setup { level: "l".into(), ..Setup::default() }).unwrap();
        world.step(Input::default()).unwrap();
        let mut mixer = Mixer::<Tap>::new(AudioManager::new(AudioManagerSettings::default()).unwrap());
        mixer.follow(&world);
        mixer.set_music(world.content(), &world.progress.music);
        let renderer = mixer.manager.backend_mut().0.as_mut().unwrap();
        let mut samples = [0.0; 1000];
        renderer.on_start_processing();
        renderer.process(&mut samples, 1);
        assert_eq!([samples[250], samples[950]].map(|sample| (sample * 1000.0).round()), [375.0, 125.0]);
    }

    /// The first samples of a ramp that is kept as FLAC and has a loop, as `start` plays it.
    fn heard_of_a_stream(start: impl FnOnce(&mut Mixer<Tap>, &Arc<Content>)) -> Vec<i16> {
        let file = include_bytes!("../../../tests/voxbake/ramp.flac");
        let mut tune = CompressedSound::new(SoundFormat::Flac, file, 8000, 1, 400);
        tune.loop_points = Some(voxcade_pack::LoopPoints { start: 100, end: 350 });
        let mut writer = PackWriter::default();
        writer.add(Kind::Sound, "tune", tune.encode());
        let pack = Pack::from_vec(writer.finish().unwrap()).unwrap();
        let content = Arc::new(Content::load(vec![Arc::new(pack)]).unwrap());
        let mut mixer = Mixer::<Tap>::new(AudioManager::new(AudioManagerSettings::default()).unwrap());
        start(&mut mixer, &content);
        let renderer = mixer.manager.backend_mut().0.as_mut().unwrap();
        let mut heard = [0.0; 1000];
        renderer.on_start_processing();
        renderer.process(&mut heard, 1);
        heard.iter().map(|sample| (sample * 32768.0).round() as i16).collect()
    }

    #[test]
    fn a_streamed_sound_loops_without_a_seam_as_music_and_ends_as_an_effect() {
        let music = heard_of_a_stream(|mixer, content| mixer.set_music(content, &"tune".into()));
        assert_eq!(music, Vec::from_iter((0..100).chain((100..350).cycle()).take(1000)));
        let effect = heard_of_a_stream(|mixer, content| mixer.play(content, &"tune".into(), 1.0));
        assert_eq!(effect, Vec::from_iter((0..400).chain([0; 600])));
    }

    #[test]
    fn streamed_music_fades_out_and_frees_its_voice() {
        heard_of_a_stream(|mixer, content| {
            mixer.set_music(content, &"tune".into());
            mixer.set_music(content, &Name::default());
            let mut voices = Vec::new();
            for _ in 0..3 {
                let renderer = mixer.manager.backend_mut().0.as_mut().unwrap();
                renderer.on_start_processing();
                renderer.process(&mut [0.0; 2000], 1);
                voices.push(mixer.manager.main_track().num_sounds());
            }
            assert_eq!(voices, [1, 1, 0]);
        });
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
