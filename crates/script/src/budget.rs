//! What both VMs count and report alike.

use std::cell::{Cell, RefCell};

use crate::{Datum, Limits, ScriptError};

/// The deepest that data may nest, and the most values in it. Both stop tables that hold themselves.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 1 << 22;
/// What a call to the host costs, in steps.
const HOST_STEPS: u64 = 20;

/// One step can make a huge string or table, so a call also ends when the heap has grown by this many
/// bytes for each step of its budget, however much was collected meanwhile.
const BYTES_PER_STEP: u64 = 200;
/// Steps between looks at the heap. It is prime, so as not to keep time with a loop.
const HEAP_INTERVAL: u64 = 13;

/// A script and a line in it.
pub type Place = Option<(String, u32)>;

/// The steps of one call.
#[derive(Default)]
pub struct Budget {
    whole: Cell<u64>,
    left: Cell<u64>,
    /// The heap's size at the last look, and its growth so far.
    heap: Cell<[u64; 2]>,
    spent_at: RefCell<Option<Place>>,
}

impl Budget {
    pub fn refill(&self, steps: u64) {
        self.whole.set(steps);
        self.left.set(steps);
        self.heap.set([0; 2]);
    }

    /// Takes a step, if there is one. Once there is none every step fails, so no `pcall` or coroutine
    /// can go on. `frame` gives the place at each level of the stack, as far as that goes.
    #[inline]
    pub fn step(&self, heap: impl Fn() -> usize, frame: impl Fn(usize) -> Option<Place>) -> bool {
        if self.left.get().is_multiple_of(HEAP_INTERVAL) {
            let ([before, grown], now) = (self.heap.get(), heap() as u64);
            self.heap.set([now, grown + now.saturating_sub(before)]);
            if grown > self.whole.get() * BYTES_PER_STEP {
                self.left.set(0);
            }
        }
        let left = self.left.get().checked_sub(1).inspect(|&left| self.left.set(left));
        if left.is_none() {
            // Our own chunks have names in brackets.
            let innermost =
                || (0..200).map_while(frame).flatten().find(|(script, _)| !script.starts_with('['));
            self.spent_at.borrow_mut().get_or_insert_with(innermost);
        }
        left.is_some()
    }

    /// Takes a step, unless it is one of the few that need [`Self::step`].
    #[cfg(not(target_family = "wasm"))]
    #[inline]
    pub fn quick_step(&self) -> bool {
        let is_quick = !self.left.get().is_multiple_of(HEAP_INTERVAL);
        self.left.set(self.left.get() - u64::from(is_quick));
        is_quick
    }

    pub fn pay_for_host_call(&self) {
        self.left.set(self.left.get().saturating_sub(HOST_STEPS));
    }

    /// What a call came to. Running out of steps is what is reported, whatever the script made of it.
    pub fn settle(
        &self,
        mut result: Result<Datum, ScriptError>,
        limits: Limits,
    ) -> Result<Datum, ScriptError> {
        if let Some(error) = result.as_mut().err().filter(|error| error.message == "not enough memory") {
            error.message += &format!(": scripts are past their limit of {} MiB", limits.memory >> 20);
        }
        let message =
            || format!("it ran past its budget of {} steps; is there an endless loop?", self.whole.get());
        self.spent_at.take().map_or(result, |place| Err(ScriptError { place, message: message() }))
    }
}

/// Counts one value of `bytes` that is leaving the VM, `depth` tables deep.
pub fn count_value(values: &mut usize, depth: usize, bytes: usize) -> Result<(), String> {
    *values += 1 + bytes / 16;
    if depth > MAX_DEPTH || *values > MAX_VALUES {
        return Err(format!(
            "tables nest deeper than {MAX_DEPTH} or hold more than {MAX_VALUES} values; does one hold itself?"
        ));
    }
    Ok(())
}
