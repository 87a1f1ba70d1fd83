//! The textures that a picture is drawn in before it reaches the output.

use glam::Vec3;
use wgpu::{LoadOp, RenderPass, TextureUsages, TextureView};

use crate::bindings::Bindings;
use crate::gpu::Gpu;
use crate::pass::{color_attachment, depth_attachment};
use crate::quality::Quality;
use crate::setup::{DEPTH_FORMAT, Setup};

/// How many times smaller than the scene the largest level of the bloom is.
const BLOOM_DIVISOR: u32 = 4;

pub const DRAWN_AND_READ: TextureUsages =
    TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

/// A texture that is drawn to and then read.
pub struct RenderTexture {
    pub view: TextureView,
    pub binding: wgpu::BindGroup,
}

/// The textures for a scene of one size.
pub struct Targets {
    pub size: [u32; 2],
    pub scene: RenderTexture,
    /// Still scenery, at the low quality.
    pub backdrop: Option<RenderTexture>,
    /// Largest first.
    pub bloom: Vec<RenderTexture>,
    multisampled: Option<TextureView>,
    depth: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, bindings: &Bindings, size: [u32; 2], setup: Setup) -> Self {
        let style = setup.style;
        let attachment = |format| {
            let texture = gpu.texture(size, format, style.samples(), TextureUsages::RENDER_ATTACHMENT);
            texture.create_view(&Default::default())
        };
        let color = |divisor: u32| {
            let size = size.map(|side| (side / divisor).max(1));
            let texture = gpu.texture(size, setup.scene_format(), 1, DRAWN_AND_READ);
            let view = texture.create_view(&Default::default());
            RenderTexture { binding: bindings.texture(&view), view }
        };
        Self {
            size,
            scene: color(1),
            backdrop: (style.quality == Quality::Low).then(|| color(1)),
            bloom: (0..style.bloom_levels()).map(|level| color(BLOOM_DIVISOR << level)).collect(),
            multisampled: (style.samples() > 1).then(|| attachment(setup.scene_format())),
            depth: attachment(DEPTH_FORMAT),
        }
    }

    /// Begins a pass that draws the scene or the backdrop, over a background that does not glow.
    pub fn scene_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &RenderTexture,
        background: Vec3,
    ) -> RenderPass<'a> {
        let [r, g, b] = background.to_array().map(f64::from);
        let mut color = color_attachment(&target.view, LoadOp::Clear(wgpu::Color { r, g, b, a: 0.0 }));
        if let Some(multisampled) = &self.multisampled {
            color.view = multisampled;
            color.resolve_target = Some(&target.view);
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth_attachment(&self.depth)),
            ..Default::default()
        })
    }
}
