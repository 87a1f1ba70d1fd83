//! Colours and materials, as meshers and renderers see them.

use bytemuck::{Pod, Zeroable};

const LINEAR_TO_CONES: [[f32; 3]; 3] =
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
const CONES_TO_OKLAB: [[f32; 3]; 3] =
    [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

/// One palette entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Swatch {
    /// sRGB red, green and blue, then opacity. An opacity below 255 makes it glass.
    pub color: [u8; 4],
    /// How strongly it glows.
    pub emission: u8,
    pub metal: u8,
    pub roughness: u8,
    reserved: u8,
}

impl Swatch {
    /// An opaque, matt colour.
    pub const fn matt([r, g, b]: [u8; 3]) -> Self {
        Self { color: [r, g, b, 255], emission: 0, metal: 0, roughness: 255, reserved: 0 }
    }

    /// A colour with a [finish](Self::finish).
    pub const fn with_finish([r, g, b]: [u8; 3], [opacity, emission, metal, roughness]: [u8; 4]) -> Self {
        Self { color: [r, g, b, opacity], emission, metal, roughness, reserved: 0 }
    }

    /// Whether what lies behind it shows through.
    pub fn is_glass(self) -> bool {
        self.color[3] < 255
    }

    /// Whether its faces are darkened in corners. Glass and glowing faces are not.
    pub fn takes_occlusion(self) -> bool {
        !self.is_glass() && self.emission == 0
    }

    /// Everything but the colour: opacity, emission, metal and roughness.
    pub fn finish(self) -> [u8; 4] {
        [self.color[3], self.emission, self.metal, self.roughness]
    }

    /// Red, green and blue in linear light.
    pub fn linear(self) -> [f32; 3] {
        [0, 1, 2].map(|channel| srgb_to_linear(f32::from(self.color[channel]) / 255.0))
    }

    /// Lightness, green to red, and blue to yellow. Distance in Oklab is about what the eye sees.
    pub fn oklab(self) -> [f32; 3] {
        let cones = multiply(LINEAR_TO_CONES, self.linear());
        multiply(CONES_TO_OKLAB, cones.map(libm::cbrtf))
    }

    /// How unlike two colours look. From black to white it is 1.
    pub fn oklab_distance(self, other: Self) -> f32 {
        let differences = self.oklab().into_iter().zip(other.oklab()).map(|(own, other)| own - other);
        differences.map(|difference| difference * difference).sum::<f32>().sqrt()
    }
}

/// A swatch for each cell value. Entry 0 stands for empty cells and is never drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Palette(pub [Swatch; 256]);

impl Default for Palette {
    fn default() -> Self {
        Self([Swatch::matt([255; 3]); 256])
    }
}

impl std::ops::Index<u8> for Palette {
    type Output = Swatch;

    fn index(&self, color: u8) -> &Swatch {
        &self.0[usize::from(color)]
    }
}

fn multiply(rows: [[f32; 3]; 3], [x, y, z]: [f32; 3]) -> [f32; 3] {
    rows.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

/// Decodes one sRGB channel, from 0 to 1, identically on every machine.
fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4).min(1.0) }
}

/// Encodes one linear channel as an sRGB byte, identically on every machine.
pub fn linear_to_srgb(value: f32) -> u8 {
    let encoded =
        if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * libm::powf(value, 1.0 / 2.4) - 0.055 };
    (encoded * 255.0 + 0.5) as u8
}
