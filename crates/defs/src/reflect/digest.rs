//! The hash behind state hashes. Replays store its results, so it must never change.

/// A quick 64-bit hash of a sequence of numbers. It finds accidents, not forgeries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// Mixes in one number.
    #[inline]
    pub fn add(&mut self, value: u64) {
        let mixed = (self.0 ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 29;
    }

    /// The hash of all that was added.
    pub fn finish(mut self) -> u64 {
        self.add(0);
        self.0
    }
}
