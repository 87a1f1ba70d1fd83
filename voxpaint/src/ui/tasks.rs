//! Scripts, imports and exports, which run on another thread. The document rests until one is done.

use std::time::Duration;

use super::file_commands::FileCommands;
use crate::job::{Crashed, Job};
use crate::script::Ran;
use crate::{Progress, Stage};

/// What is left to do in the window once a file has been dealt with.
pub type Finish = Box<dyn FnOnce(&mut FileCommands) + Send>;

pub enum Work {
    File(Job<Finish>),
    Script(Job<Ran>),
}

pub enum Done {
    File(Finish),
    Script(Box<Ran>),
}

/// Dropping it cancels it.
pub struct Task {
    /// Such as "Opening ship.vox".
    pub label: String,
    pub work: Work,
}

impl Task {
    pub fn poll(&self, patience: Duration) -> Option<Result<Done, Crashed>> {
        match &self.work {
            Work::File(job) => Some(job.poll(patience)?.map(Done::File)),
            Work::Script(job) => Some(job.poll(patience)?.map(|ran| Done::Script(Box::new(ran)))),
        }
    }

    pub fn stage(&self) -> Stage {
        match &self.work {
            Work::File(job) => job.progress.stage(),
            Work::Script(job) => job.progress.stage(),
        }
    }
}

impl FileCommands<'_> {
    /// Starts `work` on another thread. If that succeeds, `finish` gets its result in the window.
    pub fn start<T: Send + 'static, E: ToString>(
        &mut self,
        label: String,
        work: impl FnOnce(&Progress) -> Result<T, E> + Send + 'static,
        finish: impl FnOnce(&mut FileCommands, T) + Send + 'static,
    ) {
        let job = Job::spawn(Progress::default(), move |progress| -> Finish {
            match work(progress).map_err(|problem| problem.to_string()) {
                Ok(result) => Box::new(move |files| finish(files, result)),
                Err(problem) => Box::new(move |files| files.complain(problem)),
            }
        });
        *self.task = Some(Task { label, work: Work::File(job) });
    }
}
