//! The whole game with no window: it takes input and time, and fills a stage.

mod commands;
mod input;
mod joining;
mod keys;
mod picture;
mod pointers;
mod sound;
#[cfg(test)]
mod tests;
mod transport;

use std::path::Path;
use std::rc::Rc;

use commands::Commands;
pub use keys::KeyState;
use picture::Picture;
pub use pointers::PointerEvent;
use pointers::Pointers;
use sound::Sound;
use voxcade_defs::AxisMouse;
use voxcade_sim::Cue;

use crate::controls::{Bindings, Controls, Device, Hint, PadState};
use crate::failure::Failure;
use crate::game::{Event, Game, Library};
use crate::menus::{Command, Context, Menu, Origin, Question, Screen, Screens};
use crate::notices::{NoticeBoard, or_notice};
use crate::packs::Packs;
use crate::platform;
use crate::session::Source;
use crate::stage::Stage;
use crate::store::{Document, Settings};
use crate::text::Text;

pub struct App {
    pub game: Game,
    pub settings: Document<Settings>,
    pub notices: NoticeBoard,
    pub has_quit: bool,
    /// Whether Ctrl, Alt or Cmd is down.
    pub has_modifier: bool,
    screens: Screens,
    controls: Controls,
    pointers: Pointers,
    sound: Sound,
    text: Rc<Text>,
    /// Whether the players know that a seat is empty.
    has_offered_seats: bool,
    was_fullscreen: bool,
    /// Seconds since the start.
    clock: f32,
}

/// Time, and what is shown.
impl App {
    /// A game that starts with `source`, or on the title screen.
    pub fn new(packs: Packs, source: Option<Source>) -> Result<Self, Failure> {
        let mut app = Self {
            game: Game::new(Library::load(packs)?, source)?,
            settings: Document::load("settings"),
            notices: NoticeBoard::default(),
            has_quit: false,
            has_modifier: false,
            screens: Screens::default(),
            controls: Controls::new(),
            pointers: Pointers::default(),
            sound: Sound::default(),
            text: Rc::default(),
            has_offered_seats: false,
            was_fullscreen: false,
            clock: 0.0,
        };
        app.follow_language();
        if app.game.session.is_attract() {
            app.commands().open_title();
        }
        Ok(app)
    }

    pub fn open_audio(&mut self) {
        self.sound = Sound::open(self.game.session.world());
    }

    /// Whether a menu has stopped a run.
    pub fn is_paused(&self) -> bool {
        matches!(self.screens.bottom(), Some(Screen::Pause | Screen::Fault(_)))
    }

    /// Whether the player's input steers a ship.
    pub fn is_flying(&self) -> bool {
        self.screens.is_empty() && self.game.session.run().is_some()
    }

    /// Whether the mouse has something to point at.
    pub fn needs_cursor(&self) -> bool {
        let aims = || self.bindings().scheme.axes.iter().any(|bound| bound.axis.mouse == AxisMouse::Point);
        let device = self.controls.device;
        !self.is_flying() || device == Device::Mouse || (device == Device::Keyboard && aims())
    }

    /// Of the game that is shown.
    pub fn bindings(&self) -> Bindings<'_> {
        Bindings::new(self.game.session.world().content(), &self.settings.value)
    }

    /// How many play the run, if there is one.
    pub fn players(&self) -> usize {
        self.game.session.run().map_or(1, |run| run.world.progress.players())
    }

    fn hints(&self) -> Vec<Hint> {
        self.controls.hints(self.bindings(), self.players(), &self.text)
    }

    fn follow_language(&mut self) {
        let content = &self.game.library.content;
        let code = &self.settings.value.language;
        if !self.text.is_of(content, code) {
            self.text = Rc::new(Text::new(content, code));
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        let pads = self.controls.read_pads();
        self.advance_with(pads, seconds);
    }

    fn advance_with(&mut self, pads: Vec<PadState>, seconds: f32) {
        self.clock += seconds;
        self.screens.advance(seconds);
        self.follow_pads(pads);
        self.follow_pointers();
        self.seat_players();
        self.follow_language();
        // The camera moves under a mouse that is still.
        if self.controls.pointing.cursor.is_some() {
            self.controls.pointing.cursor = self.pointers.mouse_on_plane();
        }
        let is_fullscreen = platform::fullscreen_state(self.settings.value.fullscreen) == Some(true);
        if self.was_fullscreen && !is_fullscreen {
            self.lose_focus();
        }
        self.was_fullscreen = is_fullscreen;
        if !self.is_paused() {
            for _ in 0..self.game.session.due(seconds) {
                if !self.tick() {
                    break;
                }
            }
        }
        self.follow_game();
        self.notices.advance(seconds);
        self.sound.mix(&self.game.session, &self.settings.value, self.is_paused());
    }

    /// Runs one tick, and says whether there was one.
    pub fn tick(&mut self) -> bool {
        let world = self.game.session.world();
        let input = self.controls.next_input(Bindings::new(world.content(), &self.settings.value), world);
        if !self.game.session.step(input) {
            return false;
        }
        self.sound.follow_tick(&self.game.session);
        let shakes = self.game.session.world().cues().iter().filter_map(|cue| match cue {
            Cue::Shake(strength) => Some(*strength),
            _ => None,
        });
        if let Some(strongest) = shakes.reduce(f32::max)
            && self.is_flying()
            && self.settings.value.rumble
        {
            self.controls.rumble(strongest, self.players());
        }
        // So that a crash loses no more than a wave.
        if self.game.session.run().is_some_and(|run| run.is_at_checkpoint()) {
            or_notice(self.game.autosave());
        }
        true
    }

    /// Opens the screen that the state of the game calls for.
    fn follow_game(&mut self) {
        if self.game.session.is_attract() {
            let preview = self.menu().and_then(|menu| menu.preview);
            return self.game.follow_attract(preview);
        }
        // A developer can take back the end of a level, or mend a fault.
        let is_stale = match self.screens.bottom() {
            Some(Screen::Results { .. }) => self.game.session.epilogue.is_none(),
            Some(Screen::Fault(_)) => self.game.session.fault.is_none(),
            _ => false,
        };
        if is_stale {
            self.screens.clear();
        }
        let Some(event) = self.game.follow() else { return };
        if !self.screens.is_empty() {
            return;
        }
        match event {
            Event::Fault(fault) => self.screens.push(Screen::Fault(fault)),
            Event::LevelOver => self.open_results(),
            Event::EndingOver => self.commands().open_finale(),
        }
        self.release_input();
    }

    fn open_results(&mut self) {
        let world = self.game.session.source.world();
        self.sound.play_results(world);
        self.screens.push(Screen::Results {
            world: Box::new(world.clone()),
            place: self.game.last_result.as_ref().and_then(|result| result.place),
            is_saved: self.game.has_progress(),
        });
    }

    /// The top screen as it is now.
    fn menu(&self) -> Option<Menu> {
        let settings = &self.settings.value;
        self.screens.menu(&Context {
            content: &self.game.library.content,
            packs: &self.game.library.packs,
            settings,
            scores: &self.game.scores.value,
            last_entry: self.game.last_entry(),
            text: &self.text,
            bindings: self.bindings(),
            hints: self.hints(),
            seats: &self.controls.seats,
            players: self.players(),
            fullscreen: platform::fullscreen_state(settings.fullscreen),
            clock: self.clock,
            is_upright: self.pointers.size.x < self.pointers.size.y,
            device: self.controls.device,
        })
    }

    fn picture(&self) -> Picture<'_> {
        Picture {
            game: &self.game,
            settings: &self.settings.value,
            menu: self.menu(),
            controls: &self.controls,
            hints: self.hints(),
            text: &self.text,
            notices: self.notices.shown(),
            banner: self.notices.banner.as_deref(),
            // The field makes way for the ships on show, if the game has any.
            only_scenery: matches!(self.screens.top(), Some(Screen::Hangar(_) | Screen::Lobby(_)))
                && !self.game.library.content.ships().is_empty(),
        }
    }

    pub fn compose(&mut self, stage: &mut Stage, size: [u32; 2]) {
        self.fit_picture(stage, size);
        self.picture().compose(stage, size);
        self.pointers.follow_picture(stage);
    }

    pub fn title(&self) -> String {
        self.picture().title()
    }
}

/// The window, and commands.
impl App {
    /// Losing the keyboard or the full screen, or being hidden, pauses the game.
    pub fn lose_focus(&mut self) {
        self.release_input();
        // A developer leaves the window to edit, and wants to see the game go on.
        if !self.game.session.run().is_some_and(|run| run.is_dev) {
            self.pause();
        }
    }

    /// The window's close button. If the run cannot be saved it asks, and a second press is the answer.
    pub fn request_quit(&mut self) {
        if matches!(self.screens.top(), Some(Screen::Question(Question::LeaveUnsaved { .. }))) {
            self.has_quit = true;
        } else {
            self.lose_focus();
            self.execute(Command::Quit, 1, Origin::MenuKey);
        }
    }

    pub fn gain_focus(&mut self) {
        self.commands().refresh();
    }

    /// Takes a file that was dropped on the window.
    pub fn take_file(&mut self, path: &Path, bytes: Vec<u8>) {
        let taken = self.commands().take_file(path, bytes);
        if or_notice(taken).is_some() {
            self.release_input();
            self.sound.prepare(self.game.session.world());
        }
    }

    fn execute(&mut self, command: Command, step: i32, origin: Origin) {
        self.sound.play_command(&self.game.library.content, &command);
        let stays_on_screen = command.is_stepped();
        or_notice(self.commands().execute(command, step, origin));
        self.follow_language();
        if !stays_on_screen {
            self.release_input();
            self.sound.prepare(self.game.session.world());
        }
    }

    fn commands(&mut self) -> Commands<'_> {
        Commands {
            game: &mut self.game,
            screens: &mut self.screens,
            settings: &mut self.settings,
            seats: &mut self.controls.seats,
            has_quit: &mut self.has_quit,
            text: &self.text,
        }
    }

    /// What was pressed on one screen means nothing to the next.
    fn release_input(&mut self) {
        self.controls.release();
        self.pointers.reset();
    }
}
