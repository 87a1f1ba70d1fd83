//! The seeded generator: SplitMix64, whose whole state is one number.

use glam::Vec3;

/// Random numbers from a state that is kept elsewhere.
pub struct Random<'a>(pub &'a mut u64);

impl Random<'_> {
    fn next(&mut self) -> u64 {
        *self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*self.0 ^ *self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, a: f32, b: f32) -> f32 {
        a + (b - a) * self.unit()
    }

    pub fn in_box(&mut self, a: Vec3, b: Vec3) -> Vec3 {
        Vec3::new(self.between(a.x, b.x), self.between(a.y, b.y), self.between(a.z, b.z))
    }

    /// A vector no longer than 1.
    pub fn in_ball(&mut self) -> Vec3 {
        self.in_box(-Vec3::ONE, Vec3::ONE).normalize_or_zero() * libm::sqrtf(self.unit())
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.next().checked_rem(items.len() as u64)? as usize).copied()
    }
}
