//! Rough mirrors, by the GGX distribution. Directions are in the surface's frame, and lead away from it.

use std::array::from_fn;
use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use crate::directions::in_cap;

const TABLE_SIDE: usize = 24;
const TABLE_SAMPLES: u32 = 256;

/// The share of light that leaves after one reflection, by the roots of the spread and of the view's cosine.
static KEPT: LazyLock<[[f32; TABLE_SIDE]; TABLE_SIDE]> = LazyLock::new(|| {
    let square =
        |step: usize| ((step * step) as f32 / ((TABLE_SIDE - 1) * (TABLE_SIDE - 1)) as f32).max(1e-4);
    from_fn(|row| from_fn(|column| Microfacets { spread: square(row) }.measure_kept(square(column))))
});

#[derive(Clone, Copy)]
pub struct Microfacets {
    /// GGX's α: the square of the roughness.
    pub spread: f32,
}

impl Microfacets {
    /// A facet that `view` sees, drawn by the spherical caps of Dupuy and Benyoub.
    pub fn facet(self, view: Vec3, random: Vec2) -> Vec3 {
        let stretch = Vec3::new(self.spread, self.spread, 1.0);
        let stretched = (view * stretch).normalize();
        ((in_cap(random, 1.0 + stretched.z) + stretched) * stretch).normalize_or(Vec3::Z)
    }

    /// The density of `light` among the reflections of `view` in its facets.
    pub fn density(self, view: Vec3, light: Vec3) -> f32 {
        let facet = (view + light).normalize();
        let squared = self.spread * self.spread;
        let falloff = facet.truncate().length_squared() + squared * facet.z * facet.z;
        squared / (PI * falloff * falloff) * self.unmasked(view.z) / (4.0 * view.z)
    }

    /// The share of facets that others do not hide from a direction with this cosine.
    pub fn unmasked(self, cosine: f32) -> f32 {
        let squared = self.spread * self.spread;
        2.0 * cosine / (cosine + (squared + (1.0 - squared) * cosine * cosine).sqrt())
    }

    /// The share of the light that one reflection brings out. The rest meets another facet.
    pub fn kept(self, cosine: f32) -> f32 {
        let split = |value: f32| {
            let place = value.min(1.0).sqrt() * (TABLE_SIDE - 1) as f32;
            let below = (place as usize).min(TABLE_SIDE - 2);
            (below, place - below as f32)
        };
        let (row, down) = split(self.spread);
        let (column, across) = split(cosine);
        let in_row = |row: &[f32; TABLE_SIDE]| row[column] + (row[column + 1] - row[column]) * across;
        in_row(&KEPT[row]) * (1.0 - down) + in_row(&KEPT[row + 1]) * down
    }

    fn measure_kept(self, cosine: f32) -> f32 {
        let view = Vec3::new((1.0 - cosine * cosine).sqrt(), 0.0, cosine);
        let kept = |sample: u32| {
            let turn = sample.reverse_bits() as f32 / (1u64 << 32) as f32;
            let random = Vec2::new(sample as f32 / TABLE_SAMPLES as f32, turn) + 0.5 / TABLE_SAMPLES as f32;
            self.unmasked((-view).reflect(self.facet(view, random)).z.max(0.0))
        };
        (0..TABLE_SAMPLES).map(kept).sum::<f32>() / TABLE_SAMPLES as f32
    }
}
