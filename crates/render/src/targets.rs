//! The textures that a picture is drawn in before it reaches the output.

use glam::Vec3;
use wgpu::{LoadOp, RenderPass, TextureUsages, TextureView};

use crate::bindings::Bindings;
use crate::gpu::Gpu;
use crate::pass::{color_attachment, depth_attachment};
use crate::pipelines::{DEPTH_FORMAT, SCENE_FORMAT};

/// How many times smaller than the scene each level of the glow is.
const GLOW_DIVISORS: [u32; 3] = [4, 8, 16];

const DRAWN_AND_READ: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

/// A texture that is drawn to and then read.
pub struct RenderTexture {
    pub view: TextureView,
    pub binding: wgpu::BindGroup,
}

impl RenderTexture {
    pub fn shadow_map(gpu: &Gpu, bindings: &Bindings, side: u32) -> Self {
        let view = gpu.texture([side; 2], DEPTH_FORMAT, 1, DRAWN_AND_READ).create_view(&Default::default());
        Self { binding: bindings.shadow_map(&view), view }
    }

    fn color(gpu: &Gpu, bindings: &Bindings, size: [u32; 2]) -> Self {
        let view = gpu.texture(size, SCENE_FORMAT, 1, DRAWN_AND_READ).create_view(&Default::default());
        Self { binding: bindings.texture(&view), view }
    }
}

/// The textures for a scene of one size.
pub struct Targets {
    pub size: [u32; 2],
    pub scene: RenderTexture,
    /// Largest first.
    pub glow: [RenderTexture; 3],
    multisampled: Option<TextureView>,
    depth: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, bindings: &Bindings, size: [u32; 2], samples: u32) -> Self {
        let attachment = |format| {
            let texture = gpu.texture(size, format, samples, TextureUsages::RENDER_ATTACHMENT);
            texture.create_view(&Default::default())
        };
        let glow_level =
            |divisor: u32| RenderTexture::color(gpu, bindings, size.map(|side| (side / divisor).max(1)));
        Self {
            size,
            scene: RenderTexture::color(gpu, bindings, size),
            glow: GLOW_DIVISORS.map(glow_level),
            multisampled: (samples > 1).then(|| attachment(SCENE_FORMAT)),
            depth: attachment(DEPTH_FORMAT),
        }
    }

    /// Begins the pass that draws [`Self::scene`], over a background that does not glow.
    pub fn scene_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, background: Vec3) -> RenderPass<'a> {
        let [r, g, b] = background.to_array().map(f64::from);
        let mut color = color_attachment(&self.scene.view, LoadOp::Clear(wgpu::Color { r, g, b, a: 0.0 }));
        if let Some(multisampled) = &self.multisampled {
            color.view = multisampled;
            color.resolve_target = Some(&self.scene.view);
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth_attachment(&self.depth)),
            ..Default::default()
        })
    }
}
