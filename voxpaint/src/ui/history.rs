//! The list of undo steps.

use eframe::egui::{self, ScrollArea, Ui, vec2};

use super::style::ROW;
use super::workspace::Workspace;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let history = workspace.editor.history();
    let mut wanted = None;
    let area = ScrollArea::vertical().id_salt("history").auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ROW, history.labels().len() + 1, |ui, rows| {
        let labels = ["Start"].into_iter().chain(history.labels()).enumerate();
        for (done, label) in labels.take(rows.end).skip(rows.start) {
            let mut text = egui::RichText::new(format!("{done}  {label}"));
            if done > history.done() {
                text = text.weak();
            }
            let row = egui::Button::selectable(done == history.done(), text)
                .right_text("")
                .min_size(vec2(ui.available_width(), ROW));
            if ui.add(row).clicked() {
                wanted = Some(done);
            }
        }
    });
    if let Some(done) = wanted {
        workspace.interrupt();
        workspace.editor.go_to(done);
    }
}
