//! The menu bar.

use std::path::PathBuf;

use eframe::egui::{self, Ui};
use voxcade_files::printable;

use super::actions::MENUS;
use super::buttons::Buttons;

/// Returns the recent file that was chosen.
pub fn show(ui: &mut Ui, buttons: &mut Buttons) -> Option<PathBuf> {
    let mut chosen = None;
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, groups) in MENUS {
            ui.menu_button(*title, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for action in group.iter().filter(|action| action.id != "redoAlso") {
                        buttons.menu_item(ui, action);
                        if action.id == "open" {
                            chosen = recent_files(ui, &buttons.settings.recent);
                        }
                    }
                }
            });
        }
    });
    chosen
}

fn recent_files(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                if ui.button(printable(&path.to_string_lossy())).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
    });
    chosen
}
