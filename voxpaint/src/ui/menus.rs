//! The menu bar, with the switches of the view at its end.

use std::path::{Path, PathBuf};

use eframe::egui::{self, DragValue, Ui};
use voxcade_files::printable;

use super::actions::{Action, MENUS};
use super::buttons::Buttons;
use super::style::SMALL_BUTTON;
use super::view::View;
use super::workspace::Workspace;
use crate::script::Generator;

pub enum MenuChoice {
    Recent(PathBuf),
    Generator(Generator),
}

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    view: &mut View,
    buttons: &mut Buttons,
    data_dir: &Path,
) -> Option<MenuChoice> {
    let mut choice = None;
    let height = ui.ctx().content_rect().height() - 50.0;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(SMALL_BUTTON[1]);
        ui.spacing_mut().button_padding.x = 4.0;
        for (title, groups) in MENUS {
            ui.menu_button(*title, |ui| {
                let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                choice = area.show(ui, |ui| items(ui, groups, buttons, data_dir)).inner;
            });
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            buttons.button(ui, "search", "Find", [64.0, SMALL_BUTTON[1]]);
            ui.separator();
            buttons.icons(
                ui,
                &["render", "browser", "unlit", "grid", "orthographic", "frameSelection", "slice"],
                SMALL_BUTTON,
            );
            if let Some(top) = &mut workspace.editor.slice {
                ui.add(DragValue::new(top).speed(0.1).range(-1_000_000..=1_000_000).prefix("Up to Z "));
            }
            view.references.menu(ui);
        });
    });
    choice
}

fn items(
    ui: &mut Ui,
    groups: &[&'static [Action]],
    buttons: &mut Buttons,
    data_dir: &Path,
) -> Option<MenuChoice> {
    let mut choice = None;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for action in group.iter().filter(|action| action.is_listed()) {
            buttons.menu_item(ui, action);
            match action.id {
                "open" => choice = recent_files(ui, &buttons.settings.recent).map(MenuChoice::Recent),
                "addPart" => choice = generators(ui, data_dir).map(MenuChoice::Generator),
                _ => {}
            }
        }
    }
    choice
}

fn generators(ui: &mut Ui, data_dir: &Path) -> Option<Generator> {
    let mut chosen = None;
    ui.menu_button("Generate", |ui| {
        for generator in Generator::all(data_dir) {
            if ui.button(format!("{}…", printable(&generator.name))).clicked() {
                chosen = Some(generator);
            }
        }
        ui.separator();
        ui.weak("Add your own")
            .on_hover_text(format!("Put .luau files in {}", Generator::folder(data_dir).display()));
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
