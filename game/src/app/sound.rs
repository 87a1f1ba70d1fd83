//! Which sounds and music the session and the menus call for.

use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_sim::{Content, Outcome, World};

use crate::audio::{Audio, Volumes};
use crate::menus::Command;
use crate::session::Session;
use crate::store::Settings;

/// The music's share of its loudness while the game stands still.
const DUCKED: f32 = 0.55;
/// A replay that is faster than this is silent.
const FASTEST_HEARD: f32 = 2.0;

/// It is silent until it has been opened, and in a build without sound.
#[derive(Default)]
pub struct Sound(Option<Audio>);

impl Sound {
    pub fn open(world: &World) -> Self {
        let mut sound = Self(Audio::open());
        sound.prepare(world);
        sound
    }

    pub fn prepare(&mut self, world: &World) {
        if let Some(audio) = &mut self.0 {
            audio.prepare(world);
        }
    }

    fn play(&mut self, content: &Arc<Content>, name: &Name) {
        if let Some(audio) = &mut self.0 {
            audio.play(content, name, 1.0);
        }
    }

    pub fn play_step(&mut self, content: &Arc<Content>) {
        self.play(content, &content.game.menu_sounds.step);
    }

    pub fn play_command(&mut self, content: &Arc<Content>, command: &Command) {
        let sounds = &content.game.menu_sounds;
        match command {
            Command::Back => self.play(content, &sounds.back),
            _ if command.is_stepped() => self.play(content, &sounds.step),
            _ => self.play(content, &sounds.accept),
        }
    }

    pub fn play_results(&mut self, world: &World) {
        let sounds = &world.content().game.menu_sounds;
        let is_cleared = world.progress.outcome == Outcome::Cleared;
        self.play(world.content(), if is_cleared { &sounds.results } else { &sounds.game_over });
    }

    /// Starts the sounds of the session's last tick.
    pub fn follow_tick(&mut self, session: &Session) {
        if let Some(audio) = &mut self.0
            && !session.is_attract()
            && session.speed <= FASTEST_HEARD
        {
            audio.follow(session.world());
        }
    }

    /// Sets the loudness and the music. It is called for each frame.
    pub fn mix(&mut self, session: &Session, settings: &Settings, is_paused: bool) {
        let Some(audio) = &mut self.0 else { return };
        let share = |volume: u32| volume as f32 / Settings::LOUDEST as f32;
        let duck = if is_paused || session.is_held { DUCKED } else { 1.0 };
        audio.set_volumes(Volumes { music: share(settings.music) * duck, effects: share(settings.effects) });
        let world = session.world();
        let music = if session.is_attract() {
            &*world.content().game.menu_sounds.music
        } else if session.epilogue.is_some() {
            &Name::default()
        } else {
            &world.progress.music
        };
        audio.set_music(world.content(), music);
    }
}
