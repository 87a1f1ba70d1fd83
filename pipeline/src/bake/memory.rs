//! What a watcher keeps from one build for the next, so that a save costs little more than its own file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use voxcade_pack::Kind;

use crate::catalog::Catalog;
use crate::import::Imported;
use crate::scan::Source;
use crate::{Diagnostic, MANIFEST_FILE, Options};

/// A file that changed more lately than this could change again and keep its stamp.
const SETTLED: Duration = Duration::from_secs(2);

/// Some files, each with its length and the dates of its last changes.
pub type Stamps = Vec<(PathBuf, u64, [SystemTime; 2])>;

/// What the last build read and made.
#[derive(Default)]
pub struct Memory {
    /// Those of the manifest and the base packs, on which all else depends.
    settings: Option<Stamps>,
    pub(super) imports: HashMap<Stamps, Arc<Imported>>,
    pub(super) linked: Option<Linked>,
}

/// A catalog with its definitions in it, none of which had an error.
pub(super) struct Linked {
    pub texts: Stamps,
    pub catalog: Catalog,
    pub warnings: Vec<Diagnostic>,
}

/// The stamps of some files, if all can be trusted to tell of the next change.
pub fn stamps<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<Stamps> {
    let stamp = |path: &Path| {
        let file = path.metadata().ok()?;
        // A copy can keep the date of the content, but not this one.
        #[cfg(unix)]
        let touched = {
            use std::os::unix::fs::MetadataExt;
            SystemTime::UNIX_EPOCH
                .checked_add(Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32))?
        };
        #[cfg(not(unix))]
        let touched = file.created().ok()?;
        let dates = [file.modified().ok()?, touched];
        dates
            .iter()
            .all(|date| date.elapsed().is_ok_and(|age| age > SETTLED))
            .then(|| (path.to_owned(), file.len(), dates))
    };
    paths.into_iter().map(stamp).collect()
}

pub fn stamps_of(sources: &[Source]) -> Option<Stamps> {
    stamps(sources.iter().map(|source| &*source.path))
}

impl Memory {
    /// Forgets everything unless the manifest and the base packs are as they were.
    pub(super) fn check_settings(&mut self, options: &Options) {
        let manifest = Some(options.dir.join(MANIFEST_FILE)).filter(|path| path.exists());
        let settings = stamps(manifest.iter().chain(&options.base).map(PathBuf::as_path));
        if settings.is_none() || settings != self.settings {
            *self = Self { settings, ..Self::default() };
        }
    }
}

impl Linked {
    /// The linked catalog with the art and sounds of `fresh`, if definitions cannot tell those from its own.
    pub fn with_imports(mut self, fresh: &Catalog) -> Option<Self> {
        let own = self.catalog.assets.iter_mut().filter(|(_, asset)| asset.imported.is_some());
        let mut own: Vec<_> = own.collect();
        if own.len() != fresh.assets.len() {
            return None;
        }
        for ((id, old), (new_id, new)) in own.iter_mut().zip(&fresh.assets) {
            let (before, after) = (old.imported.as_ref()?, new.imported.as_ref()?);
            let is_same_text =
                || old.blob.as_ref().map(|blob| blob.bytes()) == new.blob.as_ref().map(|blob| blob.bytes());
            if *id != new_id
                || old.place != new.place
                || before.labels != after.labels
                || id.0 == Kind::Script && !is_same_text()
            {
                return None;
            }
            (old.blob, old.imported) = (Some(new.blob.clone()?), new.imported.clone());
        }
        Some(self)
    }
}
