//! The look of the window, and the small widgets that all panels use.

use std::ops::RangeInclusive;
use std::path::Path;

use eframe::egui::{self, Color32, DragValue, Event, Modifiers, PointerButton, Pos2, Response, Ui};

pub const ACCENT: Color32 = Color32::from_rgb(64, 190, 200);
pub const WARNING: Color32 = Color32::from_rgb(255, 186, 92);
/// The two side panels start equally wide, which keeps the viewport in the middle of the window.
pub const SIDE_WIDTH: f32 = 252.0;
pub const SIDE_WIDTHS: RangeInclusive<f32> = 216.0..=520.0;
pub const SMALL_BUTTON: [f32; 2] = [27.0, 23.0];
const LOW_WINDOW: f32 = 700.0;
/// The height of a row in a list.
pub const ROW: f32 = 21.0;
pub const ROW_ICON: egui::Vec2 = egui::vec2(16.0, ROW);
pub const AXES: [(usize, &str); 3] = [(0, "X"), (1, "Y"), (2, "Z")];

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(30, 32, 38);
        visuals.window_fill = Color32::from_rgb(36, 39, 46);
        visuals.selection.bg_fill = Color32::from_rgb(24, 96, 106);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(47, 51, 60);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(56, 60, 71);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(210);
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(185);
        visuals.slider_trailing_fill = true;
        style.spacing.item_spacing = egui::vec2(5.0, 4.0);
        style.interaction.selectable_labels = false;
    });
}

/// A low window has no room for the headings that it can do without.
pub fn spare_heading(ui: &mut Ui, text: &str) {
    if ui.ctx().content_rect().height() < LOW_WINDOW {
        ui.add_space(1.0);
    } else {
        heading(ui, text);
    }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.label(egui::RichText::new(text.to_uppercase()).size(10.5).color(Color32::from_gray(140)));
}

/// A file's name, as it is shown.
pub fn name_of(path: &Path) -> String {
    voxcade_files::printable(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The width of each of `count` widgets that fill a row.
pub fn shared_width(ui: &Ui, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / count as f32 - gap).floor()
}

/// A button for each value, of which one is on.
pub fn choices<T: PartialEq, const N: usize>(ui: &mut Ui, value: &mut T, choices: [(T, &str); N]) {
    for (choice, label) in choices {
        ui.selectable_value(value, choice, label);
    }
}

pub fn per_axis<T: egui::emath::Numeric>(
    ui: &mut Ui,
    name: &str,
    values: &mut [T; 3],
    range: RangeInclusive<T>,
    speed: f32,
) {
    let width = shared_width(ui, 3);
    ui.horizontal(|ui| {
        for (axis, letter) in AXES {
            let field = DragValue::new(&mut values[axis])
                .range(range.clone())
                .speed(speed)
                .prefix(format!("{letter} "));
            named(ui.add_sized([width, ROW], field), &format!("{name} {letter}"));
        }
    });
}

/// Gives a field with no label of its own a name, for screen readers and tests.
pub fn named(field: Response, name: &str) -> Response {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
    field
}

/// Whether a point of the window is on a widget, and under no menu or dialog.
pub fn is_on(ui: &Ui, response: &Response, position: Pos2) -> bool {
    response.interact_rect.contains(position)
        && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
}

/// Where a widget was last pressed or dragged over in this frame, and which keys were held at the press.
///
/// It goes by the events, because egui's own answer is where the pointer is at the end of the frame. After
/// a quick click in a slow frame, that is somewhere else.
pub fn pressed_at(ui: &Ui, response: &Response) -> Option<(Pos2, Modifiers)> {
    let mut held: Option<Modifiers> = ui.data(|data| data.get_temp(response.id)).flatten();
    let mut last = None;
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                held = is_on(ui, response, pos).then_some(modifiers);
                last = held.map(|modifiers| (pos, modifiers)).or(last);
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                last = held.take().map(|modifiers| (pos, modifiers)).or(last);
            }
            Event::PointerMoved(pos) => last = held.map(|modifiers| (pos, modifiers)).or(last),
            _ => {}
        }
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        held = None;
    }
    ui.data_mut(|data| data.insert_temp(response.id, held));
    last
}
