//! The modes and the tools.

use eframe::egui::Ui;

use super::actions;
use super::buttons::Buttons;
use super::command::Command;
use super::style::{shared_width, spare_heading};
use crate::tools::Tool;

const COLUMNS: usize = 7;
const HEIGHT: f32 = 26.0;

pub fn show(ui: &mut Ui, buttons: &mut Buttons) {
    ui.add_space(5.0);
    let width = shared_width(ui, 3);
    ui.horizontal(|ui| {
        for (id, text) in [("add", "Add"), ("erase", "Erase"), ("paint", "Paint")] {
            buttons.button(ui, id, text, [width, HEIGHT]);
        }
    });
    spare_heading(ui, "Draw");
    tool_rows(ui, buttons, Tool::draws);
    spare_heading(ui, "Select and place");
    tool_rows(ui, buttons, |tool| !tool.draws());
}

fn tool_rows(ui: &mut Ui, buttons: &mut Buttons, is_wanted: impl Fn(Tool) -> bool) {
    let wanted =
        actions::all().filter(|action| matches!(action.command, Command::Tool(tool) if is_wanted(tool)));
    let ids: Vec<_> = wanted.map(|action| action.id).collect();
    let width = shared_width(ui, COLUMNS);
    for row in ids.chunks(COLUMNS) {
        ui.horizontal(|ui| buttons.icons(ui, row, [width, HEIGHT]));
    }
}
