//! The viewport: its picture, and moving the camera.

use eframe::egui::{
    self, Align2, Color32, Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense, Ui,
};
use glam::Vec2;
use voxcade_voxel::Cell;

use super::marks;
use super::picture::{PREVIEW_SIZE, Picture};
use super::tool_input::ToolInput;
use super::view::View;
use super::workspace::Workspace;

/// What a click in the viewport goes to.
pub enum Focus<'a> {
    Tool,
    /// An operation is being tried. A click sets its place, if it has one.
    Operation(Option<&'a mut Cell>),
    /// A dialog or a task.
    Elsewhere,
}

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    view: &mut View,
    picture: Option<&mut Picture>,
    focus: Focus,
) {
    let size = ui.available_size().max(egui::Vec2::splat(1.0));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    view.rect = rect;
    move_camera(ui, &response, view);
    let shown_voxels = picture.as_ref().map_or(0, |picture| picture.voxels);
    let mut input = ToolInput::new(workspace, view);
    match focus {
        Focus::Tool => input.update(ui, &response, false, shown_voxels),
        Focus::Elsewhere => input.update(ui, &response, true, shown_voxels),
        Focus::Operation(Some(place)) => input.pick_place(ui, &response, place),
        Focus::Operation(None) => {}
    }
    view.had_popup = egui::Popup::is_any_open(ui.ctx());

    let painter = ui.painter_at(rect);
    if let Some(picture) = picture {
        let texture = picture.draw(workspace, view, ui.pixels_per_point());
        let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(texture, rect, whole, Color32::WHITE);
        if let Some(preview) = picture.game_preview().filter(|_| view.game_preview) {
            game_preview(ui, preview, rect);
        }
    }
    marks::paint(&painter, workspace, view);
}

/// It is a layer of its own, so that a click on it draws nothing behind it.
fn game_preview(ui: &Ui, texture: egui::TextureId, viewport: Rect) {
    let corner = viewport.right_top() + egui::vec2(-6.0, 6.0);
    let area = egui::Area::new(egui::Id::unique("game preview")).pivot(Align2::RIGHT_TOP).fixed_pos(corner);
    area.order(egui::Order::Middle).show(ui.ctx(), |ui| {
        let image = ui.add(egui::Image::new((texture, PREVIEW_SIZE)).corner_radius(4.0));
        let at = image.rect.left_top() + egui::vec2(6.0, 4.0);
        let font = egui::FontId::proportional(9.5);
        ui.painter().text(at, Align2::LEFT_TOP, "IN THE GAME", font, Color32::from_gray(130));
    });
}

/// Says whether a drag pans it.
pub fn move_camera(ui: &Ui, response: &Response, view: &mut View) -> bool {
    let moved = Vec2::new(response.drag_delta().x, response.drag_delta().y);
    let is_right_drag = response.dragged_by(PointerButton::Secondary);
    let pans = response.dragged_by(PointerButton::Middle)
        || response.dragged() && ui.input(|input| input.key_down(Key::Space))
        || is_right_drag && ui.input(|input| input.modifiers.shift);
    if pans {
        view.orbit.pan(moved / view.rect.height());
    } else if is_right_drag {
        view.orbit.turn(moved);
    }
    scroll_camera(ui, response, view);
    pans
}

fn scroll_camera(ui: &Ui, response: &Response, view: &mut View) {
    let Some(position) = response.hover_pos() else { return };
    let towards = view.to_view(position);
    let aspect = view.rect.aspect_ratio();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Zoom(factor) => view.orbit.zoom(factor, towards, aspect),
            // A trackpad scrolls by points, and a wheel by lines.
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. } => {
                let moved = Vec2::new(delta.x, delta.y);
                if modifiers.command {
                    view.orbit.zoom(1.005f32.powf(delta.y), towards, aspect);
                } else if modifiers.shift {
                    view.orbit.pan(moved / view.rect.height());
                } else {
                    view.orbit.turn(moved);
                }
            }
            Event::MouseWheel { delta, .. } => view.orbit.zoom(1.15f32.powf(delta.y), towards, aspect),
            _ => {}
        }
    }
}
