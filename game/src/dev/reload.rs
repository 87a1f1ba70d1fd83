//! Noticing that a pack has been baked again, and what `voxbake watch` says of it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;

use crate::failure::Failure;
use crate::game::Game;
use crate::notices::note;
use crate::packs::{PackSource, Packs};
use crate::platform::files;

pub struct Reloader {
    packs: Vec<WatchedFile>,
    statuses: Vec<WatchedFile>,
    /// Why the packs as they are now could not be taken up.
    failure: Option<Failure>,
    /// Of a reload that is not yet on the screen.
    unreported: Option<ReloadTimes>,
}

struct ReloadTimes {
    started: Instant,
    packs_loaded: Instant,
    world_changed: Instant,
}

struct WatchedFile {
    path: PathBuf,
    /// `None` if there was no such file.
    last_seen: Option<FileVersion>,
}

#[derive(PartialEq)]
struct FileVersion {
    modified: SystemTime,
    length: u64,
}

impl FileVersion {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }
}

/// Looks at every file again, and says whether any has changed.
fn refresh(files: &mut [WatchedFile]) -> bool {
    let mut has_changed = false;
    for file in files {
        let version = FileVersion::of(&file.path);
        if version != file.last_seen {
            file.last_seen = version;
            has_changed = true;
        }
    }
    has_changed
}

/// The file in which `voxbake watch` says how the last build of a pack went.
fn status_path(pack: &Path) -> PathBuf {
    pack.with_added_extension("status")
}

/// It is null if the file is missing or damaged.
fn read_status(path: &Path) -> Value {
    let Ok(bytes) = files::read(path) else { return Value::Null };
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// With no pack named, takes the one that `voxbake watch` writes to `baked/`, if there is one.
pub fn default_to_watched_pack(packs: &mut Packs) {
    if !packs.base.is_empty() || !packs.mods.is_empty() {
        return;
    }
    let baked = files::list(Path::new("baked"), "vxpack");
    if let Some(watched) = baked.into_iter().find(|pack| status_path(pack).exists()) {
        packs.base.push(PackSource::File(watched));
    }
}

impl Reloader {
    pub fn new(packs: &Packs) -> Self {
        let mut reloader = Self { packs: Vec::new(), statuses: Vec::new(), failure: None, unreported: None };
        for source in packs.base.iter().chain(&packs.mods) {
            let PackSource::File(path) = source else { continue };
            reloader.packs.push(WatchedFile { path: path.clone(), last_seen: FileVersion::of(path) });
            // What the watcher has said already is news too.
            reloader.statuses.push(WatchedFile { path: status_path(path), last_seen: None });
        }
        reloader
    }

    /// The source folder of each pack that is watched, the topmost first.
    pub fn sources(&self) -> Vec<PathBuf> {
        let folder = |status: &WatchedFile| read_status(&status.path)["sources"].as_str().map(PathBuf::from);
        self.statuses.iter().rev().filter_map(folder).collect()
    }

    pub fn poll(&mut self, game: &mut Game, banner: &mut Option<String>) {
        let started = Instant::now();
        let has_new_pack = refresh(&mut self.packs);
        let has_new_status = refresh(&mut self.statuses);
        if has_new_pack {
            self.unreported = None;
            self.failure = None;
            match reload(game, started) {
                Ok(times) => self.unreported = Some(times),
                Err(failure) => {
                    note(&failure.to_string());
                    self.failure = Some(failure);
                }
            }
        }
        if has_new_pack || has_new_status {
            *banner = self.banner();
        }
    }

    /// The first of the builds' errors, or else the reload's.
    fn banner(&self) -> Option<String> {
        let mut errors = Vec::new();
        for status in &self.statuses {
            let listed = read_status(&status.path)["errors"].take();
            errors.extend(serde_json::from_value::<Vec<String>>(listed).unwrap_or_default());
        }
        if let Some(failure) = &self.failure {
            errors.push(failure.to_string());
        }
        match errors.as_slice() {
            [] => None,
            [only] => Some(only.clone()),
            [first, others @ ..] => Some(format!("{first}\n(and {} more)", others.len())),
        }
    }

    /// Says what a reload took, once its first picture has been shown.
    pub fn report(&mut self) {
        let Some(times) = self.unreported.take() else { return };
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let packs = milliseconds(times.packs_loaded - times.started);
        let world = milliseconds(times.world_changed - times.packs_loaded);
        let picture = milliseconds(times.world_changed.elapsed());
        note(&format!("reloaded: packs {packs:.1} ms, world {world:.1} ms, picture {picture:.1} ms"));
    }
}

fn reload(game: &mut Game, started: Instant) -> Result<ReloadTimes, Failure> {
    let content = game.library.packs.load_with_hangar(&game.library.content)?;
    let packs_loaded = Instant::now();
    game.reload(content)?;
    Ok(ReloadTimes { started, packs_loaded, world_changed: Instant::now() })
}
