//! Colours in Oklab, in which distance is about what the eye sees.

use glam::Vec3;
use voxcade_voxel::{Palette, Swatch};

/// Lightness, green to red, and blue to yellow.
pub fn oklab(swatch: Swatch) -> Vec3 {
    swatch.oklab().into()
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
