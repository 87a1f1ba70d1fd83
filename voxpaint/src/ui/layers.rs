//! The list of layers.

use eframe::egui::{self, ScrollArea, Ui, vec2};
use voxcade_files::printable;

use super::icons;
use super::rename::Renaming;
use super::style::{ROW, ROW_ICON};
use super::workspace::Workspace;
use crate::LayerInfo;

#[derive(Default)]
pub struct LayersPanel {
    renaming: Renaming<i32>,
}

/// Puts the chosen nodes on a new layer.
pub fn add_layer(workspace: &mut Workspace) {
    workspace.edit("Add a layer", |editor| {
        let id = editor.add_layer("")?;
        editor.move_to_layer(Some(id));
        Ok(())
    });
}

impl LayersPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if ui.button("New layer").on_hover_text("Puts the chosen parts on a new layer.").clicked() {
            add_layer(workspace);
        }
        let layers = workspace.editor.layers();
        if layers.is_empty() {
            ui.weak("A layer hides or shows parts together, wherever they are in the tree.");
        }
        ScrollArea::vertical().id_salt("layers").auto_shrink(false).show_rows(
            ui,
            ROW,
            layers.len(),
            |ui, rows| {
                for layer in &layers[rows] {
                    ui.horizontal(|ui| self.row(ui, layer, workspace));
                }
            },
        );
    }

    fn row(&mut self, ui: &mut Ui, layer: &LayerInfo, workspace: &mut Workspace) {
        let LayerInfo { id, is_hidden, members, .. } = *layer;
        let name = printable(&layer.name);
        let eye = if is_hidden { icons::EYE_SHUT } else { icons::EYE };
        if icons::button(ui, eye, "", &format!("Hide {name}"), false, ROW_ICON).clicked() {
            let label = if is_hidden { "Show a layer" } else { "Hide a layer" };
            workspace.edit(label, |editor| editor.edit_layer(id, |layer| layer.set_hidden(!is_hidden)));
        }
        if self.renaming.is_of(&id) {
            if let Some(name) = self.renaming.field(ui, ui.available_width()) {
                workspace
                    .edit("Rename a layer", |editor| editor.edit_layer(id, |layer| layer.set_name(&name)));
            }
            return;
        }
        let is_present =
            workspace.editor.document.node(&workspace.editor.part).is_some_and(|node| node.layer == id);
        let button = egui::Button::selectable(is_present, &name).right_text(members.to_string()).truncate();
        let row = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
        row.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        if row.double_clicked() {
            self.renaming.begin(id, &layer.name);
        } else if row.clicked() {
            workspace.edit("Select nothing", |editor| editor.choose_layer(id));
        }
        row.context_menu(|ui| {
            if ui.button("Put the chosen parts on it").clicked() {
                workspace.edit("Move to a layer", |editor| editor.move_to_layer(Some(id)));
            }
            if ui.button("Rename").clicked() {
                self.renaming.begin(id, &layer.name);
            }
            if ui.button("Delete the layer").on_hover_text("Its parts stay.").clicked() {
                workspace.edit("Delete a layer", |editor| editor.delete_layer(id));
            }
        });
    }
}
