//! Actions as buttons and as the menu bar.

use eframe::egui::{self, Ui};

use super::actions::{self, Action, Effect, MENUS};
use super::{App, icons};

impl App {
    fn is_on(&mut self, action: &Action) -> bool {
        match action.effect {
            Effect::Tool(tool) => self.tool == tool,
            Effect::Mode(mode) => self.editor.mode == mode && self.tool.has_modes(),
            Effect::Toggle(switch) => *switch(self),
            Effect::Mirror(axis) => self.editor.mirror[axis].is_some(),
            Effect::Edit(_) | Effect::Change(_) | Effect::Ask(_) | Effect::Run(_) => {
                action.id == "slice" && self.editor.slice.is_some()
            }
        }
    }

    /// A button for the action `id`, with its icon and any `text`.
    pub(super) fn button(&mut self, ui: &mut Ui, id: &str, text: &str, size: [f32; 2]) {
        let Some(action) = actions::all().find(|action| action.id == id) else { return };
        let (keys, response) = (
            self.shortcut_text(action),
            icons::button(ui, action.icon, text, action.label, self.is_on(action), size.into()),
        );
        let response = response.on_hover_ui(|ui| {
            ui.horizontal(|ui| (ui.strong(action.label), ui.weak(keys)));
            if !action.help.is_empty() {
                ui.label(action.help);
            }
        });
        if response.clicked() {
            self.run(action);
        }
    }

    pub(super) fn menus(&mut self, ui: &mut Ui) {
        egui::MenuBar::new().ui(ui, |ui| {
            for (title, groups) in MENUS {
                ui.menu_button(*title, |ui| {
                    for (index, group) in groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for action in group.iter().filter(|action| action.id != "redoAlso") {
                            if ui
                                .add(
                                    egui::Button::selectable(self.is_on(action), action.label)
                                        .shortcut_text(self.shortcut_text(action)),
                                )
                                .clicked()
                            {
                                self.run(action);
                            }
                        }
                        if (*title, index) == ("File", 0) {
                            ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
                                ui.menu_button("Open recent", |ui| self.recent_files(ui))
                            });
                        }
                    }
                });
            }
        });
    }
}
