//! The viewport's picture and the game preview, drawn by the game's renderer.

mod axes;
mod guides;
mod mesh_cache;
mod render_target;

use std::sync::Arc;

use axes::y_up;
use eframe::egui::{self, TextureId};
use eframe::egui_wgpu::RenderState;
use glam::{Mat4, Quat, Vec3};
pub use guides::AXIS_COLORS;
use image::RgbaImage;
use mesh_cache::MeshCache;
use render_target::RenderTarget;
use voxcade_render::{Camera, Frame, Gpu, GpuAtlas, Instance, Lighting, Quality, linear};

use super::camera::{BoundingSphere, Orbit};
use super::view::View;
use super::workspace::Workspace;
use crate::document::{Pose, VisiblePart};
use crate::editor::Editor;

const BACKGROUND: [u8; 4] = [47, 51, 61, 255];
const PREVIOUS_FRAME_TINT: [u8; 4] = [255, 110, 110, 90];
const NEXT_FRAME_TINT: [u8; 4] = [110, 160, 255, 90];
/// The opacity of the selection. It is faint while the colours beneath it are being chosen.
const SELECTION: u8 = 105;
const FAINT_SELECTION: u8 = 16;

/// The way to the light in the camera's space: a little to the left of it, and above.
const LIGHT: Vec3 = Vec3::new(-0.34, 0.42, 0.84);

pub const PREVIEW_SIZE: egui::Vec2 = egui::vec2(150.0, 96.0);
/// The game's camera looks down by this many degrees.
const GAME_PITCH: f32 = 62.0;

pub struct Picture {
    pub voxels: usize,
    pub triangles: usize,
    state: RenderState,
    main: RenderTarget,
    preview: RenderTarget,
    frame: Frame,
    meshes: MeshCache,
    white_pixel: GpuAtlas,
    references: Vec<(Arc<RgbaImage>, GpuAtlas)>,
}

/// From the document's space to the renderer's, and so many cells nearer to the camera.
fn nearer(orbit: &Orbit, cells: f32) -> Mat4 {
    y_up() * Mat4::from_translation(orbit.rotation() * Vec3::Z * cells)
}

impl Picture {
    pub fn new(state: RenderState) -> Self {
        let gpu =
            Gpu { device: state.device.clone(), queue: state.queue.clone(), adapter: state.adapter.clone() };
        let main = RenderTarget::new(&gpu, if gpu.is_software() { Quality::Medium } else { Quality::High });
        Self {
            voxels: 0,
            triangles: 0,
            state,
            meshes: MeshCache::new(&main.renderer),
            white_pixel: main.renderer.atlas([1, 1], &[[255; 4]]),
            references: Vec::new(),
            main,
            preview: RenderTarget::new(&gpu, Quality::Medium),
            frame: Frame::default(),
        }
    }

    /// Forgets the last document's meshes.
    pub fn reset(&mut self) {
        self.meshes = MeshCache::new(&self.main.renderer);
        self.main.invalidate();
        self.preview.invalidate();
    }

    pub fn game_preview(&self) -> Option<TextureId> {
        self.preview.texture_id()
    }

    pub fn draw(&mut self, workspace: &Workspace, view: &View, pixels_per_point: f32) -> TextureId {
        let editor = &workspace.editor;
        let floor = workspace.floor();
        let pose = editor.pose();
        // A stroke does not move the preview's camera until it ends.
        let settled = if workspace.shows_operation { &editor.document } else { editor.committed() };
        let model = BoundingSphere::of(settled.bounds(&[], editor.frame).unwrap_or(floor));
        let centre = y_up().transform_point3(model.centre);

        let shadow_ball = (centre, model.radius + 12.0);
        self.meshes.begin(&self.main.renderer, &editor.document);
        if view.game_preview {
            self.frame.clear();
            self.frame.lighting = Lighting { shadow_ball, ..Lighting::default() };
            self.draw_preview(editor, &pose, centre, model.radius, pixels_per_point);
        }

        self.frame.clear();
        let to_light = y_up().transform_vector3(view.orbit.rotation() * LIGHT);
        self.frame.lighting = Lighting { shadow_ball, ..Lighting::neutral(to_light) };
        self.add_model(workspace, &pose, view.is_unlit);
        if view.onion_skin && !workspace.is_playing {
            self.add_onion_skin(workspace, &view.orbit);
        }
        let in_front = nearer(&view.orbit, 0.02 + view.orbit.distance * 0.0005);
        let is_coloring = workspace.shows_operation || workspace.tool.draws();
        let opacity = if is_coloring { FAINT_SELECTION } else { SELECTION };
        self.meshes.add_selection(
            &self.main.renderer,
            &editor.document.selection,
            in_front * Mat4::from(pose.of(&editor.part)),
            opacity,
            &mut self.frame,
        );
        guides::add(&mut self.frame, workspace, &pose, view, floor, &self.white_pixel);
        self.add_references(workspace, view);

        let size = view.rect.size();
        let camera = view.orbit.camera(size.x / size.y);
        self.frame.camera = Camera { pose: y_up() * camera.pose, ..camera };
        self.frame.lighting.background = linear(BACKGROUND);
        self.frame.lighting.edges = if view.edges { 0.3 } else { 0.0 };
        self.main.draw(&self.state, &self.frame, size * pixels_per_point, self.meshes.revision)
    }

    fn add_references(&mut self, workspace: &Workspace, view: &View) {
        let mut uploaded = std::mem::take(&mut self.references);
        for shown in &view.references.shown {
            let Some(pixels) = &shown.pixels else { continue };
            let size = pixels.dimensions().into();
            let atlas = match uploaded.iter().position(|(own, _)| Arc::ptr_eq(own, pixels)) {
                Some(place) => uploaded.swap_remove(place).1,
                None => {
                    self.main.invalidate();
                    self.main.renderer.atlas(size, pixels.as_chunks().0)
                }
            };
            guides::add_reference(&mut self.frame, workspace, view, &shown.reference, &atlas, size);
            self.references.push((pixels.clone(), atlas));
        }
    }

    /// Adds what the slice view leaves of some parts, and returns how many voxels that is.
    fn add_shown(&mut self, editor: &Editor, parts: Vec<VisiblePart>, instance: Instance) -> usize {
        let visible = editor.visible_cells();
        self.meshes.add_parts(
            &self.main.renderer,
            &editor.document,
            parts,
            visible,
            instance,
            &mut self.frame,
        )
    }

    fn add_model(&mut self, workspace: &Workspace, pose: &Pose, is_unlit: bool) {
        let instance = Instance { lit: if is_unlit { 0.0 } else { 1.0 }, ..Instance::at(y_up()) };
        let editor = &workspace.editor;
        let voxels = self.add_shown(editor, pose.applied_to(editor.shown_parts(editor.frame)), instance);
        if workspace.pointer.previewed.is_none() {
            self.voxels = voxels;
            self.triangles = self.frame.meshes.iter().map(|(mesh, _)| mesh.triangles()).sum();
        }
    }

    /// The frames on either side of the present one, or in pose mode the keys.
    fn add_onion_skin(&mut self, workspace: &Workspace, orbit: &Orbit) {
        let editor = &workspace.editor;
        let frame_count = editor.document.scene.frame_count();
        let neighbour = |is_next: bool| match &editor.playhead {
            Some(playhead) => workspace.neighbouring_key(is_next).map(|time| {
                let parts = editor.shown_parts(editor.frame_at_time(&playhead.clip, time));
                editor.pose_at(&playhead.clip, time).applied_to(parts)
            }),
            None if is_next => {
                (frame_count > 2).then(|| editor.shown_parts((editor.frame + 1) % frame_count))
            }
            None => {
                (frame_count > 1).then(|| editor.shown_parts((editor.frame + frame_count - 1) % frame_count))
            }
        };
        // A little behind the present frame, so that only what differs shows.
        let behind = nearer(orbit, -(0.05 + orbit.distance * 0.001));
        for (is_next, tint) in [(false, PREVIOUS_FRAME_TINT), (true, NEXT_FRAME_TINT)] {
            let instance = Instance { tint, flash: 0.0, lit: 0.4, ..Instance::at(behind) };
            self.add_shown(editor, neighbour(is_next).unwrap_or_default(), instance);
        }
    }

    /// The game shows the whole model, whatever the viewport leaves out.
    fn draw_preview(
        &mut self,
        editor: &Editor,
        pose: &Pose,
        centre: Vec3,
        radius: f32,
        pixels_per_point: f32,
    ) {
        let parts = pose.applied_to(editor.document.visible_parts(editor.frame));
        let instance = Instance::at(y_up());
        self.meshes.add_parts(&self.main.renderer, &editor.document, parts, None, instance, &mut self.frame);
        let rotation = Quat::from_rotation_x(-GAME_PITCH.to_radians());
        let distance = (radius * 18.0).max(240.0);
        let pose = Mat4::from_rotation_translation(rotation, centre + rotation * Vec3::Z * distance);
        let aspect = PREVIEW_SIZE.x / PREVIEW_SIZE.y;
        self.frame.camera = Camera::perspective(pose, 0.1, aspect, [distance / 4.0, distance * 2.0]);
        self.frame.lighting.background = linear(voxcade_defs::Level::default().background.0);
        self.preview.draw(&self.state, &self.frame, PREVIEW_SIZE * pixels_per_point, self.meshes.revision);
    }
}
