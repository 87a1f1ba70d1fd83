//! Clocks, and the rule for all timings: the sides take turns, and each keeps its best time.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The CPU seconds that all threads spend during `work`.
pub fn cpu_time<T>(work: impl FnOnce() -> T) -> f64 {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it writes one `timespec`.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    };
    let start = now();
    std::hint::black_box(work());
    now() - start
}

/// The least that each side returns in `rounds` turns.
pub fn best_of<const N: usize>(rounds: usize, mut sides: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (best, side) in best.iter_mut().zip(&mut sides) {
            *best = best.min(side());
        }
    }
    best
}

/// What a program used.
pub struct Usage {
    /// Seconds on all threads, the system's included.
    pub cpu: f64,
    pub wall: f64,
    pub peak_mib: f64,
    pub succeeded: bool,
}

/// Runs a program to its end.
#[allow(clippy::zombie_processes, reason = "`wait4` waits for it")]
pub fn usage(command: &mut Command) -> Usage {
    let start = Instant::now();
    let id =
        command.stdout(Stdio::null()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")).id();
    let mut status = 0;
    // SAFETY: a `rusage` is plain numbers.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: it writes one status and one `rusage`.
    let ended = unsafe { libc::wait4(id as libc::pid_t, &mut status, 0, &mut used) };
    assert!(ended > 0);
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 * 1e-6;
    Usage {
        cpu: seconds(used.ru_utime) + seconds(used.ru_stime),
        wall: start.elapsed().as_secs_f64(),
        peak_mib: used.ru_maxrss as f64 / 1024.0,
        succeeded: status == 0,
    }
}

/// The `voxbake` that was built beside this program.
pub fn voxbake_command() -> Command {
    Command::new(std::env::current_exe().unwrap().with_file_name("voxbake"))
}

/// Runs it in `folder`. It must succeed.
pub fn voxbake(folder: &Path, arguments: &[&str]) -> Usage {
    let used = usage(voxbake_command().current_dir(folder).arg("--quiet").args(arguments));
    assert!(used.succeeded, "voxbake {arguments:?} failed");
    used
}

/// Prints one line of a benchmark.
pub fn show(what: &str, seconds: f64, note: impl std::fmt::Display) {
    let (time, unit) = if seconds < 1e-3 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
    println!("  {what:<44}{time:>10.2} {unit}  {note}");
}
