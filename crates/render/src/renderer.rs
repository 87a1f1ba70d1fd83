//! The passes of one picture: shadows, the scene, glow, and the overlay.

use std::ops::Range;

use glam::{Mat4, Vec3, Vec4};
use wgpu::{BindingResource, BufferUsages, LoadOp, RenderPass, TextureFormat, TextureUsages};

use crate::batch::{Batches, MeshBatch, Span};
use crate::glow::{Targets, pass};
use crate::gpu::failed;
use crate::pipelines::{DEPTH_FORMAT, Pipelines, bind};
use crate::{Camera, Frame, Gpu, GpuAtlas, GpuError};

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Hard edges, no shadows and no lines between voxels, for moving pictures on software adapters.
    Plain,
    /// Hard edges and coarse shadows.
    Low,
    /// Smooth edges and fine shadows.
    High,
}

impl Quality {
    pub(crate) fn samples(self) -> u32 {
        if self == Self::High { 4 } else { 1 }
    }

    fn shadow_side(self) -> u32 {
        match self {
            Self::Plain => 1,
            Self::Low => 1024,
            Self::High => 2048,
        }
    }
}

/// Two matrices and six vectors: `Globals` in `shared.wgsl`.
type Globals = [Vec4; 14];

/// Draws frames to textures of one format.
pub struct Renderer {
    /// The most pixels of the scene. A larger picture has it enlarged, under an overlay that stays sharp.
    pub max_pixels: u32,
    pub(crate) gpu: Gpu,
    pub(crate) pipelines: Pipelines,
    pub(crate) globals_binding: wgpu::BindGroup,
    globals: wgpu::Buffer,
    format: TextureFormat,
    quality: Quality,
    shadow: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    targets: Option<Targets>,
    batches: Batches,
}

impl Renderer {
    /// The format that [`Self::capture`] needs.
    pub const CAPTURE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    /// A renderer for pictures of `format`.
    pub fn new(gpu: &Gpu, format: TextureFormat, quality: Quality) -> Self {
        let pipelines = Pipelines::new(&gpu.device, format, quality);
        let globals = gpu.buffer(size_of::<Globals>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let globals_binding = bind(&gpu.device, &pipelines.globals_layout, [globals.as_entire_binding()]);
        Self {
            max_pixels: u32::MAX,
            gpu: gpu.clone(),
            pipelines,
            globals_binding,
            globals,
            format,
            quality,
            shadow: None,
            targets: None,
            batches: Batches::default(),
        }
    }

    /// A texture that [`Self::draw`] can draw to, and that can then be sampled or copied.
    pub fn picture(&self, size: [u32; 2]) -> wgpu::Texture {
        self.texture(
            size,
            self.format,
            1,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        )
    }

    /// The longest side that a picture can have.
    pub fn max_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Draws `frame` to `output`, which is of `size`. Returns how many draw calls the frame's content took.
    pub fn draw(&mut self, frame: &Frame, output: &wgpu::TextureView, size: [u32; 2]) -> usize {
        let shrink = (self.max_pixels as f32 / (size[0] * size[1]) as f32).sqrt().min(1.0);
        let inner = size.map(|side| (side as f32 * shrink).round().max(1.0) as u32);
        let targets = self
            .targets
            .take()
            .filter(|targets| targets.size == inner)
            .unwrap_or_else(|| Targets::new(self, inner, self.quality.samples()));
        let (shadow_view, shadow_binding) = self.shadow.take().unwrap_or_else(|| self.shadow_map());
        self.gpu.queue.write_buffer(
            &self.globals,
            0,
            bytemuck::bytes_of(&globals(frame, size, self.quality.shadow_side())),
        );
        let mut calls = Calls { buffer: self.batches.fill(frame, &self.gpu), count: 0 };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());

        let mut shadows = pass(&mut encoder, None, Some(&shadow_view));
        shadows.set_bind_group(0, &self.globals_binding, &[]);
        shadows.set_pipeline(&self.pipelines.shadow);
        let casters = if self.quality == Quality::Plain { &[][..] } else { &self.batches.meshes };
        for batch in casters.iter().filter(|batch| batch.casts_shadow && !batch.is_faded) {
            calls.mesh(&mut shadows, batch, 0..batch.mesh.0.starts[6]);
        }
        drop(shadows);

        let [r, g, b] = frame.lighting.background.to_array().map(f64::from);
        let (view, resolve) = targets
            .multisampled
            .as_ref()
            .map_or((&targets.scene.view, None), |view| (view, Some(&targets.scene.view)));
        let mut scene = pass(
            &mut encoder,
            Some((view, resolve, LoadOp::Clear(wgpu::Color { r, g, b, a: 0.0 }))),
            Some(&targets.depth),
        );
        scene.set_bind_group(2, &shadow_binding, &[]);
        self.draw_scene(&mut scene, &mut calls);
        drop(scene);

        targets.blur(self, &mut encoder);
        let mut last = pass(&mut encoder, Some((output, None, LoadOp::Clear(wgpu::Color::BLACK))), None);
        last.set_pipeline(&self.pipelines.compose);
        for (binding, group) in
            [&self.globals_binding, &targets.scene.binding, &targets.glow[0].binding].into_iter().zip(0..)
        {
            last.set_bind_group(group, binding, &[]);
        }
        last.draw(0..3, 0..1);
        calls.quads(&mut last, &self.pipelines.overlay, &self.batches.overlay);
        drop(last);

        self.gpu.queue.submit([encoder.finish()]);
        (self.targets, self.shadow) = (Some(targets), Some((shadow_view, shadow_binding)));
        calls.count
    }

    fn draw_scene(&self, pass: &mut RenderPass, calls: &mut Calls) {
        let (pipelines, batches) = (&self.pipelines, &self.batches);
        pass.set_bind_group(0, &self.globals_binding, &[]);
        let split = |batch: &MeshBatch| if batch.is_faded { 0 } else { batch.mesh.0.starts[6] };
        pass.set_pipeline(&pipelines.opaque);
        let solid = batches.nearest_first.iter().map(|&index| &batches.meshes[index]);
        solid.for_each(|batch| calls.mesh(pass, batch, batch.facing.clone()));
        calls.instances(pass, &pipelines.cubes, &batches.cubes, 0..18, 0..batches.cubes.count);
        pass.set_pipeline(&pipelines.glass);
        batches.meshes.iter().for_each(|batch| calls.mesh(pass, batch, split(batch)..batch.mesh.0.end));
        calls.instances(pass, &pipelines.lines, &batches.lines, 0..batches.lines.count, 0..1);
        calls.quads(pass, &pipelines.sprites, &batches.sprites);
    }

    fn shadow_map(&self) -> (wgpu::TextureView, wgpu::BindGroup) {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let (view, linear) = (
            self.texture([self.quality.shadow_side(); 2], DEPTH_FORMAT, 1, usage)
                .create_view(&Default::default()),
            wgpu::FilterMode::Linear,
        );
        let descriptor = wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        };
        let sampler = self.gpu.device.create_sampler(&descriptor);
        let binding = bind(
            &self.gpu.device,
            &self.pipelines.shadow_layout,
            [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)],
        );
        (view, binding)
    }

    /// Draws `frame` and returns its pixels, row by row from the top.
    pub fn capture(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Vec<u8>, GpuError> {
        let (picture, row) =
            (self.picture(size), (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        self.draw(frame, &picture.create_view(&Default::default()), size);
        let buffer =
            self.gpu.buffer(u64::from(row * size[1]), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        encoder.copy_texture_to_buffer(
            picture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            picture.size(),
        );
        self.gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu.wait()?;
        let mapped = buffer.get_mapped_range(..).map_err(failed)?;
        Ok(mapped.chunks(row as usize).flat_map(|padded| &padded[..size[0] as usize * 4]).copied().collect())
    }
}

fn globals(Frame { camera, lighting, .. }: &Frame, size: [u32; 2], shadow_side: u32) -> Globals {
    let (sun, (middle, radius)) = (lighting.sun_direction.normalize(), lighting.shadow_ball);
    let light_pose =
        glam::camera::rh::view::look_to_mat4(middle, -sun, sun.any_orthonormal_vector()).inverse();
    let light = Camera::orthographic(light_pose, 2.0 * radius, 1.0, [-2.0 * radius, 2.0 * radius]);
    let eye = camera.eye();
    let columns = |matrix: Mat4| [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis];
    let ([a, b, c, d], [e, f, g, h]) = (columns(camera.matrix()), columns(light.matrix()));
    let fog = if lighting.fog_depth > 0.0 { 1.0 / lighting.fog_depth } else { 0.0 };
    let screen = Vec3::new(size[0] as f32, size[1] as f32, 0.0).extend(0.0);
    let (texel, shadow_step) = (2.0 * radius / shadow_side as f32, 1.0 / shadow_side as f32);
    [
        a,
        b,
        c,
        d,
        e,
        f,
        g,
        h,
        eye,
        sun.extend(texel),
        lighting.sun.extend(shadow_step),
        lighting.ambient.extend(lighting.edges),
        lighting.background.extend(fog),
        screen,
    ]
}

/// Issues and counts draw calls. Each gets its own slice of the buffer, as WebGL2 has no first instance.
struct Calls {
    buffer: wgpu::Buffer,
    count: usize,
}

impl Calls {
    fn mesh(&mut self, pass: &mut RenderPass, MeshBatch { mesh, span, .. }: &MeshBatch, indices: Range<u32>) {
        if !indices.is_empty() {
            pass.set_bind_group(1, &mesh.0.palette.binding, &[]);
            pass.set_vertex_buffer(0, mesh.0.vertices.slice(..));
            pass.set_vertex_buffer(1, self.buffer.slice(span.bytes.clone()));
            pass.set_index_buffer(mesh.0.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices, 0, 0..span.count);
            self.count += 1;
        }
    }

    fn instances(
        &mut self,
        pass: &mut RenderPass,
        pipeline: &wgpu::RenderPipeline,
        span: &Span,
        vertices: Range<u32>,
        instances: Range<u32>,
    ) {
        if span.count > 0 {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.buffer.slice(span.bytes.clone()));
            pass.draw(vertices, instances);
            self.count += 1;
        }
    }

    fn quads(
        &mut self,
        pass: &mut RenderPass,
        pipeline: &wgpu::RenderPipeline,
        batches: &[(GpuAtlas, Span)],
    ) {
        for (atlas, span) in batches {
            pass.set_bind_group(1, &atlas.0.binding, &[]);
            self.instances(pass, pipeline, span, 0..6, 0..span.count);
        }
    }
}
