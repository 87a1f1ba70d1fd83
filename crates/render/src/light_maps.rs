//! What the shader of solids reads to light a pixel: the sun's shadows, the heights of things, and the point
//! lights of each tile.

use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

use crate::bindings::Bindings;
use crate::gpu::Gpu;
use crate::light_tiles::{LightTiles, MAX_LIGHTS, TILE_BYTES, TILES};
use crate::lighting::PointLight;
use crate::quality::Style;
use crate::setup::DEPTH_FORMAT;
use crate::targets::DRAWN_AND_READ;

pub struct LightMaps {
    pub shadows: TextureView,
    pub heights: TextureView,
    pub binding: wgpu::BindGroup,
    tiles: wgpu::Texture,
    lights: wgpu::Buffer,
}

impl LightMaps {
    pub fn new(gpu: &Gpu, bindings: &Bindings, style: Style) -> Self {
        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        let depth_map = |side: u32| view(&gpu.texture([side; 2], DEPTH_FORMAT, 1, DRAWN_AND_READ));
        let shadows = depth_map(style.shadow_side());
        let heights = depth_map(style.height_side());
        let tiles_size = [TILE_BYTES as u32, TILES.element_product()];
        let uploaded = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let tiles = gpu.texture(tiles_size, TextureFormat::R8Uint, 1, uploaded);
        let lights_size = size_of::<[PointLight; MAX_LIGHTS]>() as u64;
        let lights = gpu.buffer(lights_size, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let binding = bindings.light_maps([&shadows, &heights, &view(&tiles)], &lights);
        Self { shadows, heights, binding, tiles, lights }
    }

    pub fn upload(&self, gpu: &Gpu, tiles: &LightTiles) {
        gpu.fill_texture(&self.tiles, tiles.tiles.as_flattened());
        gpu.queue.write_buffer(&self.lights, 0, bytemuck::cast_slice(&tiles.lights));
    }
}
