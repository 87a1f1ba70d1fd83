//! The row of the tool's settings, and of symmetry.

use eframe::egui::{self, Color32, DragValue, Ui};
use voxcade_files::printable;

use super::actions;
use super::buttons::Buttons;
use super::gizmo::{GizmoKind, GizmoOptions};
use super::style::{AXES, SMALL_BUTTON, choices, named};
use super::workspace::Workspace;
use crate::tools::{Options, PatternKind, PatternOptions, SculptKind, Tool};
use crate::{Editor, Radial};

pub const SCULPT_KINDS: [(SculptKind, &str); 5] = [
    (SculptKind::Inflate, "Inflate"),
    (SculptKind::Deflate, "Deflate"),
    (SculptKind::Smooth, "Smooth"),
    (SculptKind::Flatten, "Flatten"),
    (SculptKind::Roughen, "Roughen"),
];

pub fn show(ui: &mut Ui, workspace: &mut Workspace, buttons: &mut Buttons) {
    ui.horizontal(|ui| {
        ui.set_min_height(SMALL_BUTTON[1]);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            symmetry(ui, &mut workspace.editor, buttons);
            ui.separator();
            buttons.icons(ui, &["allParts", "mask"], SMALL_BUTTON);
            ui.separator();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                egui::ScrollArea::horizontal().show(ui, |ui| settings(ui, workspace, buttons));
            });
        });
    });
}

fn number(ui: &mut Ui, prefix: &str, value: &mut i32, most: i32) {
    ui.add(DragValue::new(value).range(1..=most).speed(0.1).prefix(prefix));
}

fn settings(ui: &mut Ui, workspace: &mut Workspace, buttons: &mut Buttons) {
    ui.strong(actions::of_tool(workspace.tool).map_or("", |action| action.label));
    let options = &mut workspace.options;
    match workspace.tool {
        Tool::Brush | Tool::Line => {
            number(ui, "Size ", &mut options.size, 64);
            choices(ui, &mut options.is_round, [(true, "Ball"), (false, "Cube")]);
        }
        Tool::Box => number(ui, "Height ", &mut options.depth, 256),
        Tool::Cylinder => number(ui, "Height ", &mut options.length, 256),
        Tool::Extrude | Tool::Fill | Tool::SelectRegion | Tool::SelectFace => {
            ui.checkbox(&mut options.same_color, "One colour only");
        }
        Tool::Text => text_settings(ui, options, buttons),
        Tool::Sculpt => {
            number(ui, "Size ", &mut options.broad_size, 64);
            choices(ui, &mut options.sculpt, SCULPT_KINDS);
        }
        Tool::Pattern => {
            number(ui, "Size ", &mut options.broad_size, 64);
            pattern_kinds(ui, &mut options.pattern);
            pattern_settings(ui, &mut options.pattern);
            if matches!(options.pattern.kind, PatternKind::Noise | PatternKind::Shade) {
                ramp_strip(ui, workspace);
            }
        }
        Tool::Gradient => {
            ui.checkbox(&mut options.pattern.is_dithered, "Dithered");
            ramp_strip(ui, workspace);
        }
        Tool::Gizmo => gizmo_settings(ui, &mut workspace.gizmo, buttons),
        Tool::Pose => pose_settings(ui, &mut workspace.posing.gizmo),
        _ => {}
    }
}

fn text_settings(ui: &mut Ui, options: &mut Options, buttons: &mut Buttons) {
    let lettering = &mut options.lettering;
    named(ui.add(egui::TextEdit::singleline(&mut lettering.text).desired_width(130.0)), "Words");
    number(ui, "Height ", &mut lettering.height, 200);
    number(ui, "Depth ", &mut lettering.depth, 64);
    ui.checkbox(&mut options.is_upright, "Upright");
    buttons.text_button(ui, "font", "Font…");
    if let Some(font) = &lettering.font {
        let forget =
            ui.button(format!("{} ×", printable(&font.name))).on_hover_text("Back to the built-in font");
        if forget.clicked() {
            lettering.font = None;
        }
    }
}

fn gizmo_settings(ui: &mut Ui, gizmo: &mut GizmoOptions, buttons: &mut Buttons) {
    choices(
        ui,
        &mut gizmo.kind,
        [(GizmoKind::Move, "Move"), (GizmoKind::Turn, "Turn"), (GizmoKind::Scale, "Scale")],
    );
    snap_field(ui, gizmo, "Snap ", 1.0);
    buttons.text_button(ui, "transform", "By numbers…");
}

fn pose_settings(ui: &mut Ui, gizmo: &mut GizmoOptions) {
    use GizmoKind::{Move, Reach, Scale, Turn};
    choices(ui, &mut gizmo.kind, [(Move, "Move"), (Turn, "Turn"), (Scale, "Scale"), (Reach, "Reach")]);
    if gizmo.kind == Reach {
        ui.weak("Drag the end of an arm or a leg. Shift bends it the other way.");
    } else {
        ui.checkbox(&mut gizmo.is_snapping, "Snap to").on_hover_text("Ctrl does the opposite during a drag.");
        snap_field(ui, gizmo, "", 0.05);
    }
}

/// A move snaps to a multiple of `least_cells`.
fn snap_field(ui: &mut Ui, gizmo: &mut GizmoOptions, prefix: &str, least_cells: f32) {
    let field = match gizmo.kind {
        GizmoKind::Turn => {
            DragValue::new(&mut gizmo.degrees).range(1..=90).speed(0.2).max_decimals(0).suffix("°")
        }
        GizmoKind::Scale => {
            DragValue::new(&mut gizmo.percent).range(1..=100).speed(0.2).max_decimals(0).suffix("%")
        }
        GizmoKind::Move | GizmoKind::Reach => {
            let decimals = if least_cells < 1.0 { 2 } else { 0 };
            DragValue::new(&mut gizmo.cells)
                .range(least_cells..=256.0)
                .speed(0.1 * least_cells)
                .max_decimals(decimals)
        }
    };
    named(ui.add(field.prefix(prefix)), "Snap");
}

pub fn pattern_kinds(ui: &mut Ui, options: &mut PatternOptions) {
    use PatternKind::{Dither, Noise, Scatter, Shade};
    choices(
        ui,
        &mut options.kind,
        [(Noise, "Noise"), (Dither, "Dither"), (Scatter, "Scatter"), (Shade, "Shade")],
    );
}

pub fn pattern_settings(ui: &mut Ui, options: &mut PatternOptions) {
    let amount = |ui: &mut Ui, share: &mut f32| {
        ui.add(DragValue::new(share).range(0.0..=1.0).speed(0.005).fixed_decimals(2).prefix("Amount "));
    };
    match options.kind {
        PatternKind::Noise => {
            ui.add(
                DragValue::new(&mut options.grain)
                    .range(0.5..=64.0)
                    .speed(0.05)
                    .max_decimals(1)
                    .prefix("Grain "),
            );
        }
        PatternKind::Dither => amount(ui, &mut options.dither),
        PatternKind::Scatter => {
            amount(ui, &mut options.scatter);
            ui.checkbox(&mut options.is_raised, "On top");
        }
        PatternKind::Shade => {}
    }
}

/// The colours that a gradient, noise or shade runs through.
pub fn ramp_strip(ui: &mut Ui, workspace: &Workspace) {
    let ramp = workspace.editor.ramp_to(workspace.options.ramp_end);
    let (rect, response) = ui.allocate_exact_size(egui::vec2(72.0, 16.0), egui::Sense::hover());
    let width = rect.width() / ramp.len() as f32;
    for (place, color) in ramp.into_iter().enumerate() {
        let [r, g, b, _] = workspace.editor.document.scene.colors[usize::from(color)];
        let patch = rect.with_min_x(rect.left() + width * place as f32);
        ui.painter().rect_filled(patch, 0.0, Color32::from_rgb(r, g, b));
    }
    response.on_hover_text("The ramp. Click a swatch for its start, and Shift+click one for its end.");
    if workspace.options.ramp_end.is_none() {
        ui.weak("Shift+click a swatch to end it");
    }
}

/// Laid out from right to left.
fn symmetry(ui: &mut Ui, editor: &mut Editor, buttons: &mut Buttons) {
    if let Some(radial) = &mut editor.radial {
        let axes = egui::ComboBox::from_id_salt("radial").width(30.0).selected_text(AXES[radial.axis].1);
        named(axes.show_ui(ui, |ui| choices(ui, &mut radial.axis, AXES)).response, "Radial axis");
        named(
            ui.add(DragValue::new(&mut radial.count).range(2..=Radial::MAX_COUNT).speed(0.05).suffix("×")),
            "Copies",
        );
    }
    buttons.icons(ui, &["radial"], SMALL_BUTTON);
    for (axis, letter) in AXES.into_iter().rev() {
        if let Some(twice_plane) = &mut editor.mirror[axis] {
            let mut plane = *twice_plane as f32 / 2.0;
            let field = DragValue::new(&mut plane).speed(0.05).max_decimals(1).range(-1e6..=1e6);
            named(ui.add(field), &format!("Mirror plane {letter}"))
                .on_hover_text("Where the mirror plane is");
            *twice_plane = (plane * 2.0).round() as i32;
        }
        buttons.button(ui, &format!("mirror{letter}"), letter, SMALL_BUTTON);
    }
    ui.label("Mirror");
}
