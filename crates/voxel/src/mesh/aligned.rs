//! A buffer that starts at a cache line, so that no vector of it lies across two.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

const LINE: usize = 64;

#[derive(Default)]
pub(super) struct Aligned<T> {
    items: Vec<T>,
    start: usize,
}

impl<T: Zeroable> Aligned<T> {
    /// At least `length` zeros. They cost nothing until they are written to, which asking the allocator for
    /// the alignment would spoil.
    pub fn zeros(length: usize) -> Self {
        let items: Vec<T> = bytemuck::zeroed_vec(length + LINE / size_of::<T>());
        let start = items.as_ptr().addr().wrapping_neg() % LINE / size_of::<T>();
        Self { items, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}
