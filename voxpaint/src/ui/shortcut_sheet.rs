//! The sheet that shows and changes the shortcuts.

use eframe::egui::{self, Key, KeyboardShortcut, Ui};

use super::actions::{Action, MENUS};
use super::shortcuts::{bound_to, shortcut_text, written};
use super::style::{ACCENT, heading};
use crate::files::settings::Settings;

const MOUSE: [(&str, &str); 6] = [
    ("Orbit", "Right drag, or two fingers"),
    ("Pan", "Middle drag, Space+drag, or Shift+orbit"),
    ("Zoom", "Wheel, or pinch"),
    ("Pick a colour", "Alt+click"),
    ("Cancel a drag", "Esc"),
    ("Change a shortcut", "Click it; Backspace clears it"),
];

#[derive(Default)]
pub struct ShortcutSheet {
    pub is_open: bool,
    /// The action whose new shortcut is the next key.
    rebinding: Option<&'static Action>,
}

impl ShortcutSheet {
    /// Takes a key if an action is waiting for one, and says whether it did.
    pub fn take_key(
        &mut self,
        shortcut: KeyboardShortcut,
        settings: &mut Settings,
        message: &mut String,
    ) -> bool {
        let Some(action) = self.rebinding.take() else { return false };
        let KeyboardShortcut { modifiers, logical_key: key } = shortcut;
        if key == Key::Escape {
            return true;
        }
        let keys = if key == Key::Backspace { String::new() } else { written(modifiers, key.name()) };
        let saved = settings.update(|settings| {
            if let Some(other) = bound_to(shortcut, settings)
                && other.id != action.id
            {
                settings.keys.insert(other.id.to_owned(), String::new());
                *message = format!("That was the shortcut of \"{}\", which now has none.", other.label);
            }
            settings.keys.insert(action.id.to_owned(), keys);
        });
        if let Err(problem) = saved {
            *message = problem.to_string();
        }
        true
    }

    pub fn show(&mut self, context: &egui::Context, settings: &mut Settings, message: &mut String) {
        let mut is_open = self.is_open;
        let window = egui::Window::new("Shortcuts")
            .open(&mut is_open)
            .collapsible(false)
            .vscroll(true)
            .default_size([960.0, 670.0])
            .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
        window.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 0.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.columns(4, |columns| {
                if columns[0].button("Restore the usual shortcuts").clicked()
                    && let Err(problem) = settings.update(|settings| settings.keys.clear())
                {
                    *message = problem.to_string();
                }
                self.fill(columns, settings);
            });
        });
        self.is_open = is_open;
        if !is_open {
            self.rebinding = None;
        }
    }

    fn fill(&mut self, columns: &mut [Ui], settings: &Settings) {
        heading(&mut columns[0], "Mouse and trackpad");
        for (what, how) in MOUSE {
            columns[0].horizontal_wrapped(|ui| {
                ui.label(what);
                ui.weak(how);
            });
        }
        for (title, groups) in MENUS {
            let height = |&column: &usize| columns[column].min_rect().height() as u32;
            let column = (0..columns.len()).min_by_key(height).unwrap_or(0);
            heading(&mut columns[column], title);
            for action in groups.iter().copied().flatten() {
                self.row(&mut columns[column], action, settings);
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, action: &'static Action, settings: &Settings) {
        let is_waiting = self.rebinding.is_some_and(|waiting| waiting.id == action.id);
        let keys = if is_waiting { "press a key".to_owned() } else { shortcut_text(action, settings) };
        let button = egui::Button::selectable(is_waiting, action.label)
            .right_text(egui::RichText::new(keys).color(ACCENT));
        if ui.add(button).clicked() {
            self.rebinding = Some(action);
        }
    }
}
