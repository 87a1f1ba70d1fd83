//! Colours in Oklab, in which distance is about what the eye sees.

use glam::{Vec3, Vec3Swizzles};
use voxcade_voxel::{Palette, Swatch};

/// Lightness, green to red, and blue to yellow.
pub fn oklab(swatch: Swatch) -> Vec3 {
    let [lightness, a, b] = swatch.oklab();
    Vec3::new(with_toe(lightness), a, b)
}

/// Oklab's Lr. Plain lightness is too steep near black: by it, #101010 is nearer to navy than to black.
fn with_toe(lightness: f32) -> f32 {
    const K1: f32 = 0.206;
    const K2: f32 = 0.03;
    let scaled = lightness * (1.0 + K1) / (1.0 + K2);
    let past_toe = scaled - K1;
    (past_toe + (past_toe * past_toe + 4.0 * K2 * scaled).sqrt()) / 2.0
}

pub struct OklabPalette(pub [Vec3; 256]);

impl OklabPalette {
    pub fn of(palette: &Palette) -> Self {
        Self(palette.0.map(oklab))
    }

    /// The entry among some that is about `step` darker than `color`. Keeping the hue counts for most, since a
    /// ramp's colours grow and lose chroma on their way.
    pub fn darker(&self, color: u8, step: f32, among: impl Iterator<Item = u8>) -> u8 {
        let own = self.0[usize::from(color)];
        let chroma = own.yz().length();
        // It shrinks to nothing for a grey.
        let hue = |look: Vec3| look.yz() / (look.yz().length() + 0.01);
        let distance = |other: &u8| {
            let other = self.0[usize::from(*other)];
            let lightness_miss = other.x - (own.x - step);
            let hue_miss = 4.0 * chroma * hue(other).distance(hue(own));
            let chroma_miss = (other.yz().length() - chroma) / (0.4 + 12.0 * chroma);
            Vec3::new(lightness_miss, hue_miss, chroma_miss).length()
        };
        among.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(color)
    }

    /// The entry among some that looks most like `wanted`.
    pub fn nearest(&self, wanted: Swatch, among: impl Iterator<Item = u8>) -> u8 {
        let wanted = oklab(wanted);
        let distance = |color: &u8| self.0[usize::from(*color)].distance_squared(wanted);
        among.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
    }
}
