//! The order in which threads take on files.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::Yield;
use rayon::prelude::*;

/// From this size on a file is large. Smaller ones keep their order, in which they lie in memory too.
const LARGE: u64 = 1 << 20;

/// Does `work` for each item on all threads, and gives the results in the items' order.
///
/// Only some of the work on one file can be shared. So large files start first and get all the help that they
/// ask for, and the small ones fill the time between.
pub fn largest_first<T: Sync, R: Send>(
    items: &[T],
    bytes: impl Fn(&T) -> u64 + Sync,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let is_large = |item: &T| bytes(item) >= LARGE;
    let large_left = AtomicUsize::new(items.iter().filter(|item| is_large(item)).count());
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let mut queue: Vec<_> = items.iter().zip(&mut results).collect();
    queue.sort_by_key(|(item, _)| Reverse(bytes(item) / LARGE));
    let queue = Mutex::new(queue.into_iter());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| {
        while let Some((item, result)) = next() {
            if is_large(item) {
                *result = Some(work(item));
                large_left.fetch_sub(1, Ordering::Relaxed);
            } else {
                help_while(|| large_left.load(Ordering::Relaxed) > 0);
                *result = Some(work(item));
            }
        }
    });
    results.into_iter().flatten().collect()
}

/// Takes on work that other threads have offered, until there is none.
fn help_while(is_wanted: impl Fn() -> bool) {
    while is_wanted() && rayon::yield_now() == Some(Yield::Executed) {}
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn large_files_start_first_and_results_keep_their_places() {
        let sizes = [10, 3 * LARGE, 20, 9 * LARGE, 5];
        let started = Mutex::new(Vec::new());
        let work = |&size: &u64| {
            started.lock().unwrap().push(size);
            size + 1
        };
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let results = one_thread.install(|| largest_first(&sizes, |&size| size, work));
        assert_eq!(results, sizes.map(|size| size + 1));
        assert_eq!(*started.lock().unwrap(), [9 * LARGE, 3 * LARGE, 10, 20, 5]);
    }
}
