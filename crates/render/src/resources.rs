//! Meshes, palettes and atlases on the GPU. Each is a cheap handle, freed with its last copy.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{U16Vec3, Vec3};
use voxcade_voxel::{Palette, Triangles};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::Renderer;
use crate::sight::FACE_ORDER;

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

/// A voxel mesh.
#[derive(Clone)]
pub struct GpuMesh(pub(crate) Rc<MeshData>);

pub(crate) struct MeshData {
    pub serial: u64,
    pub vertices: wgpu::Buffer,
    /// Opaque triangles in the [`FACE_ORDER`], then glass ones.
    pub indices: wgpu::Buffer,
    /// Where the opaque ones of each face start, and where the glass does.
    pub starts: [u32; 7],
    /// The lowest and the highest corner.
    pub bounds: [Vec3; 2],
    pub end: u32,
    pub palette: GpuPalette,
}

impl GpuMesh {
    /// How many triangles it has.
    pub fn triangles(&self) -> usize {
        self.0.end as usize / 3
    }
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

impl Renderer {
    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        samples: u32,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    pub(crate) fn bind_texture(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [
            wgpu::BindingResource::TextureView(view),
            wgpu::BindingResource::Sampler(&self.pipelines.sampler),
        ];
        crate::pipelines::bind(&self.gpu.device, &self.pipelines.texture_layout, resources)
    }

    fn fill(&self, texture: &wgpu::Texture, bytes: &[u8]) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(texture.width() * 4), ..Default::default() };
        self.gpu.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }

    /// Uploads a palette.
    pub fn palette(&self, palette: &Palette) -> GpuPalette {
        let texture = self.texture(
            [512, 1],
            TextureFormat::Rgba8Unorm,
            1,
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        );
        self.fill(&texture, bytemuck::bytes_of(palette));
        GpuPalette { binding: self.bind_texture(&texture.create_view(&Default::default())), texture }
    }

    /// Recolours every mesh that uses `target`.
    pub fn update_palette(&self, target: &GpuPalette, palette: &Palette) {
        self.fill(&target.texture, bytemuck::bytes_of(palette));
    }

    /// Uploads a mesh whose colours are `palette`'s, unless it is empty or too large for the GPU.
    pub fn mesh(&self, triangles: &Triangles, palette: &Palette, uploaded: &GpuPalette) -> Option<GpuMesh> {
        let mut groups: [Vec<[u32; 3]>; 7] = Default::default();
        for &corners in triangles.indices.as_chunks::<3>().0 {
            let vertex = triangles.vertices[corners[0] as usize];
            let place = FACE_ORDER.iter().position(|&face| face == vertex.direction() as usize);
            groups[place.filter(|_| !palette[vertex.color].is_glass()).unwrap_or(6)].push(corners);
        }
        let starts =
            std::array::from_fn(|group| groups[..group].iter().map(|group| 3 * group.len() as u32).sum());
        let (indices, corners) =
            (groups.concat(), triangles.vertices.iter().map(|vertex| U16Vec3::from(vertex.position)));
        let bounds = [corners.clone().reduce(U16Vec3::min)?, corners.reduce(U16Vec3::max)?]
            .map(|corner| corner.as_vec3());
        let buffer = |contents: &[u8], usage| {
            let fits = (1..=self.gpu.device.limits().max_buffer_size).contains(&(contents.len() as u64));
            fits.then(|| {
                self.gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
            })
        };
        Some(GpuMesh(Rc::new(MeshData {
            serial: next_serial(),
            vertices: buffer(bytemuck::cast_slice(&triangles.vertices), BufferUsages::VERTEX)?,
            indices: buffer(bytemuck::cast_slice(&indices), BufferUsages::INDEX)?,
            starts,
            bounds,
            end: 3 * indices.len() as u32,
            palette: uploaded.clone(),
        })))
    }

    /// Uploads a picture of sRGB pixels with straight alpha.
    pub fn atlas(&self, [width, height]: [u32; 2], pixels: &[[u8; 4]]) -> GpuAtlas {
        let step = width.max(height).div_ceil(self.gpu.device.limits().max_texture_dimension_2d);
        let rows = pixels.chunks(width as usize).step_by(step as usize);
        let kept: Vec<_> = rows.flat_map(|row| row.iter().step_by(step as usize)).copied().collect();
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = self.texture(
            [width, height].map(|side| side.div_ceil(step)),
            TextureFormat::Rgba8UnormSrgb,
            1,
            usage,
        );
        self.fill(&texture, kept.as_flattened());
        let binding = self.bind_texture(&texture.create_view(&Default::default()));
        GpuAtlas(Rc::new(AtlasData { serial: next_serial(), scale: 1.0 / step as f32, binding }))
    }
}
