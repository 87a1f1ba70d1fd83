//! What work on another thread shares with the window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    stage: Arc<Mutex<Stage>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stage {
    /// What is being done, if the work has several steps.
    pub name: &'static str,
    /// How much of all the work is done, from 0 to 1, if that is known.
    pub share: Option<f32>,
}

impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancelled.clone()
    }

    pub fn report(&self, name: &'static str, share: f32) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Stage { name, share: Some(share) };
    }

    pub fn stage(&self) -> Stage {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
