//! Noticing that a pack has been baked again, and what `voxbake watch` says of it.

use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use serde_json::Value;

use crate::game::Game;
use crate::notices::note;
use crate::packs::{PackSource, Packs};
use crate::platform::files;

/// What tells one version of a file from the next.
type Stamp = Option<(SystemTime, u64)>;

pub struct Reloader {
    packs: Vec<PathBuf>,
    stamps: Vec<[Stamp; 2]>,
    /// Why the packs as they are now could not be taken up.
    refusal: Option<String>,
    /// When a reload that is not yet on the screen began, had its packs and had its world.
    unreported: Option<[Instant; 3]>,
}

/// The file in which `voxbake watch` says how the last build of a pack went.
fn status_path(pack: &Path) -> PathBuf {
    pack.with_added_extension("status")
}

fn status(pack: &Path) -> Value {
    files::read(&status_path(pack))
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default()
}

fn stamps(packs: &[PathBuf]) -> Vec<[Stamp; 2]> {
    let stamp = |path: PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    packs.iter().map(|pack| [pack.clone(), status_path(pack)].map(stamp)).collect()
}

/// With no pack named, the one that `voxbake watch` writes to `baked/`, if there is one.
pub fn watched(mut packs: Packs) -> Packs {
    if packs.base.is_empty() && packs.mods.is_empty() {
        let mut baked = files::list(Path::new("baked"), "vxpack").into_iter();
        packs.base.extend(baked.find(|pack| status_path(pack).exists()).map(PackSource::File));
    }
    packs
}

impl Reloader {
    pub fn new(packs: &Packs) -> Self {
        let paths = packs.base.iter().chain(&packs.mods).filter_map(|source| match source {
            PackSource::File(path) => Some(path.clone()),
            PackSource::Dropped(_) => None,
        });
        let packs: Vec<_> = paths.collect();
        // What the watcher has said already is news too.
        let stamps = stamps(&packs).into_iter().map(|[pack, _]| [pack, None]).collect();
        Self { packs, stamps, refusal: None, unreported: None }
    }

    /// The source folder of each pack that is watched, the topmost first.
    pub fn sources(&self) -> Vec<PathBuf> {
        self.packs.iter().rev().filter_map(|pack| Some(status(pack)["sources"].as_str()?.into())).collect()
    }

    pub fn poll(&mut self, game: &mut Game, banner: &mut Option<String>) {
        let (start, before) = (Instant::now(), std::mem::replace(&mut self.stamps, stamps(&self.packs)));
        if before == self.stamps {
            return;
        } else if before.iter().zip(&self.stamps).any(|(old, new)| old[0] != new[0]) {
            let reloaded = game.library.packs.load_with_hangar(&game.library.content).and_then(|content| {
                let loaded = Instant::now();
                game.reload(content).map(|()| [start, loaded, Instant::now()])
            });
            self.unreported = reloaded.as_ref().ok().copied();
            self.refusal = reloaded.err().map(|failure| failure.to_string()).inspect(|refusal| note(refusal));
        }
        let errors =
            self.packs.iter().filter_map(|pack| serde_json::from_value(status(pack)["errors"].take()).ok());
        let errors: Vec<String> =
            errors.flat_map(|errors: Vec<String>| errors).chain(self.refusal.clone()).collect();
        *banner = errors.first().map(|first| match errors.len() - 1 {
            0 => first.clone(),
            more => format!("{first}\n(and {more} more)"),
        });
    }

    /// Says what a reload took, once its first picture has been shown.
    pub fn report(&mut self) {
        if let Some([start, loaded, changed]) = self.unreported.take() {
            let [packs, world, picture] =
                [loaded - start, changed - loaded, changed.elapsed()].map(|time| time.as_secs_f64() * 1000.0);
            note(&format!("reloaded: packs {packs:.1} ms, world {world:.1} ms, picture {picture:.1} ms"));
        }
    }
}
