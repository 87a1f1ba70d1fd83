//! Notices when the open file is touched on disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use eframe::egui;

const INTERVAL: Duration = Duration::from_millis(700);

#[derive(PartialEq)]
struct DateAndSize {
    modified: Option<SystemTime>,
    size: u64,
}

#[derive(Default)]
struct Watched {
    path: PathBuf,
    /// How it was when the window last heard of it.
    known: Option<DateAndSize>,
}

pub struct Watcher(Arc<Mutex<Watched>>);

fn date_and_size(path: &Path) -> Option<DateAndSize> {
    let metadata = path.metadata().ok()?;
    Some(DateAndSize { modified: metadata.modified().ok(), size: metadata.len() })
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watched {
    fn is_touched(&self) -> bool {
        date_and_size(&self.path) != self.known
    }
}

impl Watcher {
    /// A thread does the looking, so that the window can sleep.
    pub fn start(context: egui::Context) -> Self {
        let watched = Arc::<Mutex<Watched>>::default();
        let shared = Arc::downgrade(&watched);
        std::thread::spawn(move || {
            while let Some(is_touched) = shared.upgrade().map(|watched| lock(&watched).is_touched()) {
                if is_touched {
                    context.request_repaint();
                }
                std::thread::sleep(INTERVAL);
            }
        });
        Self(watched)
    }

    pub fn follow(&self, path: Option<&Path>) {
        let path = path.map(Path::to_owned).unwrap_or_default();
        *lock(&self.0) = Watched { known: date_and_size(&path), path };
    }

    /// Whether the file has been written, replaced or deleted since this was last called.
    pub fn take_touch(&self) -> bool {
        let mut watched = lock(&self.0);
        let now = date_and_size(&watched.path);
        let is_touched = now != watched.known;
        watched.known = now;
        is_touched
    }
}
