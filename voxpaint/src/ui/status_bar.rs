//! The status bar: a message or a hint, and what is under the pointer, selected and drawn.

use eframe::egui::{self, RichText, Ui};
use voxcade_voxel::CellMap;

use super::actions;
use super::picture::Picture;
use super::style::WARNING;
use super::workspace::Workspace;

#[derive(Default)]
pub struct StatusBar {
    /// The selection that was last measured, and what was found.
    measured: CellMap,
    measurement: Option<String>,
}

impl StatusBar {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, picture: Option<&Picture>) {
        self.measure(&workspace.editor.document.selection);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if let Some(picture) = picture {
                ui.label(format!("{} voxels   {} triangles", picture.voxels, picture.triangles));
            }
            for text in self.measurement.iter().chain(&workspace.pointer.readout()) {
                ui.separator();
                ui.label(text);
            }
            let text = if workspace.message.is_empty() {
                RichText::new(actions::of_tool(workspace.tool).map_or("", |action| action.help)).weak()
            } else {
                RichText::new(&workspace.message).color(WARNING)
            };
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(text).truncate());
            });
        });
    }

    fn measure(&mut self, selection: &CellMap) {
        if self.measured != *selection {
            self.measured = selection.clone();
            self.measurement = selection.bounds().map(|bounds| {
                let [x, y, z] = bounds.size();
                format!("Selected {x} × {y} × {z}, {} voxels", selection.count())
            });
        }
    }
}
