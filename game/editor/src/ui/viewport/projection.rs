//! Between the world and the picture of it.

use egui::{Pos2, Rect, Response, Ui, pos2};
use glam::{Mat4, Vec3, vec3};
use voxcade_sim::CameraView;

use crate::previews::camera_over;

/// Degrees that the editor's camera looks down, and that it sees from top to bottom.
const PITCH: f32 = 78.0;
const LENS: f32 = 28.0;

#[derive(Clone, Copy)]
pub struct Projection {
    pub rect: Rect,
    pub to_clip: Mat4,
}

impl Projection {
    /// `None` behind the camera.
    pub fn on_screen(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.to_clip * point.extend(1.0);
        let at = pos2(clip.x, -clip.y) / clip.w;
        (clip.w > 0.0).then(|| self.rect.center() + at.to_vec2() * self.rect.size() / 2.0)
    }

    /// The point at a height that is seen at a place. `None` above the horizon.
    pub fn at_height(&self, place: Pos2, height: f32) -> Option<Vec3> {
        let at = (place - self.rect.center()) / self.rect.size() * 2.0;
        let to_world = self.to_clip.as_dmat4().inverse();
        let [near, far] =
            [0.0, 0.9].map(|depth| to_world.project_point3(vec3(at.x, -at.y, depth).as_dvec3()));
        let share = (f64::from(height) - near.y) / (far.y - near.y);
        (share.is_finite() && share > 0.0).then(|| near.lerp(far, share).as_vec3().with_y(height))
    }
}

/// The editor's own camera.
#[derive(Clone, Copy, PartialEq)]
pub struct Lens {
    middle: Vec3,
    /// Units that it sees from top to bottom.
    height: f32,
}

impl Lens {
    /// It also shows the stretch above the field, where enemies start.
    pub fn around([width, depth]: [f32; 2]) -> Self {
        Self { middle: vec3(0.0, 0.0, -depth * 0.2), height: (depth * 1.6).max(width * 0.8) }
    }

    pub fn camera(self) -> CameraView {
        camera_over(self.middle, self.height, PITCH, LENS)
    }

    /// The wheel zooms towards the pointer, and the other buttons drag the picture.
    pub fn follow(&mut self, ui: &Ui, response: &Response, projection: Projection) {
        let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        let Some(under) = projection.at_height(pointer, 0.0) else { return };
        if response.dragged()
            && !response.dragged_by(egui::PointerButton::Primary)
            && let Some(before) = projection.at_height(pointer - response.drag_delta(), 0.0)
        {
            self.middle += before - under;
        }
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        if zoom != 1.0 && response.hovered() {
            let height = (self.height / zoom).clamp(4.0, 400.0);
            self.middle = under.lerp(self.middle, height / self.height);
            self.height = height;
        }
    }
}
