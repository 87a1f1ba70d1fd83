//! Colours in Oklab, in which distance is about what the eye sees.

use glam::Vec3;
use voxcade_voxel::{Palette, Swatch};

const LINEAR_TO_CONES: [[f32; 3]; 3] =
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
const CONES_TO_OKLAB: [[f32; 3]; 3] =
    [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

fn multiply(rows: [[f32; 3]; 3], vector: Vec3) -> Vec3 {
    Vec3::from(rows.map(|row| Vec3::from(row).dot(vector)))
}

/// Lightness, green to red, and blue to yellow.
pub fn oklab(swatch: Swatch) -> Vec3 {
    let cones = multiply(LINEAR_TO_CONES, swatch.linear().into());
    multiply(CONES_TO_OKLAB, cones.map(f32::cbrt))
}

pub struct OklabPalette(pub [Vec3; 256]);

impl OklabPalette {
    pub fn of(palette: &Palette) -> Self {
        Self(palette.0.map(oklab))
    }

    /// The entry among some that looks most like `wanted`.
    pub fn nearest(&self, wanted: Swatch, among: impl Iterator<Item = u8>) -> u8 {
        let wanted = oklab(wanted);
        let distance = |color: &u8| self.0[usize::from(*color)].distance_squared(wanted);
        among.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
    }
}
