//! The colour picker: a square of saturation and value over a strip of hues.

use eframe::egui::{self, Color32, Mesh, Popup, Sense, Stroke, Ui, Vec2, ecolor::HsvaGamma, vec2};

use super::style::pressed_at;

const WIDTH: f32 = 220.0;
/// Steps along each side of a gradient, and a whole number to each sixth of the colour wheel.
const STEPS: u32 = 12;

/// A gradient with a marker at `at`, from 0 to 1 each way. Returns where it is pressed.
fn field(ui: &mut Ui, name: &str, height: f32, at: Vec2, color: impl Fn(Vec2) -> HsvaGamma) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, name));
    let mut mesh = Mesh::default();
    let row = STEPS + 1;
    for index in 0..row * row {
        let share = vec2((index % row) as f32, (index / row) as f32) / STEPS as f32;
        mesh.colored_vertex(rect.lerp_inside(share), color(share).into());
        if index % row > 0 && index > row {
            mesh.add_triangle(index, index - 1, index - row);
            mesh.add_triangle(index - 1, index - row, index - row - 1);
        }
    }
    ui.painter().add(mesh);
    ui.painter().circle_stroke(rect.lerp_inside(at), 4.0, Stroke::new(3.0, Color32::BLACK));
    ui.painter().circle_stroke(rect.lerp_inside(at), 4.0, Stroke::new(1.5, Color32::WHITE));
    let (position, _) = pressed_at(ui, &response)?;
    Some(((position - rect.min) / rect.size()).clamp(Vec2::ZERO, Vec2::ONE))
}

/// A patch of `color` that opens the picker. Says whether that changed the colour.
pub fn button(ui: &mut Ui, color: &mut HsvaGamma) -> bool {
    let before = *color;
    let patch = ui.add(egui::Button::new("").fill(before).min_size(vec2(48.0, 22.0)));
    patch.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Change this colour"));
    let popup = Popup::from_toggle_button_response(&patch);
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let shade = |at: Vec2| HsvaGamma { s: at.x, v: 1.0 - at.y, ..before };
        *color = field(ui, "Shade", 120.0, vec2(before.s, 1.0 - before.v), shade).map_or(before, shade);
        let hue = |at: Vec2| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 };
        color.h = field(ui, "Hue", 16.0, vec2(before.h, 0.5), hue).map_or(before.h, |at| at.x);
    });
    patch.on_hover_text("Change this colour");
    *color != before
}
