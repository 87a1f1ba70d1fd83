//! How the viewport looks at the document.

use eframe::egui::{self, Pos2, Rect};
use glam::{Vec2, Vec3};
use voxcade_render::GpuAtlas;

use super::camera::Orbit;
use super::workspace::Workspace;

pub struct View {
    pub orbit: Orbit,
    pub grid: bool,
    pub edges: bool,
    pub onion_skin: bool,
    pub game_preview: bool,
    pub reference: Option<Reference>,
    /// Whether a menu was open in the last frame, so that the click which shuts it draws nothing.
    pub had_popup: bool,
    /// Where the viewport is in the window.
    pub rect: Rect,
}

/// A picture to model from.
pub struct Reference {
    pub atlas: GpuAtlas,
    /// In pixels.
    pub size: [u32; 2],
    /// The axis that it is seen along.
    pub axis: usize,
    /// In cells.
    pub width: f32,
    pub opacity: u8,
}

impl Default for View {
    fn default() -> Self {
        Self {
            orbit: Orbit::default(),
            grid: true,
            edges: true,
            onion_skin: false,
            game_preview: true,
            reference: None,
            had_popup: false,
            rect: Rect::ZERO,
        }
    }
}

impl View {
    /// A point of the window as a point of the view, from −1 to 1 with Y up.
    pub fn to_view(&self, position: Pos2) -> Vec2 {
        let offset = (position - self.rect.center()) / self.rect.size();
        Vec2::new(offset.x, -offset.y) * 2.0
    }

    pub fn to_window(&self, point: Vec2) -> Pos2 {
        self.rect.center() + egui::vec2(point.x, -point.y) * self.rect.size() / 2.0
    }

    /// Where a point of the scene is in the window, unless it is behind the camera.
    pub fn on_screen(&self, point: [f32; 3]) -> Option<Pos2> {
        let clip = self.orbit.camera(self.rect.aspect_ratio()).matrix() * Vec3::from(point).extend(1.0);
        (clip.w > 0.0).then(|| self.to_window(clip.truncate().truncate() / clip.w))
    }

    /// Fits the selection into the view, or else the model, or else the ground.
    pub fn frame(&mut self, workspace: &Workspace) {
        let document = &workspace.editor.document;
        let voxels = document.selection.bounds().or_else(|| document.bounds(&[], workspace.editor.frame));
        self.orbit.frame(voxels.unwrap_or_else(|| {
            let mut ground = workspace.floor();
            ground.max[2] = ground.min[2] + 1;
            ground
        }));
    }
}
