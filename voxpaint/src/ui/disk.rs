//! Notices when the open file changes on disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use eframe::egui;

const INTERVAL: Duration = Duration::from_millis(700);

type Stamp = Option<(Option<SystemTime>, u64)>;

/// The file, how it was when we last read or wrote it, and how it was when the artist was last told.
#[derive(Default)]
struct Watched {
    path: PathBuf,
    ours: Stamp,
    told: Stamp,
}

pub struct Watcher(Arc<Mutex<Watched>>);

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watcher {
    /// A thread does the looking, so that the window can sleep.
    pub fn start(context: egui::Context) -> Self {
        let watched = Arc::<Mutex<Watched>>::default();
        let shared = Arc::downgrade(&watched);
        std::thread::spawn(move || {
            while let Some(watched) = shared.upgrade() {
                if Self(watched).news(false).is_some() {
                    context.request_repaint();
                }
                std::thread::sleep(INTERVAL);
            }
        });
        Self(watched)
    }

    /// Takes the file as it is now to be what the document came from.
    pub fn follow(&self, path: Option<&Path>) {
        let path = path.map(Path::to_owned).unwrap_or_default();
        *lock(&self.0) = Watched { ours: stamp(&path), told: stamp(&path), path };
    }

    /// Whether saving would overwrite what someone else wrote.
    pub fn would_overwrite(&self) -> bool {
        let watched = lock(&self.0);
        stamp(&watched.path).is_some_and(|now| Some(now) != watched.ours)
    }

    /// If the file has changed since the artist was last told, whether it still exists.
    pub fn news(&self, tells: bool) -> Option<bool> {
        let mut watched = lock(&self.0);
        let now = stamp(&watched.path);
        let is_news = now != watched.told;
        watched.told = if tells { now } else { watched.told };
        is_news.then_some(now.is_some())
    }
}
