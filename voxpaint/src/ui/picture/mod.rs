//! The viewport's picture and the game preview, drawn by the game's renderer.

mod guides;
mod store;

use std::hash::{DefaultHasher, Hash, Hasher};

use eframe::egui::{self, TextureId};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu;
use glam::{Mat4, Quat, Vec3};
pub use guides::AXIS_COLORS;
use store::Store;
use voxcade_render::{Camera, Frame, Gpu, GpuAtlas, Instance, Lighting, Quality, Renderer, linear};
use voxcade_voxel::{Bounds, Placement, Rotation};

use super::camera::ball;
use super::style::{SIDE_WIDTH, heading};
use super::view::{Reference, View};
use super::workspace::Workspace;

const PREVIEW_SIZE: egui::Vec2 = egui::vec2(SIDE_WIDTH - 17.0, 120.0);
/// The game's camera looks down by this many degrees.
const GAME_PITCH: f32 = 62.0;

/// From the document's axes to the renderer's.
fn y_up() -> Mat4 {
    matrix(Rotation::Z_UP_TO_Y_UP.into())
}

fn matrix(placement: Placement) -> Mat4 {
    Mat4::from_cols_array_2d(&placement.columns())
}

/// A renderer with the texture that egui shows, which is drawn again only when it would differ.
struct Canvas {
    renderer: Renderer,
    texture: Option<(TextureId, wgpu::Texture)>,
    drawn: u64,
}

impl Canvas {
    fn draw(&mut self, state: &RenderState, frame: &Frame, size: egui::Vec2, revision: u64) -> TextureId {
        let size = [size.x, size.y].map(|side| (side.round() as u32).clamp(1, self.renderer.max_side()));
        let (id, texture) = match self.texture.take() {
            Some((id, texture)) if [texture.width(), texture.height()] == size => (id, texture),
            old => {
                let (texture, mut egui) = (self.renderer.picture(size), state.renderer.write());
                if let Some((id, _)) = &old {
                    egui.free_texture(id);
                }
                (
                    egui.register_native_texture(
                        &state.device,
                        &texture.create_view(&Default::default()),
                        wgpu::FilterMode::Nearest,
                    ),
                    texture,
                )
            }
        };
        let mut hasher = DefaultHasher::new();
        (
            size,
            revision,
            format!(
                "{:?}",
                (
                    frame.camera,
                    frame.lighting,
                    frame.sprites.iter().map(|sprite| sprite.1).collect::<Vec<_>>()
                )
            ),
        )
            .hash(&mut hasher);
        frame.meshes.iter().for_each(|(mesh, instance)| {
            (mesh.triangles(), instance.tint, instance.transform.to_cols_array().map(f32::to_bits))
                .hash(&mut hasher)
        });
        frame
            .lines
            .iter()
            .flatten()
            .for_each(|point| (point.color, point.position.to_array().map(f32::to_bits)).hash(&mut hasher));
        if std::mem::replace(&mut self.drawn, hasher.finish()) != self.drawn {
            self.renderer.draw(frame, &texture.create_view(&Default::default()), size);
        }
        self.texture.insert((id, texture)).0
    }
}

pub struct Picture {
    pub voxels: usize,
    pub triangles: usize,
    state: RenderState,
    main: Canvas,
    preview: Canvas,
    frame: Frame,
    store: Store,
    white: GpuAtlas,
    /// The box around the committed voxels, and the history's version and frame that it is of.
    bounds: (Option<Bounds>, Option<(u64, u32)>),
}

impl Picture {
    pub fn new(state: RenderState) -> Self {
        let gpu =
            Gpu { device: state.device.clone(), queue: state.queue.clone(), adapter: state.adapter.clone() };
        let canvas = |quality| Canvas {
            renderer: Renderer::new(&gpu, wgpu::TextureFormat::Rgba8Unorm, quality),
            texture: None,
            drawn: 0,
        };
        let (main, preview) =
            (canvas(if gpu.is_software() { Quality::Low } else { Quality::High }), canvas(Quality::Low));
        let (store, white) = (Store::new(&main.renderer), main.renderer.atlas([1, 1], &[[255; 4]]));
        Self {
            voxels: 0,
            triangles: 0,
            state,
            main,
            preview,
            frame: Frame::default(),
            store,
            white,
            bounds: (None, None),
        }
    }

    /// Forgets the last document's meshes.
    pub fn reset(&mut self) {
        (self.store, self.bounds, self.main.drawn, self.preview.drawn) =
            (Store::new(&self.main.renderer), (None, None), 0, 0);
    }

    pub fn reference(&mut self, picture: &image::RgbaImage, width: f32) -> Reference {
        self.main.drawn = 0;
        let size = picture.dimensions().into();
        let atlas = self.main.renderer.atlas(size, picture.as_chunks().0);
        Reference { atlas, size, axis: 2, width, opacity: 130 }
    }

    pub fn show_game_preview(&self, ui: &mut egui::Ui) {
        if let Some((texture, _)) = self.preview.texture {
            heading(ui, "In the game");
            ui.add(egui::Image::new((texture, PREVIEW_SIZE)).corner_radius(3.0));
        }
    }

    pub fn draw(&mut self, workspace: &Workspace, view: &View, pixels_per_point: f32) -> TextureId {
        let size = view.rect.size();
        let (editor, frame, renderer) = (&workspace.editor, workspace.editor.frame, &self.main.renderer);
        self.frame.clear();
        self.store.begin(renderer, &editor.document);
        let voxels = self.store.add_frame(renderer, editor, frame, Instance::at(y_up()), &mut self.frame);
        if self.bounds.1.replace((editor.history().version(), frame)) != self.bounds.1 {
            self.bounds.0 = editor.committed().bounds(&[], frame);
        }
        let (floor, model) = (workspace.floor(), self.bounds.0.unwrap_or(workspace.floor()));
        let (middle, radius) = ball(model);
        let shadow_ball = (y_up().transform_point3(middle), radius + 12.0);
        self.frame.lighting = Lighting { shadow_ball, ..Lighting::default() };
        if workspace.pointer.previewed.is_none() {
            (self.voxels, self.triangles) =
                (voxels, self.frame.meshes.iter().map(|(mesh, _)| mesh.triangles()).sum());
        }
        if view.game_preview {
            self.draw_preview(shadow_ball.0, radius, pixels_per_point);
        }

        let (renderer, frames) = (&self.main.renderer, editor.document.scene.frame_count());
        if view.onion_skin && frames > 1 && !workspace.is_playing {
            // A little behind the present frame, so that only what differs shows.
            let behind = Mat4::from_translation(
                view.orbit.rotation() * Vec3::NEG_Z * (0.05 + view.orbit.distance * 0.001),
            );
            for (other, tint) in [(frame + frames - 1, [255, 110, 110, 90]), (frame + 1, [110, 160, 255, 90])]
                .into_iter()
                .take(frames as usize - 1)
            {
                self.store.add_frame(
                    renderer,
                    editor,
                    other % frames,
                    Instance { tint, flash: 0.0, lit: 0.4, ..Instance::at(y_up() * behind) },
                    &mut self.frame,
                );
            }
        }
        let before =
            Mat4::from_translation(view.orbit.rotation() * Vec3::Z * (0.02 + view.orbit.distance * 0.0005));
        self.store.add_selection(renderer, &editor.document.selection, y_up() * before, &mut self.frame);
        guides::add(&mut self.frame, workspace, view, floor, &self.white);
        let camera = view.orbit.camera(size.x / size.y);
        self.frame.camera = Camera { pose: y_up() * camera.pose, ..camera };
        (self.frame.lighting.background, self.frame.lighting.edges) =
            (linear([47, 51, 61, 255]), if view.edges { 0.3 } else { 0.0 });
        self.main.draw(&self.state, &self.frame, size * pixels_per_point, self.store.revision)
    }

    fn draw_preview(&mut self, middle: Vec3, radius: f32, pixels_per_point: f32) {
        let (rotation, distance) =
            (Quat::from_rotation_x(-GAME_PITCH.to_radians()), (radius * 14.0).max(240.0));
        let pose = Mat4::from_rotation_translation(rotation, middle + rotation * Vec3::Z * distance);
        self.frame.camera = Camera::perspective(
            pose,
            0.125,
            PREVIEW_SIZE.x / PREVIEW_SIZE.y,
            [distance / 4.0, distance * 2.0],
        );
        self.frame.lighting.background = linear(voxcade_defs::Level::default().background.0);
        self.preview.draw(&self.state, &self.frame, PREVIEW_SIZE * pixels_per_point, self.store.revision);
    }
}
