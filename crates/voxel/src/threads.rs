//! Shares the work on one large model among rayon's threads, with the `parallel` feature.

/// Runs both, at once if the work `is_large` and there is a thread to spare.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub fn both<A: Send, B: Send>(
    is_large: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    if is_large {
        return rayon::join(first, second);
    }
    (first(), second())
}
