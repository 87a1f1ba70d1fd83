//! The status bar: a message or a hint, and what is under the pointer, selected and drawn.

use eframe::egui::{self, RichText, Ui};
use voxcade_voxel::CellMap;

use super::actions;
use super::picture::Picture;
use super::style::{ACCENT, WARNING};
use super::tasks::Task;
use super::workspace::Workspace;

/// The same with and without a task, so that the viewport does not jump.
const HEIGHT: f32 = 20.0;

#[derive(Default)]
pub struct StatusBar {
    /// The selection that was last measured, and what was found.
    measured: CellMap,
    measurement: Option<String>,
}

impl StatusBar {
    /// Says whether the task is to be cancelled.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        picture: Option<&Picture>,
        task: Option<&Task>,
        is_rendering: bool,
    ) -> bool {
        ui.set_min_height(HEIGHT);
        if let Some(task) = task {
            return ui.horizontal(|ui| progress(ui, task)).inner;
        }
        self.measure(&workspace.editor.document.selection);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if let Some(picture) = picture.filter(|_| !is_rendering) {
                ui.label(format!("{} voxels   {} triangles", picture.voxels, picture.triangles));
            }
            let readout = workspace.pointer.readout().filter(|_| !is_rendering);
            for text in self.measurement.iter().chain(&readout) {
                ui.separator();
                ui.label(text);
            }
            let text = if !workspace.message.is_empty() {
                RichText::new(&workspace.message).color(WARNING)
            } else if !workspace.news.is_empty() {
                RichText::new(&workspace.news).color(ACCENT)
            } else {
                let action =
                    if is_rendering { actions::by_id("render") } else { actions::of_tool(workspace.tool) };
                RichText::new(action.map_or("", |action| action.help)).weak()
            };
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(egui::Label::new(text).truncate());
            });
        });
        false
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

/// Says whether it is to be cancelled.
fn progress(ui: &mut Ui, task: &Task) -> bool {
    let stage = task.stage();
    let is_cancelled = ui.button("Cancel").on_hover_text("Esc").clicked();
    ui.spinner();
    if let Some(share) = stage.share {
        ui.add(egui::ProgressBar::new(share).desired_width(160.0).desired_height(8.0));
    }
    ui.colored_label(ACCENT, &task.label);
    ui.weak(stage.name);
    is_cancelled
}
