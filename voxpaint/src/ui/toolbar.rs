//! The tools, and the row of their settings.

use eframe::egui::{self, DragValue, Ui};

use super::actions;
use super::buttons::Buttons;
use super::command::Command;
use super::style::{SIDE_WIDTH, SMALL_BUTTON, heading, named};
use super::view::{Reference, View};
use super::workspace::Workspace;
use crate::tools::{Options, Tool};

pub fn tools(ui: &mut Ui, buttons: &mut Buttons) {
    heading(ui, "Mode");
    ui.horizontal(|ui| {
        for (id, text) in [("add", "Add"), ("erase", "Erase"), ("paint", "Paint")] {
            buttons.button(ui, id, text, [75.0, 28.0]);
        }
    });
    heading(ui, "Draw");
    tool_rows(ui, buttons, &tool_ids(Tool::has_modes), 5, 43.0);
    heading(ui, "Select and place");
    tool_rows(ui, buttons, &tool_ids(|tool| !tool.has_modes()), 7, 29.2);
}

fn tool_ids(is_wanted: impl Fn(Tool) -> bool) -> Vec<&'static str> {
    let wanted =
        actions::all().filter(|action| matches!(action.command, Command::Tool(tool) if is_wanted(tool)));
    wanted.map(|action| action.id).collect()
}

fn tool_rows(ui: &mut Ui, buttons: &mut Buttons, ids: &[&str], columns: usize, width: f32) {
    for row in ids.chunks(columns) {
        ui.horizontal(|ui| buttons.icons(ui, row, [width, 29.0]));
    }
}

pub fn options(ui: &mut Ui, workspace: &mut Workspace, view: &mut View, buttons: &mut Buttons) {
    ui.horizontal(|ui| {
        ui.set_min_height(SMALL_BUTTON[1]);
        let size = egui::vec2(SIDE_WIDTH - 10.0, SMALL_BUTTON[1]);
        ui.allocate_ui_with_layout(size, *ui.layout(), |ui| {
            ui.set_min_width(size.x);
            tool_options(ui, workspace.tool, &mut workspace.options);
        });
        mirrors(ui, &mut workspace.editor.mirror, buttons);
        ui.separator();
        buttons.icons(ui, &["frameSelection", "orthographic", "grid", "slice"], SMALL_BUTTON);
        if let Some(top) = &mut workspace.editor.slice {
            ui.add(DragValue::new(top).speed(0.1).range(-1_000_000..=1_000_000).prefix("Up to Z "));
        }
        reference_menu(ui, &mut view.reference);
    });
}

fn tool_options(ui: &mut Ui, tool: Tool, options: &mut Options) {
    ui.strong(actions::of_tool(tool).map_or("", |action| action.label));
    let height = |ui: &mut Ui, value: &mut i32| {
        ui.add(DragValue::new(value).range(1..=256).speed(0.1).prefix("Height "));
    };
    match tool {
        Tool::Brush | Tool::Line => {
            ui.add(DragValue::new(&mut options.size).range(1..=64).speed(0.1).prefix("Size "));
            ui.selectable_value(&mut options.is_round, true, "Ball");
            ui.selectable_value(&mut options.is_round, false, "Cube");
        }
        Tool::Box => height(ui, &mut options.depth),
        Tool::Cylinder => height(ui, &mut options.length),
        Tool::Extrude | Tool::Fill | Tool::SelectRegion => {
            ui.checkbox(&mut options.same_color, "One colour only");
        }
        _ => {}
    }
}

/// `mirror` has twice the coordinate of each plane.
fn mirrors(ui: &mut Ui, mirror: &mut [Option<i32>; 3], buttons: &mut Buttons) {
    ui.label("Mirror");
    for (twice_plane, letter) in mirror.iter_mut().zip(["X", "Y", "Z"]) {
        buttons.button(ui, &format!("mirror{letter}"), letter, SMALL_BUTTON);
        let Some(twice_plane) = twice_plane else { continue };
        let mut plane = *twice_plane as f32 / 2.0;
        let field = DragValue::new(&mut plane).speed(0.05).max_decimals(1).range(-1e6..=1e6);
        named(ui.add(field), &format!("Mirror plane {letter}")).on_hover_text("Where the mirror plane is");
        *twice_plane = (plane * 2.0).round() as i32;
    }
}

fn reference_menu(ui: &mut Ui, shown: &mut Option<Reference>) {
    let Some(reference) = shown else { return };
    ui.separator();
    let mut is_removed = false;
    ui.menu_button("Reference", |ui| {
        ui.horizontal(|ui| {
            for (axis, name) in [(2, "Top"), (1, "Front"), (0, "Side")] {
                ui.selectable_value(&mut reference.axis, axis, name);
            }
        });
        ui.add(
            egui::Slider::new(&mut reference.width, 4.0..=512.0).logarithmic(true).integer().text("Width"),
        );
        ui.add(egui::Slider::new(&mut reference.opacity, 20..=255).text("Opacity"));
        is_removed = ui.button("Remove").clicked();
    });
    if is_removed {
        *shown = None;
    }
}
