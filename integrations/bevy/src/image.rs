//! A pack's pixels as Bevy's images.

use bevy_asset::RenderAssetUsages;
use bevy_image::{Image, ImageSampler};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

/// It is sampled as the app's other images are.
pub fn image([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> Image {
    Image::new(
        Extent3d { width, height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.as_flattened().to_vec(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// A textured mesh has one texel for a face, so filtering would blur its voxels.
pub fn mesh_texture(size: [u32; 2], texels: &[[u8; 4]]) -> Image {
    Image { sampler: ImageSampler::nearest(), ..image(size, texels) }
}
