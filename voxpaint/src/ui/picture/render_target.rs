//! A renderer with the texture that egui shows, which is drawn again only when it would differ.

use std::hash::{DefaultHasher, Hash, Hasher};

use eframe::egui::{self, TextureId};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu;
use voxcade_render::{Frame, Gpu, Quality, Renderer};

struct Texture {
    id: TextureId,
    gpu: wgpu::Texture,
}

pub struct RenderTarget {
    pub renderer: Renderer,
    texture: Option<Texture>,
    /// The fingerprint of what the texture shows.
    drawn: Option<u64>,
}

impl RenderTarget {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let renderer = Renderer::new(gpu, wgpu::TextureFormat::Rgba8Unorm, quality);
        Self { renderer, texture: None, drawn: None }
    }

    /// None until it has been drawn.
    pub fn texture_id(&self) -> Option<TextureId> {
        self.texture.as_ref().map(|texture| texture.id)
    }

    /// For a change that the fingerprint does not see.
    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// `revision` stands for the contents of the frame's meshes.
    pub fn draw(&mut self, state: &RenderState, frame: &Frame, size: egui::Vec2, revision: u64) -> TextureId {
        let size = [size.x, size.y].map(|side| (side.round() as u32).clamp(1, self.renderer.max_side()));
        let texture = self.take_texture(state, size);
        let wanted = Some(fingerprint(frame, size, revision));
        if self.drawn != wanted {
            self.renderer.draw(frame, &texture.gpu.create_view(&Default::default()), size);
            self.drawn = wanted;
        }
        self.texture.insert(texture).id
    }

    /// The last texture if it has this size, or else a new one.
    fn take_texture(&mut self, state: &RenderState, size: [u32; 2]) -> Texture {
        if let Some(old) = self.texture.take() {
            if [old.gpu.width(), old.gpu.height()] == size {
                return old;
            }
            state.renderer.write().free_texture(&old.id);
        }
        let gpu = self.renderer.picture(size);
        let view = gpu.create_view(&Default::default());
        let id =
            state.renderer.write().register_native_texture(&state.device, &view, wgpu::FilterMode::Nearest);
        Texture { id, gpu }
    }
}

fn fingerprint(frame: &Frame, size: [u32; 2], revision: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    size.hash(&mut hasher);
    revision.hash(&mut hasher);
    // Floats have no hash, and there are few of these.
    format!("{:?} {:?}", frame.camera, frame.lighting).hash(&mut hasher);
    for (_, quad) in &frame.sprites {
        format!("{quad:?}").hash(&mut hasher);
    }
    for (mesh, instance) in &frame.meshes {
        mesh.triangles().hash(&mut hasher);
        instance.tint.hash(&mut hasher);
        instance.lit.to_bits().hash(&mut hasher);
        instance.transform.to_cols_array().map(f32::to_bits).hash(&mut hasher);
    }
    for point in frame.lines.iter().flatten() {
        point.color.hash(&mut hasher);
        point.position.to_array().map(f32::to_bits).hash(&mut hasher);
    }
    hasher.finish()
}
