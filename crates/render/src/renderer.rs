//! Uploading, and the order of the work in a frame.

use std::collections::HashMap;

use voxcade_voxel::{Palette, Triangles};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

use crate::backdrop::{Backdrop, Mark, Plan, Survey};
use crate::batch::Batches;
use crate::bindings::Bindings;
use crate::culling::Frustum;
use crate::doubler::Doubler;
use crate::draw_calls::DrawCalls;
use crate::frame::Frame;
use crate::globals::{Globals, Sizes};
use crate::gpu::{Gpu, GpuError};
use crate::haze::Haze;
use crate::light_maps::LightMaps;
use crate::light_tiles::LightTiles;
use crate::passes::Passes;
use crate::pipelines::Pipelines;
use crate::quality::{Quality, Style};
use crate::resources::{GpuAtlas, GpuMesh, GpuPalette};
use crate::setup::Setup;
use crate::targets::{DRAWN_AND_READ, Targets};

const SMALLEST_INSTANCE_BUFFER: u64 = 1 << 16;

/// Draws frames to textures of one format.
pub struct Renderer {
    /// The most pixels of the scene. A larger picture has it enlarged, under an overlay that stays sharp.
    pub max_pixels: u32,
    gpu: Gpu,
    setup: Setup,
    bindings: Bindings,
    /// Of every setup that has been drawn with, so that going back to one compiles nothing.
    pipelines: HashMap<Setup, Pipelines>,
    globals: wgpu::Buffer,
    globals_binding: wgpu::BindGroup,
    light_maps: LightMaps,
    light_tiles: LightTiles,
    targets: Targets,
    backdrop: Backdrop,
    doubler: Option<Doubler>,
    batches: Batches,
    instances: wgpu::Buffer,
}

impl Renderer {
    /// The format that [`Self::capture`] needs.
    pub const CAPTURE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

    /// One that keeps to the colours of its palettes.
    pub fn new(gpu: &Gpu, format: TextureFormat, quality: Quality) -> Self {
        Self::with_style(gpu, format, Style { quality, is_cinematic: false })
    }

    pub fn with_style(gpu: &Gpu, format: TextureFormat, style: Style) -> Self {
        let setup = Setup::new(gpu, style, format);
        let bindings = Bindings::new(&gpu.device);
        let globals = gpu.buffer(size_of::<Globals>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self {
            max_pixels: u32::MAX,
            gpu: gpu.clone(),
            setup,
            pipelines: HashMap::new(),
            globals_binding: bindings.globals(&globals),
            globals,
            light_maps: LightMaps::new(gpu, &bindings, style),
            light_tiles: LightTiles::default(),
            targets: Targets::new(gpu, &bindings, [1, 1], setup),
            backdrop: Backdrop::default(),
            doubler: None,
            batches: Batches::default(),
            instances: instance_buffer(gpu, SMALLEST_INSTANCE_BUFFER),
            bindings,
        }
    }

    pub fn quality(&self) -> Quality {
        self.setup.style.quality
    }

    /// All that was uploaded stays.
    pub fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality() {
            let style = Style { quality, ..self.setup.style };
            self.setup = Setup::new(&self.gpu, style, self.setup.output);
            self.light_maps = LightMaps::new(&self.gpu, &self.bindings, style);
            self.make_targets(self.targets.size);
        }
    }

    /// The size that the scene has in a picture of `size`.
    pub fn scene_size(&self, size: [u32; 2]) -> [u32; 2] {
        let [width, height] = size;
        let scale = (self.max_pixels as f32 / (width as f32 * height as f32)).sqrt().min(1.0);
        size.map(|side| (side as f32 * scale).round().max(1.0) as u32)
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
        let usage = DRAWN_AND_READ | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        self.gpu.texture(size, self.setup.output, 1, usage)
    }

    /// The longest side that a picture can have.
    pub fn max_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Draws `frame` to `output`, which is of `size`. Returns how many draw calls the frame's content took.
    pub fn draw(&mut self, frame: &Frame, output: &TextureView, size: [u32; 2]) -> usize {
        if self.targets.size != self.scene_size(size) {
            self.make_targets(self.scene_size(size));
        }
        self.fit_doubler(output.texture());
        let plan = self.plan_backdrop(frame);
        self.upload(frame, size, plan);

        let Self { gpu, setup, bindings, targets, batches, .. } = self;
        let style = setup.style;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut passes = Passes {
            encoder: &mut encoder,
            calls: DrawCalls { frame, instances: &self.instances, count: 0 },
            pipelines: self
                .pipelines
                .entry(*setup)
                .or_insert_with(|| Pipelines::new(&gpu.device, bindings, *setup)),
            targets,
            light_maps: &self.light_maps,
            globals: &self.globals_binding,
        };
        if style.has_shadows() {
            passes.shadows(&batches.front, style.quality == Quality::High);
        }
        if style.has_contact_shading() {
            passes.heights(&batches.front);
        }
        let backdrop = targets.backdrop.as_ref().filter(|_| plan != Plan::None);
        if let (Plan::Draw(_), Some(backdrop)) = (plan, backdrop) {
            passes.scene(&batches.backdrop, backdrop, None);
        }
        passes.scene(&batches.front, &targets.scene, backdrop);
        passes.bloom();
        if style.quality == Quality::Low {
            passes.haze(&batches.front);
            passes.add_bloom_to_scene();
        }
        passes.output(&batches.front, output, self.doubler.as_ref());
        let count = passes.calls.count;
        gpu.queue.submit([encoder.finish()]);
        count
    }

    /// Draws `frame` and returns its pixels, row by row from the top.
    pub fn capture(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Vec<u8>, GpuError> {
        let picture = self.picture(size);
        self.draw(frame, &picture.create_view(&Default::default()), size);
        self.gpu.read_texture(&picture)
    }

    fn make_targets(&mut self, size: [u32; 2]) {
        self.targets = Targets::new(&self.gpu, &self.bindings, size, self.setup);
        self.backdrop = Backdrop::default();
    }

    fn fit_doubler(&mut self, output: &wgpu::Texture) {
        let wanted = Doubler::size_for(output, self.targets.size).filter(|_| self.gpu.can_double());
        if self.doubler.as_ref().map(Doubler::size) != wanted {
            self.doubler = wanted.map(|size| Doubler::new(&self.gpu, size));
        }
    }

    fn plan_backdrop(&mut self, frame: &Frame) -> Plan {
        if self.targets.backdrop.is_none() {
            return Plan::None;
        }
        let frustum = Frustum::new(&frame.camera);
        let mut marks = Vec::new();
        for (mesh, instance) in &frame.meshes {
            let bounds = mesh.0.layout.bounds;
            if frustum.intersects(&instance.transform, bounds) {
                marks.push(Mark::new(mesh.0.serial, instance, bounds));
            }
        }
        let sprites = frame.sprites.iter().map(|(_, quad)| quad.middle().y);
        let cubes = frame.cubes.iter().map(|cube| cube.position.y);
        self.backdrop.plan(Survey {
            marks,
            loose: &mut sprites.chain(cubes),
            camera: &frame.camera,
            lighting: &frame.lighting,
            size: self.targets.size,
        })
    }

    fn upload(&mut self, frame: &Frame, output: [u32; 2], plan: Plan) {
        let style = self.setup.style;
        let sizes = Sizes { output, scene: self.targets.size, shadow_side: style.shadow_side() };
        self.gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&Globals::new(frame, &sizes)));

        let haze = (style.quality == Quality::Low).then(|| Haze::new(&frame.camera, self.targets.size[1]));
        self.batches.fill(frame, style.has_shadows(), plan, haze.as_ref());
        if style.is_cinematic {
            self.light_tiles.choose(&frame.lights, &frame.camera, style.quality);
            if style.quality == Quality::Low {
                self.batches.add_pools(&self.light_tiles.lights);
            } else {
                self.light_tiles.fill_tiles(&frame.camera);
                self.light_maps.upload(&self.gpu, &self.light_tiles);
            }
        }

        let needed = self.batches.bytes.len() as u64;
        if self.instances.size() < needed {
            self.instances = instance_buffer(&self.gpu, needed.next_power_of_two());
        }
        self.gpu.queue.write_buffer(&self.instances, 0, &self.batches.bytes);
    }
}

fn instance_buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    gpu.buffer(size, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}
