//! The menus, and who plays.

use egui::{ComboBox, DragValue, MenuBar, Ui};
use voxcade_defs::{Choice, Difficulty, MAX_PLAYERS};

use super::actions::{self, ADDITIONS, NUDGES, PLAY, REDO, RUN, SEEKS, SELECTION, UNDO, VIEWS};
use super::desk::Desk;

const GRIDS: [f32; 4] = [0.25, 0.5, 1.0, 2.0];

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    MenuBar::new().ui(ui, |ui| {
        menus(ui, desk);
        ui.separator();
        PLAY.button(ui, desk, "Play from here");
        ui.separator();
        player(ui, desk);
        ui.separator();
        let choices = &mut *desk.choices;
        ui.checkbox(&mut choices.snaps, "Snap").on_hover_text("Alt turns it off for one drag");
        ComboBox::from_id_salt("grid").width(50.0).selected_text(choices.grid.to_string()).show_ui(
            ui,
            |ui| {
                for grid in GRIDS {
                    ui.selectable_value(&mut choices.grid, grid, grid.to_string());
                }
            },
        );
        ui.separator();
        ui.checkbox(&mut choices.uses_game_camera, "Game's camera");
        ui.checkbox(&mut choices.shows_trails, "Trails");
        ui.checkbox(&mut choices.shows_states, "States");
    });
}

fn menus(ui: &mut Ui, desk: &mut Desk) {
    ui.menu_button("Edit", |ui| {
        actions::menu(ui, desk, &[UNDO, REDO]);
        for group in [SELECTION, NUDGES, ADDITIONS] {
            ui.separator();
            actions::menu(ui, desk, group);
        }
    });
    ui.menu_button("View", |ui| {
        actions::menu(ui, desk, &[RUN, PLAY]);
        for group in [SEEKS, VIEWS] {
            ui.separator();
            actions::menu(ui, desk, group);
        }
    });
}

fn player(ui: &mut Ui, desk: &mut Desk) {
    let mut player = desk.editor.player();
    ui.selectable_value(&mut player.is_recorded, false, "Autopilot");
    ui.selectable_value(&mut player.is_recorded, true, "My last run")
        .on_hover_text("What you last played here, or else the game's latest replay of this level");
    ui.add_enabled_ui(!player.is_recorded, |ui| {
        let difficulty =
            ComboBox::from_id_salt("difficulty").width(64.0).selected_text(player.difficulty.word());
        difficulty.show_ui(ui, |ui| {
            for choice in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
                ui.selectable_value(&mut player.difficulty, choice, choice.word());
            }
        });
        ui.add(DragValue::new(&mut player.players).range(1..=MAX_PLAYERS).speed(0.03).prefix("players "));
        ui.add(DragValue::new(&mut player.seed).speed(0.1).prefix("seed "));
    });
    if player.is_recorded && !desk.editor.has_recording() {
        find_replay(desk);
    }
    desk.editor.set_player(player);
}

fn find_replay(desk: &mut Desk) {
    let level = desk.editor.level().name.clone();
    let mut replays = desk.host.replays(&desk.editor.baked().content, &level);
    if !replays.any(|replay| desk.editor.keep_replay(&replay)) {
        desk.editor.notice =
            Some("You have not played this level yet. F5 plays it from the playhead.".to_owned());
    }
}
