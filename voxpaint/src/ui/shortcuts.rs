//! Shortcuts, and the sheet that shows and changes them.

use eframe::egui::{self, Event, Key, KeyboardShortcut, Modifiers};

use super::actions::{self, Action, MENUS};
use super::{App, heading};

#[derive(Default)]
pub struct State {
    pub is_sheet_open: bool,
    /// The action whose new shortcut is the next key.
    rebinding: Option<&'static Action>,
}

const MOUSE: [(&str, &str); 6] = [
    ("Orbit", "Right drag, or two fingers"),
    ("Pan", "Middle drag, Space+drag, or Shift+orbit"),
    ("Zoom", "Wheel, or pinch"),
    ("Pick a colour", "Alt+click"),
    ("Cancel a drag", "Esc"),
    ("Change a shortcut", "Click it; Backspace clears it"),
];

/// `Ctrl` stands for Command on a Mac.
fn parse(text: &str) -> Option<KeyboardShortcut> {
    let has = |modifier: &str| text.split('+').any(|word| word == modifier);
    let modifiers =
        Modifiers { command: has("Ctrl"), shift: has("Shift"), alt: has("Alt"), ..Modifiers::NONE };
    Some(KeyboardShortcut::new(modifiers, Key::from_name(text.rsplit('+').next()?)?))
}

fn written(modifiers: Modifiers, key: &str) -> String {
    let held = [(modifiers.command, "Ctrl+"), (modifiers.shift, "Shift+"), (modifiers.alt, "Alt+")];
    held.into_iter().filter(|modifier| modifier.0).map(|modifier| modifier.1).chain([key]).collect()
}

/// A shortcut as people read it.
pub fn spelled(text: &str) -> String {
    let symbol = |key: Key| {
        Some(key.symbol_or_name())
            .filter(|symbol| symbol.is_ascii() && ![",", "."].contains(symbol))
            .unwrap_or(key.name())
    };
    parse(text).map(|shortcut| written(shortcut.modifiers, symbol(shortcut.logical_key))).unwrap_or_default()
}

impl App {
    fn keys_of(&self, action: &Action) -> &str {
        self.settings.keys.get(action.id).map_or(action.keys, String::as_str)
    }

    pub(super) fn shortcut_text(&self, action: &Action) -> String {
        spelled(self.keys_of(action)).replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
    }

    fn bound_to(&self, modifiers: Modifiers, key: Key) -> Option<&'static Action> {
        let wanted = parse(&written(modifiers, key.name()));
        actions::all().find(|action| parse(self.keys_of(action)) == wanted)
    }

    pub(super) fn take_shortcuts(&mut self) {
        if !self.dialogs.is_empty() || egui::Popup::is_any_open(&self.context) {
            return;
        }
        let is_typing = self.context.text_edit_focused();
        for event in self.context.input(|input| input.events.clone()) {
            // The window system turns three shortcuts into events of their own.
            let (modifiers, key) = match event {
                Event::Key { key, modifiers, pressed: true, .. } => (modifiers, key),
                Event::Copy if !is_typing => (Modifiers::COMMAND, Key::C),
                Event::Cut if !is_typing => (Modifiers::COMMAND, Key::X),
                Event::Paste(_) if !is_typing => (Modifiers::COMMAND, Key::V),
                _ => continue,
            };
            if ["Shift", "Control", "Alt", "Super"].iter().any(|modifier| key.name().starts_with(modifier)) {
                continue;
            } else if let Some(action) = self.keys.rebinding.take() {
                self.rebind(action, modifiers, key);
            } else if key == Key::Escape && self.pointer.is_dragging() {
                self.interrupt();
            } else if let Some(action) = self
                .bound_to(modifiers, key)
                .filter(|action| !is_typing || matches!(action.id, "save" | "console" | "quit"))
            {
                // Saving in the middle of a stroke keeps the stroke.
                if action.id == "save" {
                    self.end_drag();
                }
                self.run(action);
            } else {
                continue;
            }
            self.context.input_mut(|input| input.consume_key(modifiers, key));
        }
    }

    fn rebind(&mut self, action: &Action, modifiers: Modifiers, key: Key) {
        if key == Key::Escape {
            return;
        }
        if let Some(other) = self.bound_to(modifiers, key).filter(|other| other.id != action.id) {
            self.settings.keys.insert(other.id.to_owned(), String::new());
            self.message = format!("That was the shortcut of \"{}\", which now has none.", other.label);
        }
        self.settings.keys.insert(
            action.id.to_owned(),
            if key == Key::Backspace { String::new() } else { written(modifiers, key.name()) },
        );
        self.save_settings();
    }

    pub(super) fn save_settings(&mut self) {
        if let Err(problem) = self.settings.save() {
            self.message = problem;
        }
    }

    pub(super) fn shortcut_sheet(&mut self) {
        let (context, mut is_open) = (self.context.clone(), self.keys.is_sheet_open);
        let window = egui::Window::new("Shortcuts")
            .open(&mut is_open)
            .collapsible(false)
            .vscroll(true)
            .default_size([960.0, 670.0]);
        window.anchor(egui::Align2::CENTER_CENTER, [0.0; 2]).show(&context, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 0.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.columns(4, |columns| {
                heading(&mut columns[0], "Mouse and trackpad");
                MOUSE.iter().for_each(|(what, how)| {
                    drop(columns[0].horizontal_wrapped(|ui| (ui.label(*what), ui.weak(*how))))
                });
                for ((title, groups), column) in
                    MENUS.iter().zip([0, 0, 1, 1, 3, 2, 2, 3, 1].into_iter().cycle())
                {
                    heading(&mut columns[column], title);
                    groups
                        .iter()
                        .copied()
                        .flatten()
                        .for_each(|action| self.shortcut_row(&mut columns[column], action));
                }
                columns[0].add_space(10.0);
                if columns[0].button("Restore the usual shortcuts").clicked() {
                    self.settings.keys.clear();
                    self.save_settings();
                }
            });
        });
        self.keys.is_sheet_open = is_open;
        self.keys.rebinding = self.keys.rebinding.filter(|_| is_open);
    }

    fn shortcut_row(&mut self, ui: &mut egui::Ui, action: &'static Action) {
        let is_waiting = self.keys.rebinding.is_some_and(|waiting| waiting.id == action.id);
        let keys = if is_waiting { "press a key".to_owned() } else { self.shortcut_text(action) };
        if ui
            .add(
                egui::Button::selectable(is_waiting, action.label)
                    .right_text(egui::RichText::new(keys).color(super::ACCENT)),
            )
            .clicked()
        {
            self.keys.rebinding = Some(action);
        }
    }
}
