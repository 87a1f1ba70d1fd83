//! The settings of each operation.

use eframe::egui::{self, DragValue, Slider, Ui};
use image::RgbaImage;
use voxcade_files::printable;
use voxcade_voxel::MAX_SIDE;

use super::style::{AXES, choices, named, per_axis};
use super::tool_options::{SCULPT_KINDS, pattern_kinds, pattern_settings, ramp_strip};
use super::workspace::Workspace;
use crate::files::pictures::{Colors, Import, Reading, layer_size};
use crate::operation::Operation;
use crate::script::{Parameters, Value};
use crate::tools::{PatternKind, SculptKind};
use crate::{Boolean, Edge, Transform};

const EDGES: [(Edge, &str); 3] =
    [(Edge::Low, "Low side"), (Edge::Middle, "Middle"), (Edge::High, "High side")];

pub fn title(operation: &Operation) -> String {
    match operation {
        Operation::Sculpt { .. } => "Sculpt".to_owned(),
        Operation::Pattern { .. } => "Pattern".to_owned(),
        Operation::Combine(_) => "Combine".to_owned(),
        other => other.label(),
    }
}

/// What its button says.
pub fn verb(operation: &Operation) -> &'static str {
    match operation {
        Operation::Scale(_) => "Scale",
        Operation::Resize(_) => "Resize",
        Operation::Reduce(_) => "Reduce",
        Operation::BakeRig(_) => "Bake",
        Operation::Picture { .. } => "Import",
        _ => "Apply",
    }
}

pub fn show(ui: &mut Ui, operation: &mut Operation, workspace: &Workspace) {
    let has_selection = !workspace.editor.committed().selection.is_empty();
    let subject = if has_selection { "the selection" } else { "the whole part" };
    ui.spacing_mut().slider_width = (ui.available_width() - 160.0).max(50.0);
    match operation {
        Operation::Transform(transform) => transform_fields(ui, transform, has_selection),
        Operation::Turn { axis, degrees } => {
            ui.weak(format!("Turns {subject} about its middle."));
            ui.horizontal(|ui| choices(ui, axis, AXES));
            ui.add(Slider::new(degrees, -180.0..=180.0).step_by(1.0).suffix("°").text("Angle"));
        }
        Operation::Scale(factors) => {
            ui.weak(format!("Scales {subject}."));
            per_axis(ui, "Scale", factors, 0.05..=16.0, 0.01);
        }
        Operation::Sculpt { kind, times, height, seed } => {
            ui.weak(format!("Sculpts {subject}."));
            ui.horizontal_wrapped(|ui| choices(ui, kind, SCULPT_KINDS));
            if *kind == SculptKind::Flatten {
                ui.add(DragValue::new(height).speed(0.1).range(-1_000_000..=1_000_000).prefix("To Z "));
            } else {
                ui.add(Slider::new(times, 1..=8).text("Times"));
            }
            if *kind == SculptKind::Roughen {
                ui.add(Slider::new(seed, 0..=99).text("Seed"));
            }
        }
        Operation::Pattern { options, seed } => {
            ui.weak(format!("Colours {subject}."));
            ui.horizontal_wrapped(|ui| pattern_kinds(ui, options));
            ui.horizontal_wrapped(|ui| pattern_settings(ui, options));
            if matches!(options.kind, PatternKind::Noise | PatternKind::Shade) {
                ui.horizontal_wrapped(|ui| ramp_strip(ui, workspace));
            }
            if matches!(options.kind, PatternKind::Noise | PatternKind::Scatter) {
                ui.add(Slider::new(seed, 0..=99).text("Seed"));
            }
        }
        Operation::Resize(size) => {
            ui.weak("Voxels outside the new canvas are removed.");
            per_axis(ui, "Size", size, 1..=256, 0.2);
        }
        Operation::Reduce(count) => {
            ui.weak("Merges the most alike colours, and remaps their voxels.");
            ui.add(Slider::new(count, 1..=255).logarithmic(true).text("Colours"));
        }
        Operation::Align { axis, edge } => {
            ui.weak("Lines the chosen parts up. One alone is lined up with the origin.");
            ui.horizontal(|ui| choices(ui, axis, AXES));
            ui.horizontal(|ui| choices(ui, edge, EDGES));
        }
        Operation::Pivots(edges) => {
            ui.weak("Puts each chosen part's pivot on the box around its voxels. A limb hangs from its high side in Z.");
            for (axis, letter) in AXES {
                ui.horizontal(|ui| {
                    ui.label(letter);
                    choices(ui, &mut edges[axis], EDGES);
                });
            }
        }
        Operation::Combine(boolean) => {
            ui.weak("The part that was chosen first stays, and the others are used up.");
            let kinds = [
                (Boolean::Union, "Union"),
                (Boolean::Subtract, "Subtract"),
                (Boolean::Intersect, "Intersect"),
            ];
            ui.horizontal(|ui| choices(ui, boolean, kinds));
        }
        Operation::BakeRig(fps) => {
            ui.weak("Each pose becomes a frame of one part, which MagicaVoxel plays.");
            ui.weak("The parts and their keys go, so save this under another name.");
            ui.add(Slider::new(fps, 1..=60).text("Frames a second"));
        }
        Operation::Picture { picture, import } => picture_fields(ui, &picture.name, &picture.content, import),
        Operation::Place { .. } => {}
        Operation::Generate { parameters, .. } => parameter_fields(ui, parameters),
    }
    if let Some(at) = operation.place_mut() {
        ui.separator();
        ui.weak("Click in the picture to put it there.");
        per_axis(ui, "Place", at, -500_000..=500_000, 0.2);
    }
}

fn transform_fields(ui: &mut Ui, transform: &mut Transform, has_selection: bool) {
    ui.weak(if has_selection { "Works on the selection." } else { "Works on the chosen parts." });
    ui.label("Move");
    per_axis(ui, "Move", &mut transform.offset, -500_000..=500_000, 0.1);
    ui.label("Turn, in degrees");
    per_axis(ui, "Turn", &mut transform.degrees, -360.0..=360.0, 1.0);
    ui.label("Scale");
    per_axis(ui, "Scale", &mut transform.factors, 0.05..=16.0, 0.01);
}

fn picture_fields(ui: &mut Ui, name: &str, picture: &RgbaImage, import: &mut Import) {
    let (width, height) = picture.dimensions();
    ui.weak(printable(&format!("{name} is {width}×{height}. It becomes a new part.")));
    let slices = (width.max(height) / width.min(height)).max(1);
    for (choice, label) in [
        (Reading::Flat, "Flat"),
        (Reading::HeightMap(16), "Height map: lighter is higher"),
        (Reading::Slices(slices), "Slices: a strip of layers"),
    ] {
        let is_chosen = std::mem::discriminant(&import.reading) == std::mem::discriminant(&choice);
        if ui.radio(is_chosen, label).clicked() {
            import.reading = choice;
        }
    }
    if let Reading::HeightMap(layers) | Reading::Slices(layers) = &mut import.reading {
        ui.add(DragValue::new(layers).range(1..=256).suffix(" layers"));
    }
    ui.separator();
    let own_side = layer_size(picture, import.reading).map_or(width, |[width, height]| width.max(height));
    let mut side = import.side.unwrap_or(own_side).min(MAX_SIDE as u32);
    ui.add(Slider::new(&mut side, 1..=MAX_SIDE as u32).text("Longer side"));
    import.side = Some(side).filter(|&side| side != own_side);
    ui.checkbox(&mut import.is_upright, "Upright, facing the front");
    ui.separator();
    ui.radio_value(&mut import.colors, Colors::FromPalette, "Nearest colours of the palette");
    ui.radio_value(&mut import.colors, Colors::Own, "Exact colours, in unused swatches");
}

fn parameter_fields(ui: &mut Ui, parameters: &mut Parameters) {
    for parameter in &parameters.declared {
        let name = printable(&parameter.name);
        let before = parameters.given.get(&parameter.name).copied().unwrap_or(parameter.value);
        let mut value = before;
        match &mut value {
            Value::Number(number) => {
                let scale = parameter.scale;
                let slider = Slider::new(number, scale.min..=scale.max).step_by(scale.step);
                ui.add(
                    slider
                        .clamping(egui::SliderClamping::Edits)
                        .max_decimals(if scale.step < 1.0 { 2 } else { 0 })
                        .text(name),
                );
            }
            Value::Flag(flag) => {
                ui.checkbox(flag, name);
            }
            Value::Color(rgb) => {
                ui.horizontal(|ui| {
                    named(ui.color_edit_button_srgb(rgb), &name);
                    ui.label(name);
                });
            }
        }
        if value != before {
            parameters.given.insert(parameter.name.clone(), value);
        }
    }
}
