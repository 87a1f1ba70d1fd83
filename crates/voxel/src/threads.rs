//! Shares the work on one large model among rayon's threads, with the `parallel` feature.

#[cfg(feature = "parallel")]
pub use rayon::{current_num_threads as count, join};

/// A list with more voxels than this is shared.
pub const MOST_FOR_ONE_THREAD: usize = 1 << 20;

/// Runs one after the other.
#[cfg(not(feature = "parallel"))]
pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

#[cfg(not(feature = "parallel"))]
pub fn count() -> usize {
    1
}
