//! egui over the game's picture.

use std::time::Duration;

use egui::{ClippedPrimitive, Color32, Context, Theme, Ui, ViewportId};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use voxcade_render::{Gpu, WindowSurface};
use winit::event::WindowEvent;
use winit::window::Window;

pub struct EguiLayer {
    state: egui_winit::State,
    renderer: Renderer,
    gpu: Gpu,
}

impl EguiLayer {
    pub fn new(window: &Window, screen: &WindowSurface) -> Self {
        let context = Context::default();
        context.set_theme(Theme::Dark);
        context.all_styles_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
        });
        let pixels_per_point = Some(window.scale_factor() as f32);
        Self {
            state: egui_winit::State::new(context, ViewportId::ROOT, window, pixels_per_point, None, None),
            renderer: Renderer::new(&screen.gpu.device, screen.format(), RendererOptions::default()),
            gpu: screen.gpu.clone(),
        }
    }

    pub fn handle_event(&mut self, window: &Window, event: &WindowEvent, is_open: bool) {
        // While it is closed, input would pile up unread.
        if is_open || matches!(event, WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Focused(_)) {
            _ = self.state.on_window_event(window, event);
        }
    }

    /// Whether an event is for egui alone. A release never is, or the game would keep its key held.
    pub fn consumes(&self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::KeyboardInput { event, .. } => {
                event.state.is_pressed() && self.context().egui_wants_keyboard_input()
            }
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            _ => false,
        }
    }

    pub fn context(&self) -> &Context {
        self.state.egui_ctx()
    }

    /// `contents` may give the renderer textures of its own. Returns how soon egui wants another frame.
    pub fn paint(
        &mut self,
        window: &Window,
        picture: &wgpu::TextureView,
        size: [u32; 2],
        mut contents: impl FnMut(&mut Ui, &mut Renderer),
    ) -> Duration {
        let context = self.context().clone();
        let input = self.state.take_egui_input(window);
        let mut output = context.run_ui(input, |ui| contents(ui, &mut self.renderer));
        self.state.handle_platform_output(window, output.platform_output);
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, change);
            }
        }
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: output.pixels_per_point };
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        self.render(&shapes, picture, &screen);
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
        }
        output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |own| own.repaint_delay)
    }

    fn render(
        &mut self,
        shapes: &[ClippedPrimitive],
        picture: &wgpu::TextureView,
        screen: &ScreenDescriptor,
    ) {
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut commands = self.renderer.update_buffers(device, queue, &mut encoder, shapes, screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let target =
            wgpu::RenderPassColorAttachment { view: picture, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        self.renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), shapes, screen);
        commands.push(encoder.finish());
        queue.submit(commands);
    }
}
