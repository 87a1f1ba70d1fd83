//! What a script has used of its limits. Both VMs count alike.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::{Exceeded, Place, ScriptError};
use crate::watchdog::Watchdog;

/// The steps of a call to the host.
const HOST_CALL_STEPS: u64 = 20;
/// Bytes that are allocated, filled and hashed in a step of work.
const ALLOCATED_BYTES_PER_STEP: usize = 32;
/// Steps between looks at the watchdog.
const LOOK_INTERVAL: u64 = 32;
/// How far up the stack to look for the line of a user's script.
const MAX_FRAMES: usize = 200;

/// What one [`Sandbox::call`](crate::Sandbox::call) may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Rounds of loops, calls and returns.
    pub steps: u64,
    /// Steps of work within calls: allocating, converting data, and what the host charges. One is about
    /// 10 ns. They are counted apart, so that one large call does not starve the loops around it.
    pub work: u64,
    /// Bytes that the VM may hold.
    pub memory: usize,
    /// Bytes that the host may hold for scripts.
    pub host_memory: usize,
    /// How much longer it may take than its steps and work account for.
    pub overtime: Duration,
}

/// Where a host pays for a call, before it does the work.
///
/// Once a limit is passed the script is over, whatever the host returns: every later step fails, so no
/// `pcall` or coroutine can go on.
pub struct Meter {
    limits: Limits,
    steps_left: Cell<u64>,
    /// The value of `steps_left` at which the watchdog is due.
    next_look: Cell<u64>,
    work_done: Cell<u64>,
    /// Bytes for the host call that is running.
    reserved: Cell<usize>,
    /// Bytes until the script ends.
    held: Cell<usize>,
    watchdog: Watchdog,
    /// Another thread sets it to end the script.
    pub(crate) cancelled: RefCell<Arc<AtomicBool>>,
    exceeded: Cell<Option<Exceeded>>,
    stopped_at: RefCell<Place>,
}

impl Meter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            steps_left: Cell::new(0),
            next_look: Cell::new(0),
            work_done: Cell::new(0),
            reserved: Cell::new(0),
            held: Cell::new(0),
            watchdog: Watchdog::default(),
            cancelled: RefCell::default(),
            exceeded: Cell::new(None),
            stopped_at: RefCell::new(None),
        }
    }

    /// Pays for work. A step is about 10 ns of an optimised build.
    #[inline]
    pub fn charge(&self, steps: u64) -> Result<(), Exceeded> {
        let done = self.work_done.get().saturating_add(steps);
        self.work_done.set(done);
        if done > self.limits.work {
            return Err(self.stop(Exceeded::Work(self.limits.work)));
        }
        Ok(())
    }

    /// Pays for memory that is freed by the time the host's function has returned its result.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<(), Exceeded> {
        self.reserved.set(self.reserved.get().saturating_add(bytes));
        self.check_memory(self.reserved.get().saturating_add(self.held.get()))
    }

    /// Pays for memory that stays until the script ends, such as a place in a queue.
    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Exceeded> {
        self.held.set(self.held.get().saturating_add(bytes));
        self.check_memory(self.held.get())
    }

    /// Checks a total that the host keeps itself, of memory that outlasts the script.
    #[inline]
    pub fn check_memory(&self, bytes: usize) -> Result<(), Exceeded> {
        if bytes > self.limits.host_memory {
            return Err(self.stop_for_memory());
        }
        Ok(())
    }

    /// What it counts against.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn stop_for_memory(&self) -> Exceeded {
        self.stop(self.memory_exceeded())
    }

    fn memory_exceeded(&self) -> Exceeded {
        Exceeded::Memory { vm: self.limits.memory, host: self.limits.host_memory }
    }

    /// Makes every later step fail. The first cause is the one that is reported.
    #[cold]
    fn stop(&self, cause: Exceeded) -> Exceeded {
        let first = self.exceeded.get().unwrap_or(cause);
        self.exceeded.set(Some(first));
        self.steps_left.set(0);
        first
    }

    pub(crate) fn start(&self) {
        self.steps_left.set(self.limits.steps);
        self.next_look.set(self.limits.steps.saturating_sub(LOOK_INTERVAL));
        self.work_done.set(0);
        self.reserved.set(0);
        self.held.set(0);
        self.exceeded.set(None);
        self.watchdog.start();
    }

    /// Takes a step. If there is none, the VM must call [`Self::note_place`] and raise an error.
    #[inline]
    pub(crate) fn take_step(&self) -> bool {
        let left = self.steps_left.get();
        if left > self.next_look.get() {
            self.steps_left.set(left - 1);
            return true;
        }
        self.take_watched_step()
    }

    fn take_watched_step(&self) -> bool {
        let Some(left) = self.steps_left.get().checked_sub(1) else {
            self.stop(Exceeded::Steps(self.limits.steps));
            return false;
        };
        self.steps_left.set(left);
        self.next_look.set(left.saturating_sub(LOOK_INTERVAL));
        if self.cancelled.borrow().load(Ordering::Relaxed) {
            self.stop(Exceeded::Cancelled);
            return false;
        }
        let steps_taken = self.limits.steps.saturating_sub(left);
        if self.watchdog.overtime(steps_taken, self.work_done.get()) > self.limits.overtime {
            self.stop(Exceeded::Time(self.limits.overtime));
            return false;
        }
        true
    }

    /// Remembers where the script first found no step. `frame` gives each level of the stack in turn.
    pub(crate) fn note_place(&self, frame: impl Fn(usize) -> Option<Place>) {
        let mut stopped_at = self.stopped_at.borrow_mut();
        if stopped_at.is_none() {
            // Our own chunks have names in brackets.
            let mut places = (0..MAX_FRAMES).map_while(frame).flatten();
            *stopped_at = places.find(|(script, _)| !script.starts_with('['));
        }
    }

    pub(crate) fn begin_host_call(&self) {
        self.steps_left.set(self.steps_left.get().saturating_sub(HOST_CALL_STEPS));
        self.next_look.set(self.next_look.get().saturating_sub(HOST_CALL_STEPS));
        self.reserved.set(0);
    }

    /// An allocator cannot raise an error, so passing the limit shows at the next step.
    #[inline]
    pub(crate) fn charge_allocation(&self, bytes: usize) {
        self.charge((bytes / ALLOCATED_BYTES_PER_STEP) as u64).ok();
    }

    /// Pays for a library call. The `overhead` steps that it took to work out the price count as work too,
    /// and are given back. Passing the limit shows at the next step.
    pub(crate) fn charge_library_call(&self, work: f64, overhead: u32) {
        let overhead = u64::from(overhead);
        if self.charge((work as u64).saturating_add(overhead)).is_ok() && self.exceeded.get().is_none() {
            self.steps_left.set(self.steps_left.get() + overhead);
            self.next_look.set(self.next_look.get() + overhead);
        }
    }

    /// What a call came to. A limit that was passed is what is reported, whatever the script made of it.
    pub(crate) fn finish<T>(&self, result: Result<T, ScriptError>) -> Result<T, ScriptError> {
        let place = self.stopped_at.take();
        if let Some(exceeded) = self.exceeded.get() {
            return Err(ScriptError { place, message: exceeded.to_string() });
        }
        match result {
            Err(error) if error.message == "not enough memory" => {
                Err(ScriptError { message: self.memory_exceeded().to_string(), ..error })
            }
            other => other,
        }
    }
}
