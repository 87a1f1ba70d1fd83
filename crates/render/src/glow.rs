//! The textures that a picture of one size is drawn in, and the blur that makes things glow.

use wgpu::{LoadOp, TextureUsages, TextureView};

use crate::Renderer;
use crate::pipelines::{DEPTH_FORMAT, SCENE_FORMAT};

/// How often the glow is halved in size. The first step is to a quarter.
const LEVELS: u32 = 3;

/// A texture that is drawn to and then read.
pub struct Stage {
    pub view: TextureView,
    pub binding: wgpu::BindGroup,
}

pub struct Targets {
    pub size: [u32; 2],
    pub multisampled: Option<TextureView>,
    pub depth: TextureView,
    pub scene: Stage,
    pub glow: Vec<Stage>,
}

/// Begins a pass with one colour attachment, one depth attachment, or both.
pub fn pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<(&TextureView, Option<&TextureView>, LoadOp<wgpu::Color>)>,
    depth: Option<&TextureView>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let color = color.map(|(view, resolve_target, load)| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: wgpu::Operations { load, store },
    });
    let depth_ops = Some(wgpu::Operations { load: LoadOp::Clear(1.0), store });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if color.is_some() { std::slice::from_ref(&color) } else { &[] },
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

impl Targets {
    pub fn new(renderer: &Renderer, size: [u32; 2], samples: u32) -> Self {
        let attachment = |format| {
            renderer
                .texture(size, format, samples, TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default())
        };
        let stage = |shift: u32| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let view = renderer
                .texture(size.map(|side| (side >> shift).max(1)), SCENE_FORMAT, 1, usage)
                .create_view(&Default::default());
            Stage { binding: renderer.bind_texture(&view), view }
        };
        let multisampled = (samples > 1).then(|| attachment(SCENE_FORMAT));
        Self {
            size,
            multisampled,
            depth: attachment(DEPTH_FORMAT),
            scene: stage(0),
            glow: (2..2 + LEVELS).map(stage).collect(),
        }
    }

    /// Leaves the blurred glow of the scene in the first glow stage.
    pub fn blur(&self, renderer: &Renderer, encoder: &mut wgpu::CommandEncoder) {
        let (pipelines, clear) = (&renderer.pipelines, LoadOp::Clear(wgpu::Color::BLACK));
        let down = self.glow.array_windows().map(|[from, to]| (&pipelines.shrink, from, to, clear));
        let up = self.glow.array_windows().rev().map(|[to, from]| (&pipelines.grow, from, to, LoadOp::Load));
        for (pipeline, from, to, load) in
            [(&pipelines.extract, &self.scene, &self.glow[0], clear)].into_iter().chain(down).chain(up)
        {
            let mut pass = pass(encoder, Some((&to.view, None, load)), None);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &renderer.globals_binding, &[]);
            pass.set_bind_group(1, &from.binding, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
