//! The whole game with no window: it takes input and time, and fills a stage.

mod commands;
mod dropping;
mod flow;
mod freezing;
mod input;
mod picture;
#[cfg(not(target_family = "wasm"))]
mod revision;
mod scoring;
mod session;

use std::sync::Arc;

use glam::Vec2;
pub use input::Pointer;
pub use session::{Session, Source};
use voxcade_defs::Name;
use voxcade_sim::{Content, Cue};

use crate::audio::Audio;
use crate::controls::{Bindings, Controls};
use crate::menus::{Context, Menu, Open, Screen};
use crate::packs::Packs;
use crate::run::Archive;
use crate::stage::Spot;
use crate::store::{Document, Scores, Settings, copies};
use crate::{Failure, notices};

/// Seconds that a notice stays.
const NOTICE_TIME: f32 = 8.0;

pub struct App {
    pub session: Session,
    /// What new games are played from.
    pub content: Arc<Content>,
    pub settings: Document<Settings>,
    /// A notice that stays until it is taken away.
    pub banner: Option<String>,
    /// Whether the player has quit.
    pub is_done: bool,
    /// The screens over the session, the topmost last.
    screens: Vec<Open>,
    pub packs: Packs,
    scores: Document<Scores>,
    controls: Controls,
    audio: Option<Audio>,
    /// Each with the time when it came.
    notices: Vec<(String, f32)>,
    /// Seconds since the start, and their number when the top screen last changed.
    clock: f32,
    opened: f32,
    /// Whether the frozen run in the data folder is this one.
    owns_frozen_run: bool,
    /// The last picture's size and spots.
    size: Vec2,
    spots: Vec<(Vec2, Vec2, Spot)>,
    /// The pointer that drags the ship, and where it last was.
    dragger: Option<(u64, Vec2)>,
    /// What first went wrong, for the exit code.
    failure: Option<Failure>,
}

impl App {
    /// A game that starts with `source`, or on the title screen.
    pub fn new(packs: Packs, source: Option<Source>) -> Result<Self, Failure> {
        let content = packs.load_with_hangar(&Content::default())?;
        let is_title = source.is_none();
        let mut session = match source {
            Some(source) => Session::new(source),
            None => Session::attract(&content, &content.find_level(None).map_err(Failure)?)?,
        };
        if let Some(run) = session.run() {
            run.archive = Archive::Due;
        }
        let (banner, screens, audio, notices, spots, dragger, failure) = Default::default();
        let mut app = Self {
            session,
            content,
            packs,
            settings: Document::load("settings"),
            scores: Document::load("scores"),
            controls: Controls::new(),
            is_done: false,
            owns_frozen_run: false,
            clock: 0.0,
            opened: 0.0,
            size: Vec2::ONE,
            banner,
            screens,
            audio,
            notices,
            spots,
            dragger,
            failure,
        };
        if is_title {
            app.open_title();
        }
        Ok(app)
    }

    pub fn open_audio(&mut self) {
        self.audio = Audio::open();
        self.audio.iter_mut().for_each(|audio| audio.prepare(self.session.world()));
    }

    /// Whether a menu has stopped a run.
    pub fn is_paused(&self) -> bool {
        matches!(self.screens.first(), Some(Open { screen: Screen::Pause | Screen::Fault(_), .. }))
    }

    /// Whether the player's input steers a ship.
    pub fn is_flying(&self) -> bool {
        self.screens.is_empty() && matches!(self.session.source, Source::Live(_))
    }

    fn bindings(&self) -> Bindings<'_> {
        Bindings(&self.settings.value.bindings)
    }

    /// The top screen as it is now.
    fn menu(&self) -> Option<Menu> {
        Some(self.screens.last()?.menu(&Context {
            content: &self.content,
            settings: &self.settings.value,
            scores: &self.scores.value,
            labels: &self.bindings().labels(self.controls.device),
            clock: self.clock,
            is_upright: self.size.x < self.size.y,
        }))
    }

    fn open(&mut self, screen: Screen) {
        self.screens.push(Open::new(screen));
        self.controls.release();
        (self.opened, self.dragger) = (self.clock, None);
    }

    fn play_sound(&mut self, name: &Name) {
        self.audio.iter_mut().for_each(|audio| audio.play(&self.content, name, 1.0));
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.clock += seconds;
        self.controls.poll().into_iter().for_each(|(button, is_down)| self.key(&button, is_down));
        for _ in 0..if self.is_paused() { 0 } else { self.session.due(seconds) } {
            if !self.tick() {
                break;
            }
        }
        self.follow_session();
        self.notices.retain(|notice| self.clock - notice.1 < NOTICE_TIME);
        self.notices.extend(notices::take().into_iter().map(|notice| (notice, self.clock)));
        self.mix();
    }

    /// Runs one tick, and says whether there was one.
    pub fn tick(&mut self) -> bool {
        let input = self.controls.take(Bindings(&self.settings.value.bindings), self.session.world());
        if !self.session.step(input) {
            return false;
        }
        let (world, is_flying) = (self.session.world(), self.is_flying());
        if !matches!(self.session.source, Source::Attract(_)) && self.session.speed <= 2.0 {
            self.audio.iter_mut().for_each(|audio| audio.follow(world));
        }
        let shakes = world
            .cues()
            .iter()
            .filter_map(|cue| if let Cue::Shake(shake) = cue { Some(*shake) } else { None });
        if let Some(shake) = shakes.reduce(f32::max).filter(|_| is_flying && self.settings.value.rumble) {
            self.controls.rumble(shake);
        }
        // So that a crash loses no more than a wave.
        if world.cues().iter().any(|cue| matches!(cue, Cue::Checkpoint)) {
            self.freeze();
        }
        true
    }

    fn mix(&mut self) {
        let (duck, settings) =
            (if self.is_paused() || self.session.is_held { 0.55 } else { 1.0 }, &self.settings.value);
        let (Some(audio), world) = (&mut self.audio, self.session.world()) else { return };
        let [music, effects] =
            [settings.music, settings.effects].map(|volume| volume as f32 / Settings::LOUDEST as f32);
        audio.set_volumes([music * duck, effects]);
        let music = match &self.session.source {
            Source::Attract(_) => &*world.content().game.menu_sounds.music,
            _ if self.session.epilogue.is_some() => &Name::default(),
            _ => &world.progress.music,
        };
        audio.set_music(world.content(), music);
    }

    /// Puts everything away, and says what went wrong since the start.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.leave_run();
        copies::prune();
        self.failure.take().or(self.session.fault.take().map(Failure)).map_or(Ok(()), Err)
    }
}
