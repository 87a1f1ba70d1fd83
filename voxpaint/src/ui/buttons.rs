//! Actions as buttons. A panel shows them, and `App` carries out those that were clicked.

use eframe::egui::{self, Ui};

use super::actions::{self, Action};
use super::icons;
use super::shortcuts::shortcut_text;
use crate::files::settings::Settings;

pub struct Buttons<'a> {
    pub settings: &'a Settings,
    /// The ids of the actions that show as switched on.
    pub active: Vec<&'static str>,
    pub clicked: Vec<&'static Action>,
}

impl Buttons<'_> {
    /// A button for the action `id`, with its icon and any `text`.
    pub fn button(&mut self, ui: &mut Ui, id: &str, text: &str, size: [f32; 2]) {
        let Some(action) = actions::by_id(id) else { return };
        let response =
            icons::button(ui, action.icon, text, action.label, self.active.contains(&id), size.into());
        let response = response.on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.strong(action.label);
                ui.weak(shortcut_text(action, self.settings));
            });
            if !action.help.is_empty() {
                ui.label(action.help);
            }
        });
        if response.clicked() {
            self.clicked.push(action);
        }
    }

    pub fn text_button(&mut self, ui: &mut Ui, id: &str, text: &str) {
        if ui.button(text).clicked() {
            self.clicked.extend(actions::by_id(id));
        }
    }

    /// Buttons of one size, with icons only.
    pub fn icons(&mut self, ui: &mut Ui, ids: &[&str], size: [f32; 2]) {
        for id in ids {
            self.button(ui, id, "", size);
        }
    }

    pub fn menu_item(&mut self, ui: &mut Ui, action: &'static Action) {
        let item = egui::Button::selectable(self.active.contains(&action.id), action.label)
            .shortcut_text(shortcut_text(action, self.settings));
        let mut item = ui.add(item);
        if !action.help.is_empty() {
            item = item.on_hover_text(action.help);
        }
        if item.clicked() {
            self.clicked.push(action);
        }
    }
}
