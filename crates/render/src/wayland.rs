//! Quiet on machines that have no desktop session.
#![allow(unsafe_code)]

/// Stops libwayland from printing `error: XDG_RUNTIME_DIR is invalid or not set` when a graphics driver
/// looks for a compositor, as Mesa's does even with no window. If that variable names no absolute path,
/// this points it at a folder that does not exist, where the search fails without a word.
///
/// Call it first in `main`. It does nothing once a second thread runs, or on other systems than Linux.
pub fn silence_wayland() {
    const VARIABLE: &str = "XDG_RUNTIME_DIR";
    let is_valid =
        std::env::var_os(VARIABLE).is_some_and(|folder| std::path::Path::new(&folder).is_absolute());
    let is_only_thread = || std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if cfg!(target_os = "linux") && !is_valid && is_only_thread() {
        // SAFETY: there is no other thread, so nothing reads the environment while it changes.
        unsafe { std::env::set_var(VARIABLE, "/nonexistent") };
    }
}
