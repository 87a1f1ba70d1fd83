//! How many threads a command gets.

use pipeline::Diagnostic;

use crate::arguments::Arguments;

/// Deep trees of parts and of definitions are walked by recursion.
const STACK_SIZE: usize = 8 << 20;

/// Starts rayon's threads. A small job, which would be over before they were all up, runs on the calling one.
pub fn start(arguments: &Arguments, is_small_job: bool) -> Result<(), Diagnostic> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE);
    // Only there is the first thread's stack as large.
    let pool = if is_small_job && arguments.jobs.is_none() && cfg!(unix) {
        pool.num_threads(1).use_current_thread()
    } else {
        pool.num_threads(arguments.jobs.map_or(0, usize::from))
    };
    pool.build_global()
        .map_err(|error| Diagnostic::error("voxbake".as_ref(), format!("cannot start its threads: {error}")))
}
