//! A style, as one adapter can draw it.

use wgpu::{TextureFormat, TextureFormatFeatureFlags, TextureUsages};

use crate::gpu::Gpu;
use crate::quality::Style;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// All that pipelines and targets are made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub style: Style,
    /// Whether the scene holds light beyond white. Otherwise each thing's tones are mapped as it is drawn.
    pub is_hdr: bool,
    pub output: TextureFormat,
}

impl Setup {
    pub fn new(gpu: &Gpu, style: Style, output: TextureFormat) -> Self {
        Self { style, is_hdr: style.is_cinematic && can_draw_floats(gpu), output }
    }

    /// The scene's colour, with how much each pixel glows in alpha.
    pub fn scene_format(self) -> TextureFormat {
        // A software adapter, too, is quicker with floats than with converting to sRGB.
        if self.is_hdr { HDR_FORMAT } else { TextureFormat::Rgba8UnormSrgb }
    }
}

/// WebGL2 can only with `EXT_color_buffer_float` or `EXT_color_buffer_half_float`.
fn can_draw_floats(gpu: &Gpu) -> bool {
    let offered = gpu.adapter.get_texture_format_features(HDR_FORMAT);
    let needed = TextureFormatFeatureFlags::FILTERABLE
        | TextureFormatFeatureFlags::BLENDABLE
        | TextureFormatFeatureFlags::MULTISAMPLE_X4
        | TextureFormatFeatureFlags::MULTISAMPLE_RESOLVE;
    offered.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT) && offered.flags.contains(needed)
}
