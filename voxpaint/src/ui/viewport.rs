//! The viewport: moving the camera, and the marks that are drawn over the picture.

use eframe::egui::{
    self, Align2, Color32, Event, FontId, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense,
    Stroke, Ui,
};
use glam::{Vec2, Vec3};
use voxcade_voxel::CellMap;

use super::camera::Orbit;
use super::picture::{AXIS_COLORS, Reference};
use super::pointer::in_view;
use super::{ACCENT, App, WARNING, icons, outliner};

pub struct View {
    pub orbit: Orbit,
    pub grid: bool,
    pub edges: bool,
    pub onion_skin: bool,
    pub preview: bool,
    pub reference: Option<Reference>,
    /// Whether a menu was open in the last frame, so that the click which shuts it draws nothing.
    pub had_popup: bool,
    /// Where the viewport is in the window.
    rect: Rect,
    /// The selection that was last measured, and what was found.
    measured: (CellMap, Option<String>),
}

impl Default for View {
    fn default() -> Self {
        let (orbit, measured) = Default::default();
        Self {
            orbit,
            grid: true,
            edges: true,
            onion_skin: false,
            preview: true,
            reference: None,
            had_popup: false,
            rect: Rect::ZERO,
            measured,
        }
    }
}

impl View {
    pub fn selection_readout(&mut self, selection: &CellMap) -> Option<String> {
        if self.measured.0 != *selection {
            let text = selection
                .bounds()
                .map(|bounds| bounds.size())
                .map(|[x, y, z]| format!("Selected {x} × {y} × {z}, {} voxels", selection.count()));
            self.measured = (selection.clone(), text);
        }
        self.measured.1.clone()
    }

    fn to_window(&self, screen: Vec2) -> Pos2 {
        self.rect.center() + egui::vec2(screen.x, -screen.y) * self.rect.size() / 2.0
    }
}

impl App {
    /// Where a point of the scene is in the window, unless it is behind the camera.
    pub fn on_screen(&self, point: [f32; 3]) -> Option<Pos2> {
        let clip =
            self.view.orbit.camera(self.view.rect.aspect_ratio()).matrix() * Vec3::from(point).extend(1.0);
        (clip.w > 0.0).then(|| self.view.to_window(clip.truncate().truncate() / clip.w))
    }

    pub(super) fn frame_view(&mut self) {
        let document = &self.editor.document;
        match document.selection.bounds().or_else(|| document.bounds(&[], self.editor.frame)) {
            Some(bounds) => self.view.orbit.frame(bounds),
            None => {
                let mut ground = self.floor();
                ground.max[2] = ground.min[2] + 1;
                self.view.orbit.frame(ground);
            }
        }
    }

    pub(super) fn toggle_slice(&mut self) {
        let bounds = self.editor.document.bounds(&[], self.editor.frame).unwrap_or(self.floor());
        self.editor.slice = self.editor.slice.is_none().then(|| bounds.min[2].midpoint(bounds.max[2]));
    }

    /// The settings of the slice view and the reference picture, while they are on.
    pub(super) fn view_options(&mut self, ui: &mut Ui) {
        if let Some(top) = &mut self.editor.slice {
            ui.add(egui::DragValue::new(top).speed(0.1).range(-1_000_000..=1_000_000).prefix("Up to Z "));
        }
        if let Some(reference) = &mut self.view.reference {
            ui.separator();
            let is_removed = ui.menu_button("Reference", |ui| {
                ui.horizontal(|ui| {
                    [(2, "Top"), (1, "Front"), (0, "Side")]
                        .map(|(axis, name)| ui.selectable_value(&mut reference.axis, axis, name))
                });
                ui.add(
                    egui::Slider::new(&mut reference.width, 4.0..=512.0)
                        .logarithmic(true)
                        .integer()
                        .text("Width"),
                );
                ui.add(egui::Slider::new(&mut reference.opacity, 20..=255).text("Opacity"));
                ui.button("Remove").clicked()
            });
            self.view.reference.take_if(|_| is_removed.inner == Some(true));
        }
    }

    pub(super) fn viewport(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(egui::Vec2::splat(1.0)), Sense::click_and_drag());
        self.view.rect = rect;
        self.move_camera(ui, &response);
        self.use_tool(ui, &response);
        self.view.had_popup = egui::Popup::is_any_open(ui.ctx());
        let painter = ui.painter_at(rect);
        if let Some(mut picture) = self.picture.take() {
            let texture = picture.draw(self, rect.size(), ui.pixels_per_point());
            painter.image(
                texture,
                rect,
                Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            self.picture = Some(picture);
        }
        self.mark_points(&painter);
        self.mark_axes(&painter);
        if let Some(corners) = self.pointer.rectangle() {
            let [a, b] = corners.map(|corner| self.view.to_window(corner));
            painter.rect(
                Rect::from_two_pos(a, b),
                0.0,
                ACCENT.gamma_multiply(0.12),
                Stroke::new(1.0, ACCENT),
                egui::StrokeKind::Middle,
            );
        }
        if self.editor.all_frames {
            painter.text(
                rect.center_top() + egui::vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                "Editing all frames",
                FontId::proportional(13.0),
                WARNING,
            );
        }
    }

    fn move_camera(&mut self, ui: &Ui, response: &Response) {
        let (orbit, rect) = (&mut self.view.orbit, response.rect);
        let (drag, (shift, space)) = (
            Vec2::from(<[f32; 2]>::from(response.drag_delta())),
            ui.input(|input| (input.modifiers.shift, input.key_down(Key::Space))),
        );
        if response.dragged_by(PointerButton::Middle)
            || response.dragged() && space
            || response.dragged_by(PointerButton::Secondary) && shift
        {
            orbit.pan(drag / rect.height());
        } else if response.dragged_by(PointerButton::Secondary) {
            orbit.turn(drag);
        }
        let Some(position) = response.hover_pos() else { return };
        let zoom =
            |orbit: &mut Orbit, factor: f32| orbit.zoom(factor, in_view(position, rect), rect.aspect_ratio());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Zoom(factor) => zoom(orbit, factor),
                // A trackpad scrolls by points, and a wheel by lines.
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                    if modifiers.command =>
                {
                    zoom(orbit, 1.005f32.powf(delta.y))
                }
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                    if modifiers.shift =>
                {
                    orbit.pan(Vec2::new(delta.x, delta.y) / rect.height())
                }
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                    orbit.turn(Vec2::new(delta.x, delta.y))
                }
                Event::MouseWheel { delta, .. } => zoom(orbit, 1.15f32.powf(delta.y)),
                _ => {}
            }
        }
    }

    /// The attachment points and the present node's pivot.
    fn mark_points(&self, painter: &egui::Painter) {
        let document = &self.editor.document;
        for path in document.paths() {
            let Some(node) = document.node(&path).filter(|node| {
                node.is_attachment() && document.is_visible(&path) || path == self.editor.part
            }) else {
                continue;
            };
            let Some(at) = self.on_screen(document.pivot(&path, self.editor.frame)) else { continue };
            let color = if path == self.editor.part { Color32::WHITE } else { WARNING };
            if node.is_attachment() {
                painter.circle(at, 4.0, color, Stroke::new(1.5, Color32::BLACK));
                let label =
                    painter.layout_no_wrap(outliner::title(node, &path), FontId::proportional(12.0), color);
                let place = Align2::LEFT_CENTER.anchor_size(at + egui::vec2(10.0, 0.0), label.size());
                painter.rect_filled(place.expand(2.0), 3.0, Color32::from_black_alpha(170));
                painter.galley(place.min, label, color);
            } else {
                icons::paint(
                    painter,
                    icons::PIVOT,
                    Rect::from_center_size(at, egui::Vec2::splat(14.0)),
                    Color32::from_white_alpha(190),
                );
            }
        }
    }

    fn mark_axes(&self, painter: &egui::Painter) {
        let middle = painter.clip_rect().left_bottom() + egui::vec2(62.0, -48.0);
        for ((axis, name), [r, g, b]) in Vec3::AXES.into_iter().zip(["X", "Y front", "Z"]).zip(AXIS_COLORS) {
            let (seen, color) = (self.view.orbit.rotation().inverse() * axis, Color32::from_rgb(r, g, b));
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
}
