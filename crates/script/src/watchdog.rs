//! The last resort against a loop round work that neither VM reports, such as comparing two strings of
//! megabytes or walking a huge table that is empty. It can only end a script, never change its result.

use std::cell::Cell;
use std::time::Duration;

use web_time::SystemTime;

/// How much slower than an optimised build this one may be.
const SLOWDOWN: u64 = if cfg!(debug_assertions) { 10 } else { 1 };
/// What a step and a step of work may take: ten times the usual or more, for a slow and busy machine.
const STEP_NANOSECONDS: u64 = 300 * SLOWDOWN;
const WORK_NANOSECONDS: u64 = 100 * SLOWDOWN;
/// A longer time between two looks means that the program was suspended, or that the clock was set.
const LONGEST_GAP: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Watchdog {
    last_look: Cell<Option<SystemTime>>,
    elapsed: Cell<Duration>,
}

impl Watchdog {
    /// The clock starts at the first look, so a short call never reads it.
    pub fn start(&self) {
        self.last_look.set(None);
        self.elapsed.set(Duration::ZERO);
    }

    /// The time since the start that `steps` and `work` do not account for.
    pub fn overtime(&self, steps: u64, work: u64) -> Duration {
        let now = SystemTime::now();
        if let Some(before) = self.last_look.replace(Some(now)) {
            let gap = now.duration_since(before).unwrap_or_default();
            self.elapsed.set(self.elapsed.get() + gap.min(LONGEST_GAP));
        }
        let for_steps = steps.saturating_mul(STEP_NANOSECONDS);
        let for_work = work.saturating_mul(WORK_NANOSECONDS);
        self.elapsed.get().saturating_sub(Duration::from_nanos(for_steps.saturating_add(for_work)))
    }
}
