//! The passes of one picture: shadows, the scene, glow, and the overlay.

use voxcade_voxel::{Palette, Triangles};
use wgpu::{BufferUsages, Color, CommandEncoder, LoadOp, TextureFormat, TextureUsages, TextureView};

use crate::batch::Batches;
use crate::bindings::Bindings;
use crate::draw_calls::DrawCalls;
use crate::frame::Frame;
use crate::globals::Globals;
use crate::gpu::{Gpu, GpuError};
use crate::pass::{color_pass, depth_pass, draw_fullscreen};
use crate::pipelines::Pipelines;
use crate::quality::Quality;
use crate::resources::{GpuAtlas, GpuMesh, GpuPalette};
use crate::targets::{RenderTexture, Targets};

const SMALLEST_INSTANCE_BUFFER: u64 = 1 << 16;

/// Draws frames to textures of one format.
pub struct Renderer {
    /// The most pixels of the scene. A larger picture has it enlarged, under an overlay that stays sharp.
    pub max_pixels: u32,
    gpu: Gpu,
    format: TextureFormat,
    quality: Quality,
    bindings: Bindings,
    pipelines: Pipelines,
    globals: wgpu::Buffer,
    globals_binding: wgpu::BindGroup,
    shadow_map: RenderTexture,
    targets: Targets,
    batches: Batches,
    instances: wgpu::Buffer,
}

impl Renderer {
    /// The format that [`Self::capture`] needs.
    pub const CAPTURE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    pub fn new(gpu: &Gpu, format: TextureFormat, quality: Quality) -> Self {
        let bindings = Bindings::new(&gpu.device);
        let globals = gpu.buffer(size_of::<Globals>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self {
            max_pixels: u32::MAX,
            gpu: gpu.clone(),
            format,
            quality,
            pipelines: Pipelines::new(&gpu.device, &bindings, format, quality),
            globals_binding: bindings.globals(&globals),
            globals,
            shadow_map: RenderTexture::shadow_map(gpu, &bindings, quality.shadow_side()),
            targets: Targets::new(gpu, &bindings, [1, 1], quality.samples()),
            batches: Batches::default(),
            instances: instance_buffer(gpu, SMALLEST_INSTANCE_BUFFER),
            bindings,
        }
    }

    /// Uploads a palette.
    pub fn palette(&self, palette: &Palette) -> GpuPalette {
        GpuPalette::upload(&self.gpu, &self.bindings, palette)
    }

    /// Recolours every mesh that uses `target`.
    pub fn update_palette(&self, target: &GpuPalette, palette: &Palette) {
        target.update(&self.gpu, palette);
    }

    /// Uploads a mesh whose colours are `palette`'s, unless it is empty or too large for the GPU.
    pub fn mesh(&self, triangles: &Triangles, palette: &Palette, uploaded: &GpuPalette) -> Option<GpuMesh> {
        GpuMesh::upload(&self.gpu, triangles, palette, uploaded)
    }

    /// Uploads a picture of sRGB pixels with straight alpha.
    pub fn atlas(&self, size: [u32; 2], pixels: &[[u8; 4]]) -> GpuAtlas {
        GpuAtlas::upload(&self.gpu, &self.bindings, size, pixels)
    }

    /// A texture that [`Self::draw`] can draw to, and that can then be sampled or copied.
    pub fn picture(&self, size: [u32; 2]) -> wgpu::Texture {
        let usage =
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        self.gpu.texture(size, self.format, 1, usage)
    }

    /// The longest side that a picture can have.
    pub fn max_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Draws `frame` to `output`, which is of `size`. Returns how many draw calls the frame's content took.
    pub fn draw(&mut self, frame: &Frame, output: &TextureView, size: [u32; 2]) -> usize {
        self.resize_targets(size);
        self.upload(frame, size);
        let mut calls = DrawCalls { frame, instances: &self.instances, count: 0 };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.draw_shadows(&mut encoder, &mut calls);
        self.draw_scene(&mut encoder, &mut calls);
        self.blur_glow(&mut encoder);
        self.draw_output(&mut encoder, &mut calls, output);
        self.gpu.queue.submit([encoder.finish()]);
        calls.count
    }

    /// Draws `frame` and returns its pixels, row by row from the top.
    pub fn capture(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Vec<u8>, GpuError> {
        let picture = self.picture(size);
        self.draw(frame, &picture.create_view(&Default::default()), size);
        self.gpu.read_texture(&picture)
    }

    fn resize_targets(&mut self, output_size: [u32; 2]) {
        let [width, height] = output_size;
        let scale = (self.max_pixels as f32 / (width * height) as f32).sqrt().min(1.0);
        let size = output_size.map(|side| (side as f32 * scale).round().max(1.0) as u32);
        if self.targets.size != size {
            self.targets = Targets::new(&self.gpu, &self.bindings, size, self.quality.samples());
        }
    }

    fn upload(&mut self, frame: &Frame, size: [u32; 2]) {
        let globals = Globals::new(&frame.camera, &frame.lighting, size, self.quality.shadow_side());
        self.gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));

        self.batches.fill(frame);
        let needed = self.batches.bytes.len() as u64;
        if self.instances.size() < needed {
            self.instances = instance_buffer(&self.gpu, needed.next_power_of_two());
        }
        self.gpu.queue.write_buffer(&self.instances, 0, &self.batches.bytes);
    }

    fn draw_shadows(&self, encoder: &mut CommandEncoder, calls: &mut DrawCalls) {
        let mut pass = depth_pass(encoder, &self.shadow_map.view);
        if self.quality == Quality::Plain {
            return;
        }
        pass.set_bind_group(0, &self.globals_binding, &[]);
        pass.set_pipeline(&self.pipelines.shadow);
        for batch in &self.batches.meshes {
            calls.mesh(&mut pass, batch, &batch.shadow);
        }
    }

    fn draw_scene(&self, encoder: &mut CommandEncoder, calls: &mut DrawCalls) {
        let Self { pipelines, batches, .. } = self;
        let frame = calls.frame;
        let mut pass = self.targets.scene_pass(encoder, frame.lighting.background);
        pass.set_bind_group(0, &self.globals_binding, &[]);
        pass.set_bind_group(2, &self.shadow_map.binding, &[]);

        pass.set_pipeline(&pipelines.opaque);
        for batch in batches.nearest_first() {
            calls.mesh(&mut pass, batch, &batch.opaque);
        }
        calls.cubes(&mut pass, &pipelines.cubes, &batches.cubes);

        pass.set_pipeline(&pipelines.glass);
        for batch in &batches.meshes {
            calls.mesh(&mut pass, batch, &batch.blended);
        }
        calls.lines(&mut pass, &pipelines.lines, &batches.lines);
        calls.quads(&mut pass, &pipelines.sprites, &frame.sprites, &batches.sprites);
    }

    /// Shrinks what glows level by level, then adds each level to the larger one. The largest has the result.
    fn blur_glow(&self, encoder: &mut CommandEncoder) {
        let Self { pipelines, targets, .. } = self;
        let mut filter = |pipeline: &wgpu::RenderPipeline, from: &RenderTexture, to: &RenderTexture, load| {
            let mut pass = color_pass(encoder, &to.view, load);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.globals_binding, &[]);
            pass.set_bind_group(1, &from.binding, &[]);
            draw_fullscreen(&mut pass);
        };
        let clear = LoadOp::Clear(Color::BLACK);
        filter(&pipelines.extract, &targets.scene, &targets.glow[0], clear);
        for [larger, smaller] in targets.glow.array_windows() {
            filter(&pipelines.shrink, larger, smaller, clear);
        }
        for [larger, smaller] in targets.glow.array_windows().rev() {
            filter(&pipelines.grow, smaller, larger, LoadOp::Load);
        }
    }

    fn draw_output(&self, encoder: &mut CommandEncoder, calls: &mut DrawCalls, output: &TextureView) {
        let mut pass = color_pass(encoder, output, LoadOp::Clear(Color::BLACK));
        pass.set_pipeline(&self.pipelines.compose);
        pass.set_bind_group(0, &self.globals_binding, &[]);
        pass.set_bind_group(1, &self.targets.scene.binding, &[]);
        pass.set_bind_group(2, &self.targets.glow[0].binding, &[]);
        draw_fullscreen(&mut pass);
        calls.quads(&mut pass, &self.pipelines.overlay, &calls.frame.overlay, &self.batches.overlay);
    }
}

fn instance_buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    gpu.buffer(size, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}
