//! What one build keeps for the next, so that a save costs little more than its own file.

use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use voxcade_pack::Blob;

use crate::amend::KeptBuild;
use crate::assemble::Atlases;
use crate::cache::{Cache, CacheEntry, Cached};
use crate::definitions::DefinitionState;
use crate::digest::Digest;
use crate::job::{ImportState, Sighting};
use crate::old_packs::{StampedFile, WrittenPack};
use crate::options::Options;
use crate::scan::Scan;
use crate::stamp::FileStamp;

/// After this long a build reads everything again, which marks the cache's entries as still in use.
const LIFE: Duration = Duration::from_secs(7 * 86_400);

/// The results of the last build, each under a digest of all that it was made from.
///
/// A cold build starts from the default, `build` from what the last one saved, and `watch` keeps one in
/// memory. It can make a build quicker, but never different.
#[derive(Default, Serialize, Deserialize)]
pub struct BuildState {
    pub(crate) imports: ImportState,
    pub(crate) definitions: DefinitionState,
    pub(crate) atlases: Atlases,
    pub(crate) packs: Vec<WrittenPack>,
    /// Only within one process.
    #[serde(skip)]
    pub(crate) kept: Option<KeptBuild>,
    #[cfg(feature = "export")]
    pub(crate) emitted: crate::emitted::EmitState,
}

impl BuildState {
    /// Every path at which the last build looked for a file that a mesh names. They may lie anywhere.
    pub fn side_files(&self) -> impl Iterator<Item = &Path> {
        self.imports.side_files()
    }
}

/// The place in the cache for the state of builds from one folder to the same packs.
pub struct SavedState {
    cache: Cache,
    key: Digest,
    /// Its one blob is the [`BuildState`], which is decoded only if there is work to do.
    last: Option<CacheEntry<LastBuild>>,
    /// Of this build's scan.
    inputs: Option<Digest>,
}

#[derive(Serialize, Deserialize)]
struct LastBuild {
    /// When a build last read everything.
    since: SystemTime,
    /// None if the next build has to run whatever it finds.
    finished: Option<Finished>,
}

/// A build that passed.
#[derive(Serialize, Deserialize)]
struct Finished {
    inputs: Digest,
    side_files: Vec<Sighting>,
    packs: Vec<StampedFile>,
    summary: Vec<u8>,
}

impl Cached for LastBuild {
    const TYPE: &str = "build state";
}

impl SavedState {
    /// That of builds with these options and this `output` argument. There is none without a cache.
    pub fn open(options: &Options, output: Option<&Path>, scan: &Scan) -> Option<Self> {
        let cache = Cache::new(options.cache.as_ref()?, options.frozen_cache);
        let call = (std::env::current_dir().ok()?, &options.dir, &options.base, options.mesh, output);
        let key = Digest::of(&format!("{call:?}"));
        let is_recent = |last: &CacheEntry<LastBuild>| last.value.since.elapsed().is_ok_and(|age| age < LIFE);
        let last = cache.get(key).filter(is_recent);
        let inputs = if FileStamp::SEES_ALL_EDITS { scan.digest() } else { None };
        Some(Self { cache, key, last, inputs })
    }

    /// What the last build said of itself, if its inputs and its packs are as it left them.
    pub fn summary_if_unchanged<S: DeserializeOwned>(&self) -> Option<S> {
        let finished = self.last.as_ref()?.value.finished.as_ref()?;
        if Some(finished.inputs) != self.inputs || finished.packs.iter().any(|pack| pack.reopen().is_none()) {
            return None;
        }
        if !finished.side_files.iter().all(Sighting::still_holds) {
            return None;
        }
        postcard::from_bytes(&finished.summary).ok()
    }

    /// The state that the last build left, or an empty one.
    pub fn load(&self) -> BuildState {
        let saved = self.last.as_ref().and_then(|last| last.blobs.first());
        let mut state: BuildState =
            saved.and_then(|blob| postcard::from_bytes(blob.bytes()).ok()).unwrap_or_default();
        if !FileStamp::SEES_ALL_EDITS {
            // Each file is hashed again. Its result is then found all the same.
            state.imports.files.clear();
            state.definitions.files.clear();
            state.definitions.tables.files.clear();
            #[cfg(feature = "export")]
            state.emitted.files.clear();
        }
        state
    }

    /// Saves the state of a build that has written `pack_count` packs. One that failed gives no `summary`.
    pub fn save<S: Serialize>(&self, state: &BuildState, pack_count: usize, summary: Option<&S>) {
        let mut finished = None;
        if state.packs.len() == pack_count
            && let Some(inputs) = self.inputs
            && let Some(Ok(summary)) = summary.map(postcard::to_stdvec)
        {
            let packs = state.packs.iter().map(|pack| pack.file.clone()).collect();
            finished = Some(Finished { inputs, side_files: state.imports.sightings.clone(), packs, summary });
        }
        let since = self.last.as_ref().map_or_else(SystemTime::now, |last| last.value.since);
        if let Ok(bytes) = postcard::to_stdvec(state) {
            self.cache.put(self.key, &LastBuild { since, finished }, &[Blob::new(bytes)]);
        }
    }
}
