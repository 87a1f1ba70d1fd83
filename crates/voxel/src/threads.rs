//! Shares the work on one large model among rayon's threads, with the `parallel` feature.

#[cfg(feature = "parallel")]
pub use rayon::join;

/// Runs one after the other.
#[cfg(not(feature = "parallel"))]
pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}
