//! Meshes, palettes and atlases on the GPU. Each is a cheap handle, freed with its last copy.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use voxcade_voxel::{Palette, Triangles};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::bindings::Bindings;
use crate::gpu::Gpu;
use crate::mesh_layout::MeshLayout;

const UPLOADED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

/// A number that orders resources by age, for batching that is the same in every run.
fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A palette that meshes look their colours up in.
#[derive(Clone)]
pub struct GpuPalette {
    texture: wgpu::Texture,
    pub(crate) binding: wgpu::BindGroup,
}

impl GpuPalette {
    pub(crate) fn upload(gpu: &Gpu, bindings: &Bindings, palette: &Palette) -> Self {
        // Each swatch is two texels: its colour, then its material.
        let texture = gpu.texture([2 * 256, 1], TextureFormat::Rgba8Unorm, 1, UPLOADED);
        let binding = bindings.texture(&texture.create_view(&Default::default()));
        let uploaded = Self { texture, binding };
        uploaded.update(gpu, palette);
        uploaded
    }

    pub(crate) fn update(&self, gpu: &Gpu, palette: &Palette) {
        gpu.fill_texture(&self.texture, bytemuck::bytes_of(palette));
    }
}

#[derive(Clone)]
pub struct GpuMesh(pub(crate) Rc<MeshData>);

pub(crate) struct MeshData {
    pub serial: u64,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub layout: MeshLayout,
    pub palette: GpuPalette,
}

impl GpuMesh {
    pub(crate) fn upload(
        gpu: &Gpu,
        triangles: &Triangles,
        palette: &Palette,
        uploaded: &GpuPalette,
    ) -> Option<Self> {
        let (layout, indices) = MeshLayout::sort(triangles, palette)?;
        Some(Self(Rc::new(MeshData {
            serial: next_serial(),
            vertices: upload_buffer(gpu, bytemuck::cast_slice(&triangles.vertices), BufferUsages::VERTEX)?,
            indices: upload_buffer(gpu, bytemuck::cast_slice(&indices), BufferUsages::INDEX)?,
            layout,
            palette: uploaded.clone(),
        })))
    }

    /// How many triangles it has.
    pub fn triangles(&self) -> usize {
        self.0.layout.all().len() / 3
    }
}

/// A buffer with `contents`, unless they are empty or too large for the GPU.
fn upload_buffer(gpu: &Gpu, contents: &[u8], usage: BufferUsages) -> Option<wgpu::Buffer> {
    if contents.is_empty() || contents.len() as u64 > gpu.device.limits().max_buffer_size {
        return None;
    }
    Some(gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage }))
}

/// A picture that sprites are cut from.
#[derive(Clone)]
pub struct GpuAtlas(pub(crate) Rc<AtlasData>);

pub(crate) struct AtlasData {
    pub serial: u64,
    /// Texels for each pixel of the picture, which is below 1 if it had to shrink to fit the GPU.
    pub scale: f32,
    pub binding: wgpu::BindGroup,
}

impl GpuAtlas {
    pub(crate) fn upload(
        gpu: &Gpu,
        bindings: &Bindings,
        [width, height]: [u32; 2],
        pixels: &[[u8; 4]],
    ) -> Self {
        let step = width.max(height).div_ceil(gpu.device.limits().max_texture_dimension_2d);
        let rows = pixels.chunks(width as usize).step_by(step as usize);
        let kept: Vec<_> = rows.flat_map(|row| row.iter().step_by(step as usize)).copied().collect();
        let size = [width.div_ceil(step), height.div_ceil(step)];
        let texture = gpu.texture(size, TextureFormat::Rgba8UnormSrgb, 1, UPLOADED);
        gpu.fill_texture(&texture, kept.as_flattened());
        let binding = bindings.texture(&texture.create_view(&Default::default()));
        Self(Rc::new(AtlasData { serial: next_serial(), scale: 1.0 / step as f32, binding }))
    }
}
