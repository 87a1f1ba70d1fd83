//! How the viewport looks at the document.

use eframe::egui::{self, Pos2, Rect};
use glam::{Vec2, Vec3};
use voxcade_voxel::Bounds;

use super::camera::{Orbit, corners_of};
use super::references::References;
use super::render_options::RenderOptions;
use super::workspace::Workspace;
use crate::Ray;
use crate::document::deformed_bounds;

pub struct View {
    pub orbit: Orbit,
    pub grid: bool,
    pub edges: bool,
    pub onion_skin: bool,
    pub game_preview: bool,
    pub is_unlit: bool,
    pub render: RenderOptions,
    pub references: References,
    /// Whether a menu was open in the last frame, so that the click which shuts it draws nothing.
    pub had_popup: bool,
    /// Whether a field had the keyboard in the last frame, so that the key which leaves it does no more.
    pub was_typing: bool,
    /// Where the viewport is in the window.
    pub rect: Rect,
}

impl Default for View {
    fn default() -> Self {
        Self {
            orbit: Orbit::default(),
            grid: true,
            edges: true,
            onion_skin: false,
            game_preview: true,
            is_unlit: false,
            render: RenderOptions::default(),
            references: References::default(),
            was_typing: false,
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

    /// The ray through a point of the window.
    pub fn ray(&self, position: Pos2) -> Ray {
        self.orbit.ray(self.to_view(position), self.rect.aspect_ratio())
    }

    /// How large a point of the window is at some place in the scene.
    pub fn cells_per_point(&self, place: Vec3) -> f32 {
        let beside = place + self.orbit.rotation() * Vec3::X;
        match (self.on_screen(place.into()), self.on_screen(beside.into())) {
            (Some(from), Some(to)) => 1.0 / from.distance(to).max(1e-3),
            _ => 1.0,
        }
    }

    /// Takes what is the same in all tabs.
    pub fn take_switches(&mut self, other: &Self) {
        self.grid = other.grid;
        self.edges = other.edges;
        self.onion_skin = other.onion_skin;
        self.game_preview = other.game_preview;
        self.is_unlit = other.is_unlit;
        self.render = RenderOptions { is_on: self.render.is_on, ..other.render };
        self.rect = other.rect;
    }

    /// Fits the selection into the view, or else the chosen parts, or else everything.
    pub fn frame_chosen(&mut self, workspace: &Workspace) {
        let editor = &workspace.editor;
        let pose = editor.pose();
        let selected =
            editor.document.selection.bounds().map(|rest| deformed_bounds(rest, pose.of(&editor.part)));
        match selected.or_else(|| editor.document.seen_bounds(&editor.chosen(), editor.frame, &pose)) {
            Some(bounds) => self.frame(bounds),
            None => self.frame_all(workspace),
        }
    }

    /// Fits the model into the view, or else the ground.
    pub fn frame_all(&mut self, workspace: &Workspace) {
        let mut ground = workspace.floor();
        ground.max[2] = ground.min[2] + 1;
        let editor = &workspace.editor;
        self.frame(
            editor.document.seen_bounds(&[Vec::new()], editor.frame, &editor.pose()).unwrap_or(ground),
        );
    }

    /// Moves back if the present part is not wholly in view.
    pub fn reveal(&mut self, workspace: &Workspace) {
        let mut corners = workspace.editor.chosen_bounds().into_iter().flat_map(corners_of);
        if !corners
            .all(|corner| self.on_screen(corner.into()).is_some_and(|position| self.rect.contains(position)))
        {
            self.frame_all(workspace);
        }
    }

    fn frame(&mut self, bounds: Bounds) {
        // Before the first frame, the viewport has no size yet.
        let aspect = if self.rect.is_positive() { self.rect.aspect_ratio() } else { 1.0 };
        self.orbit.frame(bounds, aspect);
    }
}
