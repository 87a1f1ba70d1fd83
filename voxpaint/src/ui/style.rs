//! The look of the window, and the small widgets that all panels use.

use eframe::egui::{self, Color32, Event, Modifiers, PointerButton, Pos2, Response, Ui};

pub const ACCENT: Color32 = Color32::from_rgb(64, 190, 200);
pub const WARNING: Color32 = Color32::from_rgb(255, 186, 92);
/// The two side panels are equally wide, which keeps the viewport in the middle of the window.
pub const SIDE_WIDTH: f32 = 252.0;
pub const SMALL_BUTTON: [f32; 2] = [27.0, 23.0];
/// The height of a row in a list.
pub const ROW: f32 = 21.0;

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

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(egui::RichText::new(text.to_uppercase()).size(10.5).color(Color32::from_gray(140)));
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
