//! Work on another thread, whose result the window picks up.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::editor::Progress;

/// What a program's main thread has, so that a script or a model nests as deep in the window as without one.
const STACK_BYTES: usize = 8 << 20;

/// If there can be no thread, the jobs that wait for it say that they have crashed.
pub(crate) fn spawn_thread(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok();
}

/// Dropping a job cancels it. Work that cannot stop at once runs on, and its result is thrown away.
pub struct Job<T> {
    pub progress: Progress,
    pub started: Instant,
    result: Receiver<T>,
}

/// The thread has ended without a result.
#[derive(Debug, thiserror::Error)]
#[error("The work stopped on a fault of voxpaint's. The model is as it was.")]
pub struct Crashed;

impl<T: Send + 'static> Job<T> {
    /// A job that some thread will answer.
    pub fn awaiting(progress: Progress) -> (Self, Sender<T>) {
        let (sender, result) = mpsc::channel();
        (Self { progress, started: Instant::now(), result }, sender)
    }

    pub fn spawn(progress: Progress, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (job, sender) = Self::awaiting(progress.clone());
        spawn_thread(move || drop(sender.send(work(&progress))));
        job
    }

    /// Its result, waiting for that until the job is `patience` old.
    pub fn poll(&self, patience: Duration) -> Option<Result<T, Crashed>> {
        match self.result.recv_timeout(patience.saturating_sub(self.started.elapsed())) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Crashed)),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
