//! `luau-common` takes its clock from `minstant`, which calibrates the processor's counter before `main` in
//! every program that links it. No run of voxbake should wait for a clock that only Luau's tracing reads.

use std::time::Duration;

use web_time::SystemTime;

/// A moment by the calendar's clock, as in the real crate where there is no counter. In wasm that clock is one
/// imported number, while the steady one needs a page's `performance` object.
#[derive(Clone, Copy, Debug)]
pub struct Instant(SystemTime);

impl Instant {
    /// This moment.
    pub fn now() -> Self {
        Self(SystemTime::now())
    }

    /// The time since then, or zero if the clock was set back.
    pub fn elapsed(&self) -> Duration {
        self.0.elapsed().unwrap_or_default()
    }
}
