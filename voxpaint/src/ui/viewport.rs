//! The viewport: moving the camera, and the marks that are drawn over the picture.

use eframe::egui::{
    self, Align2, Color32, Event, FontId, Key, MouseWheelUnit, Painter, PointerButton, Pos2, Rect, Response,
    Sense, Stroke, Ui,
};
use glam::{Vec2, Vec3};

use super::picture::{AXIS_COLORS, Picture};
use super::style::{ACCENT, WARNING};
use super::tool_input::ToolInput;
use super::view::View;
use super::workspace::Workspace;
use super::{icons, outliner};
use crate::Editor;

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    view: &mut View,
    picture: Option<&mut Picture>,
    has_dialog: bool,
) {
    let size = ui.available_size().max(egui::Vec2::splat(1.0));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    view.rect = rect;
    drag_camera(ui, &response, view);
    scroll_camera(ui, &response, view);
    let shown_voxels = picture.as_ref().map_or(0, |picture| picture.voxels);
    ToolInput::new(workspace, view).update(ui, &response, has_dialog, shown_voxels);
    view.had_popup = egui::Popup::is_any_open(ui.ctx());

    let painter = ui.painter_at(rect);
    if let Some(picture) = picture {
        let texture = picture.draw(workspace, view, ui.pixels_per_point());
        let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(texture, rect, whole, Color32::WHITE);
    }
    mark_points(&painter, &workspace.editor, view);
    mark_axes(&painter, view);
    if let Some([a, b]) = workspace.pointer.rectangle() {
        let dragged = Rect::from_two_pos(view.to_window(a), view.to_window(b));
        painter.rect(
            dragged,
            0.0,
            ACCENT.gamma_multiply(0.12),
            Stroke::new(1.0, ACCENT),
            egui::StrokeKind::Middle,
        );
    }
    if workspace.editor.all_frames {
        let at = rect.center_top() + egui::vec2(0.0, 8.0);
        painter.text(at, Align2::CENTER_TOP, "Editing all frames", FontId::proportional(13.0), WARNING);
    }
}

fn drag_camera(ui: &Ui, response: &Response, view: &mut View) {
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

/// The attachment points and the present node's pivot.
fn mark_points(painter: &Painter, editor: &Editor, view: &View) {
    let document = &editor.document;
    for path in document.paths() {
        let Some(node) = document.node(&path) else { continue };
        let is_chosen = path == editor.part;
        let is_marked = is_chosen || node.is_attachment() && document.is_visible(&path);
        if !is_marked {
            continue;
        }
        let Some(at) = view.on_screen(document.pivot(&path, editor.frame)) else { continue };
        if node.is_attachment() {
            let color = if is_chosen { Color32::WHITE } else { WARNING };
            painter.circle(at, 4.0, color, Stroke::new(1.5, Color32::BLACK));
            let label =
                painter.layout_no_wrap(outliner::title(node, &path), FontId::proportional(12.0), color);
            let place = Align2::LEFT_CENTER.anchor_size(at + egui::vec2(10.0, 0.0), label.size());
            painter.rect_filled(place.expand(2.0), 3.0, Color32::from_black_alpha(170));
            painter.galley(place.min, label, color);
        } else {
            let place = Rect::from_center_size(at, egui::Vec2::splat(14.0));
            icons::paint(painter, icons::PIVOT, place, Color32::from_white_alpha(190));
        }
    }
}

fn mark_axes(painter: &Painter, view: &View) {
    let middle = painter.clip_rect().left_bottom() + egui::vec2(62.0, -48.0);
    for (axis, name) in ["X", "Y front", "Z"].into_iter().enumerate() {
        let [r, g, b] = AXIS_COLORS[axis];
        let color = Color32::from_rgb(r, g, b);
        let seen = view.orbit.rotation().inverse() * Vec3::AXES[axis];
        let reach = egui::vec2(seen.x, -seen.y);
        painter.line_segment([middle, middle + reach * 24.0], Stroke::new(2.0, color));
        let side = match reach.x {
            ..-0.2 => Align2::RIGHT_CENTER,
            0.2.. => Align2::LEFT_CENTER,
            _ => Align2::CENTER_CENTER,
        };
        painter.text(middle + reach * 32.0, side, name, FontId::proportional(11.0), color);
    }
}
