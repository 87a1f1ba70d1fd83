//! The viewport's picture and the game preview, drawn by the game's renderer.

mod axes;
mod guides;
mod mesh_cache;
mod render_target;

use axes::y_up;
use eframe::egui::{self, TextureId};
use eframe::egui_wgpu::RenderState;
use glam::{Mat4, Quat, Vec3};
pub use guides::AXIS_COLORS;
use mesh_cache::MeshCache;
use render_target::RenderTarget;
use voxcade_render::{Camera, Frame, Gpu, GpuAtlas, Instance, Lighting, Quality, linear};
use voxcade_voxel::Bounds;

use super::camera::{BoundingSphere, Orbit};
use super::style::{SIDE_WIDTH, heading};
use super::view::{Reference, View};
use super::workspace::Workspace;
use crate::editor::Editor;

const BACKGROUND: [u8; 4] = [47, 51, 61, 255];
const PREVIOUS_FRAME_TINT: [u8; 4] = [255, 110, 110, 90];
const NEXT_FRAME_TINT: [u8; 4] = [110, 160, 255, 90];

const PREVIEW_SIZE: egui::Vec2 = egui::vec2(SIDE_WIDTH - 17.0, 120.0);
/// The game's camera looks down by this many degrees.
const GAME_PITCH: f32 = 62.0;

/// The box around the committed voxels, which is slow to find.
struct ModelBounds {
    version: u64,
    frame: u32,
    bounds: Option<Bounds>,
}

pub struct Picture {
    pub voxels: usize,
    pub triangles: usize,
    state: RenderState,
    main: RenderTarget,
    preview: RenderTarget,
    frame: Frame,
    meshes: MeshCache,
    white_pixel: GpuAtlas,
    model_bounds: Option<ModelBounds>,
}

/// From the document's space to the renderer's, and so many cells nearer to the camera.
fn nearer(orbit: &Orbit, cells: f32) -> Mat4 {
    y_up() * Mat4::from_translation(orbit.rotation() * Vec3::Z * cells)
}

impl Picture {
    pub fn new(state: RenderState) -> Self {
        let gpu =
            Gpu { device: state.device.clone(), queue: state.queue.clone(), adapter: state.adapter.clone() };
        let main = RenderTarget::new(&gpu, if gpu.is_software() { Quality::Low } else { Quality::High });
        Self {
            voxels: 0,
            triangles: 0,
            state,
            meshes: MeshCache::new(&main.renderer),
            white_pixel: main.renderer.atlas([1, 1], &[[255; 4]]),
            main,
            preview: RenderTarget::new(&gpu, Quality::Low),
            frame: Frame::default(),
            model_bounds: None,
        }
    }

    /// Forgets the last document's meshes.
    pub fn reset(&mut self) {
        self.meshes = MeshCache::new(&self.main.renderer);
        self.model_bounds = None;
        self.main.invalidate();
        self.preview.invalidate();
    }

    pub fn reference(&mut self, picture: &image::RgbaImage, width: f32) -> Reference {
        self.main.invalidate();
        let size = picture.dimensions().into();
        let atlas = self.main.renderer.atlas(size, picture.as_chunks().0);
        Reference { atlas, size, axis: 2, width, opacity: 130 }
    }

    pub fn show_game_preview(&self, ui: &mut egui::Ui) {
        if let Some(texture) = self.preview.texture_id() {
            heading(ui, "In the game");
            ui.add(egui::Image::new((texture, PREVIEW_SIZE)).corner_radius(3.0));
        }
    }

    pub fn draw(&mut self, workspace: &Workspace, view: &View, pixels_per_point: f32) -> TextureId {
        let editor = &workspace.editor;
        let floor = workspace.floor();
        let model = BoundingSphere::of(self.model_bounds(editor).unwrap_or(floor));
        let centre = y_up().transform_point3(model.centre);

        self.frame.clear();
        self.frame.lighting = Lighting { shadow_ball: (centre, model.radius + 12.0), ..Lighting::default() };
        self.add_model(workspace);
        // The preview shows the model alone, so it is drawn before anything else is added.
        if view.game_preview {
            self.draw_preview(centre, model.radius, pixels_per_point);
        }

        if view.onion_skin && !workspace.is_playing {
            self.add_onion_skin(editor, &view.orbit);
        }
        let in_front = nearer(&view.orbit, 0.02 + view.orbit.distance * 0.0005);
        self.meshes.add_selection(&self.main.renderer, &editor.document.selection, in_front, &mut self.frame);
        guides::add(&mut self.frame, workspace, view, floor, &self.white_pixel);

        let size = view.rect.size();
        let camera = view.orbit.camera(size.x / size.y);
        self.frame.camera = Camera { pose: y_up() * camera.pose, ..camera };
        self.frame.lighting.background = linear(BACKGROUND);
        self.frame.lighting.edges = if view.edges { 0.3 } else { 0.0 };
        self.main.draw(&self.state, &self.frame, size * pixels_per_point, self.meshes.revision)
    }

    fn model_bounds(&mut self, editor: &Editor) -> Option<Bounds> {
        let version = editor.history().version();
        let frame = editor.frame;
        if let Some(known) = &self.model_bounds
            && known.version == version
            && known.frame == frame
        {
            return known.bounds;
        }
        let bounds = editor.committed().bounds(&[], frame);
        self.model_bounds = Some(ModelBounds { version, frame, bounds });
        bounds
    }

    fn add_model(&mut self, workspace: &Workspace) {
        let editor = &workspace.editor;
        let renderer = &self.main.renderer;
        self.meshes.begin(renderer, &editor.document);
        let voxels =
            self.meshes.add_parts(renderer, editor, editor.frame, Instance::at(y_up()), &mut self.frame);
        if workspace.pointer.previewed.is_none() {
            self.voxels = voxels;
            self.triangles = self.frame.meshes.iter().map(|(mesh, _)| mesh.triangles()).sum();
        }
    }

    fn add_onion_skin(&mut self, editor: &Editor, orbit: &Orbit) {
        let frame_count = editor.document.scene.frame_count();
        // A little behind the present frame, so that only what differs shows.
        let behind = nearer(orbit, -(0.05 + orbit.distance * 0.001));
        let mut add = |number: u32, tint: [u8; 4]| {
            let instance = Instance { tint, flash: 0.0, lit: 0.4, ..Instance::at(behind) };
            self.meshes.add_parts(
                &self.main.renderer,
                editor,
                number % frame_count,
                instance,
                &mut self.frame,
            );
        };
        if frame_count > 1 {
            add(editor.frame + frame_count - 1, PREVIOUS_FRAME_TINT);
        }
        if frame_count > 2 {
            add(editor.frame + 1, NEXT_FRAME_TINT);
        }
    }

    fn draw_preview(&mut self, centre: Vec3, radius: f32, pixels_per_point: f32) {
        let rotation = Quat::from_rotation_x(-GAME_PITCH.to_radians());
        let distance = (radius * 14.0).max(240.0);
        let pose = Mat4::from_rotation_translation(rotation, centre + rotation * Vec3::Z * distance);
        let aspect = PREVIEW_SIZE.x / PREVIEW_SIZE.y;
        self.frame.camera = Camera::perspective(pose, 0.125, aspect, [distance / 4.0, distance * 2.0]);
        self.frame.lighting.background = linear(voxcade_defs::Level::default().background.0);
        self.preview.draw(&self.state, &self.frame, PREVIEW_SIZE * pixels_per_point, self.meshes.revision);
    }
}
