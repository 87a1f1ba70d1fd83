//! Beginning a render pass. Depth always starts cleared.

use wgpu::{Color, CommandEncoder, LoadOp, RenderPass, StoreOp, TextureView};

pub fn color_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    load: LoadOp<Color>,
) -> RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color_attachment(view, load))],
        ..Default::default()
    })
}

pub fn depth_pass<'a>(encoder: &'a mut CommandEncoder, view: &TextureView) -> RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(depth_attachment(view)),
        ..Default::default()
    })
}

pub fn color_attachment(view: &TextureView, load: LoadOp<Color>) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub fn depth_attachment(view: &TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let ops = wgpu::Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store };
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(ops), stencil_ops: None }
}

/// Draws one triangle that covers the whole target.
pub fn draw_fullscreen(pass: &mut RenderPass) {
    pass.draw(0..3, 0..1);
}
