//! egui over the game's picture.

use egui::{Context, Ui, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use voxcade_render::{Gpu, Screen};
use winit::event::WindowEvent;
use winit::window::Window;

pub struct Surface {
    state: egui_winit::State,
    renderer: Renderer,
    gpu: Gpu,
}

impl Surface {
    pub fn new(window: &Window, screen: &Screen) -> Self {
        let context = Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200)
        });
        Self {
            state: egui_winit::State::new(
                context,
                ViewportId::ROOT,
                window,
                Some(window.scale_factor() as f32),
                None,
                None,
            ),
            renderer: Renderer::new(&screen.gpu.device, screen.format(), RendererOptions::default()),
            gpu: screen.gpu.clone(),
        }
    }

    /// Takes an event, and says whether the game must not have it. The game always hears of what is let go.
    pub fn hear(&mut self, window: &Window, event: &WindowEvent, is_open: bool) -> bool {
        // While it is closed, input would pile up unread.
        if is_open || matches!(event, WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Focused(_)) {
            _ = self.state.on_window_event(window, event);
        }
        is_open
            && match event {
                WindowEvent::KeyboardInput { event, .. } => {
                    event.state.is_pressed() && self.state.egui_ctx().egui_wants_keyboard_input()
                }
                WindowEvent::MouseInput { state, .. } => state.is_pressed(),
                _ => false,
            }
    }

    pub fn paint(
        &mut self,
        window: &Window,
        picture: &wgpu::TextureView,
        size: [u32; 2],
        contents: impl FnMut(&mut Ui),
    ) {
        let (context, Gpu { device, queue, .. }) = (self.state.egui_ctx().clone(), &self.gpu);
        let mut output = context.run_ui(self.state.take_egui_input(window), contents);
        self.state.handle_platform_output(window, output.platform_output);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: output.pixels_per_point };
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let target =
            wgpu::RenderPassColorAttachment { view: picture, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        self.renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}
