//! Quiet on machines that have no desktop session.
#![allow(unsafe_code)]

use std::path::Path;

/// Stops libwayland from printing `error: XDG_RUNTIME_DIR is invalid or not set` when a graphics driver
/// looks for a compositor, as Mesa's does even with no window. If no variable leads to one, this sets an
/// empty `WAYLAND_SOCKET`, at which libwayland gives up without a word and which winit ignores.
/// `XDG_RUNTIME_DIR` is left alone, since PulseAudio finds its server by it.
///
/// Call it first in `main`. It does nothing once a second thread runs, or on other systems than Linux.
pub fn silence_wayland() {
    const SOCKET: &str = "WAYLAND_SOCKET";
    let is_path = |name| std::env::var_os(name).is_some_and(|value| Path::new(&value).is_absolute());
    let may_connect =
        is_path("XDG_RUNTIME_DIR") || is_path("WAYLAND_DISPLAY") || std::env::var_os(SOCKET).is_some();
    let is_only_thread = || std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if cfg!(target_os = "linux") && !may_connect && is_only_thread() {
        // SAFETY: there is no other thread, so nothing reads the environment while it changes.
        unsafe { std::env::set_var(SOCKET, "") };
    }
}
