//! The present node's name, parent, position and pivot, or with the pose tool its pose.

use eframe::egui::{self, DragValue, Ui};
use glam::{IVec3, Vec3};
use voxcade_voxel::Node;

use super::outliner::{bone_title, title};
use super::rig::pose_fields;
use super::style::{AXES, named};
use super::workspace::Workspace;

/// The most parents that are offered. Dropping a row in the outliner reaches the others.
const MAX_LISTED: usize = 500;

/// A row of a grid, with a field for each axis.
fn coordinates(ui: &mut Ui, name: &str, help: &str, values: Vec3, width: f32) -> Vec3 {
    let mut values = values.to_array();
    ui.label(name).on_hover_text(help);
    ui.horizontal(|ui| {
        for (axis, letter) in AXES {
            let field = DragValue::new(&mut values[axis])
                .speed(0.1)
                .min_decimals(0)
                .max_decimals(1)
                .range(-500_000..=500_000)
                .clamp_existing_to_range(false);
            named(ui.add_sized([width, 20.0], field), &format!("{name} {letter}"));
        }
    });
    ui.end_row();
    values.into()
}

/// A row of a grid, with the part or group that the present node follows.
fn parent_list(ui: &mut Ui, workspace: &mut Workspace, width: f32) {
    let document = &workspace.editor.document;
    let bone = workspace.editor.bone();
    let parent = &bone[..bone.len().saturating_sub(1)];
    let mut picked = None;
    ui.label("Parent").on_hover_text("What it follows when that moves.");
    let list = ui.add_enabled_ui(!bone.is_empty(), |ui| {
        ui.set_max_width(width);
        let list = egui::ComboBox::from_id_salt("parent").selected_text(bone_title(document, parent));
        list.width(width).height(400.0).truncate().show_ui(ui, |ui| {
            let mut bones = document.bones();
            bones.retain(|path| {
                !path.starts_with(&bone) && !document.node(path).is_some_and(Node::is_attachment)
            });
            for path in bones.into_iter().take(MAX_LISTED) {
                let text = "  ".repeat(path.len().min(8)) + &bone_title(document, &path);
                if ui.selectable_label(path == parent, text).clicked() && path != parent {
                    picked = Some(path);
                }
            }
        })
    });
    named(list.inner.response, "Parent");
    ui.end_row();
    if let Some(path) = picked {
        workspace.edit("Parent", |editor| editor.parent_to(&path));
    }
}

/// A node's own origin moves when it is saved, with the middle of its canvas. Its pivot stays, so that is
/// what its position is.
pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let editor = &workspace.editor;
    let Some(node) = editor.document.node(&editor.part) else { return };
    let hint = title(node, &editor.part);
    let is_point = node.is_attachment();
    let position = Vec3::from(editor.document.pivot(&editor.part, editor.frame));
    let document = if workspace.has_live_edit() { &editor.document } else { editor.committed() };
    let corner = document
        .bounds(&editor.part, editor.frame)
        .map_or(Vec3::ZERO, |bounds| IVec3::from(bounds.min).as_vec3());

    let mut name = node.name().to_owned();
    let mut new_position = position;
    let mut new_pivot = position;
    let width = ((ui.available_width() - 68.0) / 3.0).floor();
    ui.add_space(3.0);
    egui::Grid::new("properties").num_columns(2).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding.y = 0.0;
        let label = ui.label("Name");
        let field = egui::TextEdit::singleline(&mut name).hint_text(hint).align(egui::Align2::LEFT_CENTER);
        if ui.add(field.desired_width(3.0 * width)).labelled_by(label.id).changed() {
            workspace.edit_live("Rename", |editor| editor.rename(&editor.part.clone(), &name));
        }
        ui.end_row();
        parent_list(ui, workspace, 3.0 * width + 8.0);
        if workspace.edits_pose() {
            pose_fields(ui, workspace, width);
        } else if is_point {
            new_pivot = coordinates(ui, "Point", "Where it is in the scene.", position, width);
        } else {
            new_position = coordinates(
                ui,
                "Position",
                "Where its pivot is in the scene. This moves it.",
                position,
                width,
            );
            let help = "Its pivot, from the low corner of its voxels. This moves only the pivot.";
            let relative = position - corner;
            new_pivot += coordinates(ui, "Pivot", help, relative, width) - relative;
        }
    });

    let moved = (new_position - position).round().as_ivec3();
    if moved != IVec3::ZERO {
        workspace.edit_live("Move part", |editor| editor.move_part(moved.into()));
    } else if new_pivot != position {
        let to_half_cells = (new_pivot * 2.0).round() / 2.0;
        workspace.edit_live("Move pivot", |editor| editor.set_pivot(to_half_cells.into()));
    }
}
