//! Seeded numbers, so that every run measures the same input.

use std::ops::Range;

pub struct Random(pub u64);

impl Random {
    pub fn within(&mut self, range: Range<u32>) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        range.start + (((self.0 >> 32) * range.len() as u64) >> 32) as u32
    }

    /// From −1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.within(0..20_001) as f32 / 10_000.0 - 1.0
    }
}
