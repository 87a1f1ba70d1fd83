//! Where keys, buttons and pointers go: into play, to a screen, or to a seat.

use glam::Vec2;
use voxcade_defs::{MouseButton, Name};
use voxcade_sim::Outcome;

use super::App;
use super::joining::{self, Wish};
use super::keys::{self, Focus, KeyMeaning, KeyPress, KeyState};
use super::pointers::{Pointer, PointerEvent, PointerMeaning};
use super::transport::{self, Scrub};
use crate::controls::{
    self, Bindings, Button, Control, Device, Key, MenuInput, PadEvent, PadId, PadState, is_pad,
};
use crate::menus::{Command, Origin, Reaction, Screen};
use crate::notices::{notice, or_notice};
use crate::session::Source;

impl App {
    fn focus(&self) -> Focus {
        match self.screens.top() {
            Some(Screen::Pause) => Focus::Pause,
            Some(&Screen::Rebind(control, half)) => Focus::Rebind(control, half),
            Some(Screen::Signing(_)) => Focus::Typing,
            Some(_) => Focus::Menu,
            None if self.game.session.epilogue.is_some() => Focus::Epilogue,
            None if self.is_flying() => Focus::Flight,
            None => Focus::Scene,
        }
    }

    pub(super) fn follow_pads(&mut self, pads: Vec<PadState>) {
        for event in self.controls.follow_pads(pads) {
            match event {
                PadEvent::Button { key, is_down: true } => self.press(&key, KeyState::Pressed),
                PadEvent::Button { key, is_down: false } => self.press(&key, KeyState::Released),
                PadEvent::Unplugged(pad) => self.lose_pad(pad),
            }
        }
    }

    fn lose_pad(&mut self, pad: PadId) {
        let source = controls::Source::Pad(pad);
        if matches!(self.screens.top(), Some(Screen::Lobby(_))) {
            return self.commands().leave_seat(source);
        }
        let had_seat = self.controls.seats.vacate(source);
        let was_in_use = if self.players() > 1 { had_seat } else { self.controls.device == Device::Gamepad };
        if was_in_use && self.game.session.run().is_some() {
            notice(joining::UNPLUGGED);
            self.pause();
        }
    }

    /// A run of several players does not go on with a seat empty, unless they say so.
    pub(super) fn seat_players(&mut self) {
        let players = self.players();
        if players == 1 || self.game.session.run().is_none_or(|run| run.autopilot) {
            return;
        }
        let pads = self.controls.pad_ids();
        self.controls.seats.provide(players, &pads);
        let has_vacancy = self.controls.seats.has_vacancy();
        self.has_offered_seats |= matches!(self.screens.top(), Some(Screen::Players));
        if has_vacancy && !self.has_offered_seats && matches!(self.focus(), Focus::Flight | Focus::Pause) {
            self.pause();
            self.screens.push(Screen::Players);
            self.has_offered_seats = true;
        }
        self.has_offered_seats &= has_vacancy;
    }

    /// A key of the keyboard.
    pub fn key(&mut self, key: &Name, state: KeyState) {
        self.press(&Key { name: key.clone(), pad: 0 }, state);
    }

    /// What a key writes, on the player's own layout.
    pub fn type_text(&mut self, text: &str) {
        if self.focus() == Focus::Typing && !self.has_modifier {
            for letter in text.chars().filter(|letter| !letter.is_control()) {
                self.execute(Command::Type(letter), 1, Origin::MenuKey);
                self.screens.select_last_row();
            }
        }
    }

    fn is_shared_with_fingers(&self) -> bool {
        let has_seats = self.players() > 1 || matches!(self.screens.top(), Some(Screen::Lobby(_)));
        has_seats && self.controls.device == Device::Touch && self.controls.seats.pointing_player().is_some()
    }

    fn press(&mut self, key: &Key, state: KeyState) {
        // A partner's gamepad must not take the buttons on the screen from one who plays by touch.
        let is_partner = is_pad(&key.name) && self.is_shared_with_fingers();
        self.controls.set(key, state != KeyState::Released);
        if is_partner {
            self.controls.device = Device::Touch;
        }
        if state == KeyState::Released || (state == KeyState::Pressed && self.take_seat(key)) {
            return;
        }
        let press = KeyPress {
            key: &key.name,
            control: self.controls.control(&key.name, self.bindings(), self.players()),
            is_repeat: state == KeyState::Repeated,
            has_modifier: self.has_modifier,
        };
        match keys::meaning(&press, self.focus()) {
            None => {}
            Some(KeyMeaning::Fullscreen) => self.execute(Command::ToggleFullscreen, 1, Origin::MenuKey),
            Some(KeyMeaning::Play(Control::Pause)) => self.pause(),
            Some(KeyMeaning::Play(_)) => self.controls.tap(key),
            Some(KeyMeaning::Menu(input, origin)) => self.menu_input(input, origin),
            Some(KeyMeaning::Erase) => self.execute(Command::Erase, 1, Origin::MenuKey),
            Some(KeyMeaning::Bind(control, half)) => {
                let content = self.game.session.world().content();
                self.settings.update(|settings| {
                    *settings.chosen_keys_mut(content) =
                        Bindings::new(content, settings).for_half(half).with(control, &key.name);
                });
                self.execute(Command::Back, 1, Origin::MenuKey);
            }
            Some(KeyMeaning::SkipToRestart) => {
                self.open_results();
                self.menu_input(MenuInput::Restart, Origin::MenuKey);
            }
        }
    }

    /// Says whether the press was for a seat, and not for the menu.
    fn take_seat(&mut self, key: &Key) -> bool {
        if self.has_modifier || !matches!(self.screens.top(), Some(Screen::Lobby(_) | Screen::Players)) {
            return false;
        }
        let Some(wish) = joining::wish(key, self.bindings(), &self.controls.seats) else { return false };
        match wish {
            Wish::Join(source) => self.commands().take_seat(source),
            Wish::Leave(source) => self.commands().leave_seat(source),
            Wish::StepShip(seat, step) => self.commands().step_ship(seat, step),
        }
        self.sound.play_step(&self.game.library.content);
        true
    }

    /// Until something else is used, as on a phone before its first tap.
    #[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code, reason = "only a page knows"))]
    pub fn expect_fingers(&mut self) {
        self.controls.device = Device::Touch;
    }

    /// The mouse's left button, or a finger. `id` tells one finger from another, and `at` is in pixels.
    pub fn pointer(&mut self, event: PointerEvent, id: u64, at: Vec2, device: Device) {
        if event == PointerEvent::Down {
            self.take_up(device);
        }
        let pointer = Pointer { event, id, at, device };
        let meaning = if self.is_flying() {
            self.pointers.steer(pointer, &mut self.controls.pointing, self.game.session.world())
        } else {
            self.pointers.meaning(pointer)
        };
        if let Some(meaning) = meaning {
            self.act_on(meaning);
        }
    }

    /// A screen may offer another device other rows, and the hotspots are then of rows that have gone.
    fn take_up(&mut self, device: Device) {
        if device != self.controls.device {
            let offered = self.menu().map(|menu| menu.commands);
            self.controls.device = device;
            if self.menu().map(|menu| menu.commands) != offered {
                self.pointers.reset();
            }
        }
    }

    fn act_on(&mut self, meaning: PointerMeaning) {
        let session = &mut self.game.session;
        match meaning {
            PointerMeaning::Hover(row) => self.point_at(row),
            // Hammering beside the rows keeps their guard up too.
            PointerMeaning::Press(row) => {
                if !self.screens.admit(MenuInput::Accept, Origin::Pointer) {
                    self.pointers.drop_press();
                } else if let Some(row) = row {
                    self.point_at(row);
                }
            }
            PointerMeaning::Click { row, input } => {
                self.point_at(row);
                self.menu_input(input, Origin::Pointer);
            }
            PointerMeaning::Scroll(pixels) => self.screens.scroll(pixels, self.pointers.scroll_range),
            PointerMeaning::Pause => self.pause(),
            PointerMeaning::Button(input) => self.menu_input(input, Origin::Pointer),
            PointerMeaning::Seek(share) => {
                self.pointers.scrub.get_or_insert_with(|| Scrub::begin(session)).wanted = Some(share);
            }
            PointerMeaning::EndSeek(share) => {
                if let Some(mut scrub) = self.pointers.scrub.take() {
                    scrub.wanted = share.or(scrub.wanted);
                    scrub.end(session);
                }
            }
            PointerMeaning::Tap if self.screens.is_empty() => {
                self.menu_input(MenuInput::Accept, Origin::Pointer)
            }
            PointerMeaning::Tap => {}
        }
    }

    /// What the pointers have asked for since the last frame.
    pub(super) fn follow_pointers(&mut self) {
        if let Some(scrub) = &mut self.pointers.scrub {
            scrub.follow(&mut self.game.session);
        }
    }

    /// The mouse's other buttons.
    pub fn mouse_button(&mut self, button: MouseButton, is_down: bool) {
        let is_for_play = is_down && self.focus() == Focus::Flight;
        self.controls.pointing.set(Button::Mouse(button), is_for_play);
    }

    pub(super) fn pause(&mut self) {
        if self.focus() == Focus::Flight && self.game.session.world().progress.outcome == Outcome::Running {
            self.screens.push(Screen::Pause);
            self.release_input();
            or_notice(self.game.autosave());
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
}
