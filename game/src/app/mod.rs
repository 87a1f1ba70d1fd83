//! The whole game with no window: it takes input and time, and fills a stage.

mod commands;
mod keys;
mod picture;
mod pointers;
mod sound;
#[cfg(test)]
mod tests;
mod transport;

use std::path::Path;

use commands::Commands;
use glam::{UVec2, Vec2};
pub use keys::KeyState;
use keys::{Focus, KeyMeaning, KeyPress};
use picture::Picture;
pub use pointers::PointerEvent;
use pointers::{PointerMeaning, Pointers};
use sound::Sound;
use voxcade_defs::Name;
use voxcade_sim::{Cue, Outcome};

use crate::controls::{Action, Bindings, ButtonEvent, Controls, Device, MenuInput};
use crate::failure::Failure;
use crate::game::{Event, Game, Library};
use crate::menus::{Command, Context, Menu, Origin, Question, Reaction, Screen, Screens};
use crate::notices::{NoticeBoard, or_notice};
use crate::packs::Packs;
use crate::platform;
use crate::session::Source;
use crate::stage::Stage;
use crate::store::{Document, Settings};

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
            was_fullscreen: false,
            clock: 0.0,
        };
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
        !self.is_flying() || self.controls.device == Device::Mouse
    }

    pub fn advance(&mut self, seconds: f32) {
        self.clock += seconds;
        self.screens.advance(seconds);
        for ButtonEvent { button, is_down } in self.controls.poll() {
            self.key(&button, if is_down { KeyState::Pressed } else { KeyState::Released });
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
        let input =
            self.controls.next_input(Bindings(&self.settings.value.bindings), self.game.session.world());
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
            self.controls.rumble(strongest);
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
            controls: Bindings(&settings.bindings).names(self.controls.device),
            fullscreen: platform::fullscreen_state(settings.fullscreen),
            clock: self.clock,
            is_upright: self.pointers.size.x < self.pointers.size.y,
        })
    }

    fn picture(&self) -> Picture<'_> {
        Picture {
            game: &self.game,
            settings: &self.settings.value,
            menu: self.menu(),
            device: self.controls.device,
            notices: self.notices.shown(),
            banner: self.notices.banner.as_deref(),
            only_scenery: matches!(self.screens.top(), Some(Screen::Hangar(_))),
        }
    }

    pub fn compose(&mut self, stage: &mut Stage, size: [u32; 2]) {
        self.pointers.size = UVec2::from(size).as_vec2();
        self.picture().compose(stage, size);
        self.pointers.hotspots.clone_from(&stage.hotspots);
    }

    pub fn title(&self) -> String {
        self.picture().title()
    }
}

/// Input.
impl App {
    fn focus(&self) -> Focus {
        match self.screens.top() {
            Some(Screen::Pause) => Focus::Pause,
            Some(&Screen::Rebind(action)) => Focus::Rebind(action),
            Some(_) => Focus::Menu,
            None if self.game.session.epilogue.is_some() => Focus::Epilogue,
            None if self.is_flying() => Focus::Flight,
            None => Focus::Scene,
        }
    }

    pub fn key(&mut self, key: &Name, state: KeyState) {
        self.controls.set(key, state != KeyState::Released);
        if state == KeyState::Released {
            return;
        }
        let press = KeyPress {
            key,
            action: Bindings(&self.settings.value.bindings).action(key),
            is_repeat: state == KeyState::Repeated,
            has_modifier: self.has_modifier,
        };
        match keys::meaning(&press, self.focus()) {
            None => {}
            Some(KeyMeaning::Fullscreen) => self.execute(Command::ToggleFullscreen, 1, Origin::MenuKey),
            Some(KeyMeaning::Play(action)) => self.act(action),
            Some(KeyMeaning::Menu(input, origin)) => self.menu_input(input, origin),
            Some(KeyMeaning::Bind(action)) => {
                self.settings
                    .update(|settings| settings.bindings = Bindings(&settings.bindings).with(action, key));
                self.execute(Command::Back, 1, Origin::MenuKey);
            }
            Some(KeyMeaning::SkipToRestart) => {
                self.open_results();
                self.menu_input(MenuInput::Restart, Origin::MenuKey);
            }
        }
    }

    /// `id` tells one finger from another, and `at` is in pixels.
    pub fn pointer(&mut self, event: PointerEvent, id: u64, at: Vec2, device: Device) {
        if matches!(event, PointerEvent::Down) {
            self.controls.device = device;
        }
        let Some(meaning) = self.pointers.meaning(event, id, at, self.is_flying()) else { return };
        match meaning {
            PointerMeaning::Hover(row) => self.point_at(row),
            PointerMeaning::Click { row, input } => {
                self.point_at(row);
                self.menu_input(input, Origin::Pointer);
            }
            PointerMeaning::Play(action) => self.act(action),
            PointerMeaning::Button(input) => self.menu_input(input, Origin::Pointer),
            PointerMeaning::Seek(share) => transport::seek_to_share(&mut self.game.session, share),
            PointerMeaning::StartDrag => self.controls.drag = Some(Vec2::ZERO),
            PointerMeaning::Drag(shares) => {
                let field_width = self.game.session.world().level().field[0];
                *self.controls.drag.get_or_insert_default() += shares * field_width;
            }
            PointerMeaning::EndDrag => self.controls.drag = None,
            PointerMeaning::Tap if self.screens.is_empty() => {
                self.menu_input(MenuInput::Accept, Origin::Pointer)
            }
            // Hammering beside the rows keeps their guard up too.
            PointerMeaning::Tap => _ = self.screens.admit(MenuInput::Accept, Origin::Pointer),
        }
    }

    /// Does an action of play once.
    pub fn act(&mut self, action: Action) {
        if self.focus() != Focus::Flight {
            return;
        }
        if action != Action::Pause {
            self.controls.tap(action);
        } else if self.game.session.world().progress.outcome == Outcome::Running {
            self.screens.push(Screen::Pause);
            self.release_input();
            or_notice(self.game.autosave());
        }
    }

    /// Losing the keyboard or the full screen, or being hidden, pauses the game.
    pub fn lose_focus(&mut self) {
        self.release_input();
        // A developer leaves the window to edit, and wants to see the game go on.
        if !self.game.session.run().is_some_and(|run| run.is_dev) {
            self.act(Action::Pause);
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

    fn point_at(&mut self, row: usize) {
        if !self.screens.is_guarded_from(Origin::Pointer)
            && let Some(menu) = self.menu()
            && self.screens.select(row, &menu) == Reaction::Moved
        {
            self.sound.play_step(&self.game.library.content);
        }
    }

    fn menu_input(&mut self, input: MenuInput, origin: Origin) {
        let Some(menu) = self.menu() else { return self.scene_input(input, origin) };
        if !self.screens.admit(input, origin) {
            return;
        }
        match self.screens.react(input, &menu) {
            Reaction::Nothing => {}
            Reaction::Moved => self.sound.play_step(&self.game.library.content),
            Reaction::Chosen { command, step } => self.execute(command, step, origin),
        }
    }

    /// A key on a replay or on the ending.
    fn scene_input(&mut self, input: MenuInput, origin: Origin) {
        match (input, &self.game.session.source) {
            (MenuInput::Quit, _) => self.execute(Command::Quit, 1, origin),
            (MenuInput::Accept | MenuInput::Back, Source::Ending(_)) => self.commands().open_finale(),
            (MenuInput::Back, Source::Recorded(_)) => {
                self.execute(Command::Title, 1, origin);
                self.execute(Command::Replays, 1, origin);
            }
            _ => transport::steer(&mut self.game.session, input),
        }
    }

    fn execute(&mut self, command: Command, step: i32, origin: Origin) {
        self.sound.play_command(&self.game.library.content, &command);
        let stays_on_screen = command.is_stepped();
        or_notice(self.commands().execute(command, step, origin));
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
            has_quit: &mut self.has_quit,
        }
    }

    /// What was pressed on one screen means nothing to the next.
    fn release_input(&mut self) {
        self.controls.release();
        self.pointers.reset();
    }
}
