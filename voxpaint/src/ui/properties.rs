//! The present node's name, position and pivot.

use eframe::egui::{self, DragValue, Ui};

use super::outliner::title;
use super::style::named;
use super::workspace::Workspace;

/// A row of a grid, with a field for each axis.
fn coordinates<T: egui::emath::Numeric>(ui: &mut Ui, name: &str, values: &mut [T; 3], speed: f32) {
    ui.label(name);
    ui.horizontal(|ui| {
        for (value, axis) in values.iter_mut().zip(["X", "Y", "Z"]) {
            let field = DragValue::new(value)
                .speed(speed)
                .fixed_decimals(if T::INTEGRAL { 0 } else { 1 })
                .range(-500_000..=500_000)
                .clamp_existing_to_range(false);
            named(ui.add_sized([56.0, 20.0], field), &format!("{name} {axis}"));
        }
    });
    ui.end_row();
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let editor = &workspace.editor;
    let Some(node) = editor.document.node(&editor.part) else { return };
    let hint = title(node, &editor.part);
    let is_point = node.is_attachment();
    let position = editor.document.placement(&editor.part, editor.frame).translation;
    let pivot = editor.document.pivot(&editor.part, editor.frame);

    let mut name = node.name().to_owned();
    let mut new_position = position;
    let mut new_pivot = pivot;
    ui.separator();
    egui::Grid::new("properties").num_columns(2).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding.y = 0.0;
        let label = ui.label("Name");
        let field = egui::TextEdit::singleline(&mut name).hint_text(hint).align(egui::Align2::LEFT_CENTER);
        if ui.add(field).labelled_by(label.id).changed() {
            workspace.edit_live("Rename", |editor| editor.edit_node(|node| node.set_name(&name)));
        }
        ui.end_row();
        if !is_point {
            coordinates(ui, "Position", &mut new_position, 0.1);
        }
        coordinates(ui, if is_point { "Point" } else { "Pivot" }, &mut new_pivot, 0.05);
    });

    if new_position != position {
        let by = [0, 1, 2].map(|axis| new_position[axis] - position[axis]);
        workspace.edit_live("Move part", |editor| editor.move_part(by));
    } else if new_pivot != pivot {
        let to_half_cells = new_pivot.map(|value| (value * 2.0).round() / 2.0);
        workspace.edit_live("Move pivot", |editor| editor.set_pivot(to_half_cells));
    }
}
