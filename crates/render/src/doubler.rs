//! Enlarging a picture two times by copying, for software adapters. They take long over each pixel that they
//! shade, and hardly any time over copying one.
//!
//! A picture of half the size is drawn in which each texel holds the bytes of its pixel twice. Its rows are
//! copied to the even rows of a buffer and then to the odd ones, and that is copied to the output.

use wgpu::{BufferUsages, CommandEncoder, Texture, TextureFormat, TextureUsages, TextureView};

use crate::gpu::Gpu;

/// Two pixels of four bytes.
pub const PAIR_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
const PAIR_BYTES: u32 = 8;

pub struct Doubler {
    /// What is drawn to.
    pub view: TextureView,
    pairs: Texture,
    rows: wgpu::Buffer,
    /// Bytes from one row of the output to the next, in that buffer.
    pitch: u32,
}

impl Doubler {
    /// The size of the picture of pairs for `output`, if that can be copied to and loses nothing of the scene.
    pub fn size_for(output: &Texture, scene: [u32; 2]) -> Option<[u32; 2]> {
        let half = [output.width(), output.height()].map(|side| side.div_ceil(2));
        let format = output.format().remove_srgb_suffix();
        let takes_bytes = output.usage().contains(TextureUsages::COPY_DST)
            && matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm);
        (takes_bytes && scene[0] <= half[0] && scene[1] <= half[1]).then_some(half)
    }

    pub fn new(gpu: &Gpu, size @ [width, height]: [u32; 2]) -> Self {
        let pairs =
            gpu.texture(size, PAIR_FORMAT, 1, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let pitch = (width * PAIR_BYTES).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(pitch) * u64::from(2 * height);
        let rows = gpu.buffer(bytes, BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
        Self { view: pairs.create_view(&Default::default()), pairs, rows, pitch }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.pairs.width(), self.pairs.height()]
    }

    pub fn copy_to(&self, encoder: &mut CommandEncoder, output: &Texture) {
        let rows = |first: u32, step: u32| wgpu::TexelCopyBufferInfo {
            buffer: &self.rows,
            layout: wgpu::TexelCopyBufferLayout {
                offset: u64::from(first * self.pitch),
                bytes_per_row: Some(step * self.pitch),
                rows_per_image: None,
            },
        };
        for first in [0, 1] {
            encoder.copy_texture_to_buffer(self.pairs.as_image_copy(), rows(first, 2), self.pairs.size());
        }
        encoder.copy_buffer_to_texture(rows(0, 1), output.as_image_copy(), output.size());
    }
}
