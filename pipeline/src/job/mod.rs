//! The third stage: each file, or sequence of files, is imported unless its result is known.

mod named;
mod result;
mod sequence;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use foldhash::{HashMap, HashMapExt, HashSet};
pub use named::Sighting;
use named::{NamedFiles, Names};
use rayon::prelude::*;
pub use result::{EntryInfo, ImportResult};
pub use sequence::FrameName;
use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Kind};

use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Memo};
use crate::formats::Content;
use crate::import::{self, MAX_FILE_SIZE};
use crate::imported::Imported;
use crate::manifest::Rule;
use crate::meshing::release_meshers;
use crate::scan::Source;
use crate::schedule::largest_first;
use crate::select::{Input, Settings};
use crate::side_files::{Listings, SideFiles};
use crate::stamp::FileDigests;

/// The bytes of imports that stay in memory for the packs. The rest are fetched again once it is known that
/// they fit in one. Pictures get less room, since a small file can hold a vast one.
const ROOM_FOR_PICTURES: u64 = 128 << 20;
const ROOM_FOR_OTHERS: u64 = 1 << 30;

/// What this stage keeps for the next build.
#[derive(Default, Serialize, Deserialize)]
pub struct ImportState {
    pub files: FileDigests,
    /// By the format, the settings and the bytes of a job's files.
    results: Memo<ImportResult>,
    /// What each mesh names, by the digest of its own file and its settings.
    names: Memo<Names>,
    /// Of the files that meshes name, also for imports that failed.
    pub sightings: Vec<Sighting>,
    /// The results that [`import_saved`] has made, and that no build has counted as imported yet.
    #[serde(skip)]
    uncounted: HashSet<Digest>,
}

impl ImportState {
    /// For a build that has counted what [`import_saved`] made.
    pub fn note_counted(&mut self) {
        self.uncounted.clear();
    }

    /// Every path at which the last build looked for a file that a mesh names.
    pub fn side_files(&self) -> impl Iterator<Item = &Path> {
        self.sightings.iter().map(|sighting| &*sighting.path)
    }
}

/// The import of one file, or of one sequence of numbered files.
#[derive(Clone)]
pub struct Job {
    /// The name of its asset.
    pub name: String,
    /// At least one.
    sources: Vec<Source>,
    settings: Arc<Settings>,
    /// All jobs of a build share them.
    listings: Arc<Listings>,
}

/// A job that has its result.
pub struct Import {
    pub job: Job,
    pub result: Arc<ImportResult>,
    /// Of all that the result depends on.
    pub digest: Digest,
    /// Whether its importer has run, until a build has counted that.
    is_fresh: AtomicBool,
}

/// A job whose files could not be read or imported.
pub struct FailedImport {
    pub job: Job,
    pub error: Diagnostic,
}

/// The bytes of a job's files.
struct Files {
    bytes: Vec<Vec<u8>>,
    digests: Vec<Digest>,
}

/// A result with the bytes of its entries.
struct Fetched {
    result: ImportResult,
    blobs: Vec<Blob>,
    is_fresh: bool,
}

/// What [`Importer::run`] finds out about a job.
struct Found {
    file_digests: Vec<Digest>,
    digest: Digest,
    result: Arc<ImportResult>,
    is_fresh: bool,
}

impl Job {
    /// Its only file, or the first of its sequence.
    pub fn source(&self) -> &Source {
        &self.sources[0]
    }

    pub fn rule(&self) -> &Rule {
        &self.settings.rule
    }

    #[cfg(feature = "export")]
    pub fn asks_for_occlusion(&self) -> bool {
        self.settings.asks_for_occlusion
    }

    /// The kind of its asset, known even if the import fails.
    pub fn kind(&self) -> Kind {
        import::kind_of(self.source().format, self.rule())
    }

    /// The bytes of its own files.
    fn size(&self) -> u64 {
        self.sources.iter().map(|source| source.size).sum()
    }

    /// Of its settings and its own files. What a mesh names depends on where it lies, so that counts too.
    fn digest(&self, file_digests: &[Digest]) -> Digest {
        let Source { format, relative, .. } = self.source();
        let place = format.holds(Content::Mesh).then_some(relative);
        Digest::of(&(format.name, place, self.settings.digest, file_digests))
    }

    fn side_files(&self) -> SideFiles<'_> {
        SideFiles::of(&self.source().path).with_listings(&self.listings)
    }

    fn read(&self) -> Result<Files, Diagnostic> {
        let mut bytes = Vec::new();
        for Source { path, .. } in &self.sources {
            let length = path.metadata().map_or(0, |metadata| metadata.len());
            if length > MAX_FILE_SIZE {
                return Err(Diagnostic::error(path, "the file is larger than the limit of 1 GiB"));
            }
            bytes.push(crate::large_files::read(path, length)?);
        }
        let digests = bytes.iter().map(|file| Digest::of_bytes(file)).collect();
        Ok(Files { bytes, digests })
    }

    /// Runs the importer, and stores what it gives under the digest of all that it read.
    fn import(
        &self,
        files: &Files,
        named: &mut NamedFiles,
        cache: Option<&Cache>,
    ) -> Result<Fetched, Diagnostic> {
        *named = NamedFiles::default();
        let format = self.source().format;
        let is_generated = import::is_generated(format, &files.bytes[0]);
        // Other scripts may require a generated one, but nothing needs a generated picture.
        let imported = if is_generated && !format.holds(Content::Script) {
            Imported::default()
        } else {
            import::import(format, &files.bytes, self.rule(), &mut |name| named.read(name, self.side_files()))
                .map_err(|error| error.diagnostic(&self.sources[error.file].path, &files.bytes[error.file]))?
        };
        let (mut result, blobs) = ImportResult::split(imported);
        result.is_generated = is_generated;
        if let Some(cache) = cache
            && !is_generated
        {
            let own = self.digest(&files.digests);
            cache.put(named.digest_with(own), &result, &blobs);
            if let Some(names) = named.names() {
                cache.put(own, &names, &[]);
            }
        }
        Ok(Fetched { result, blobs, is_fresh: true })
    }
}

fn from_cache(cache: Option<&Cache>, digest: Digest) -> Option<Fetched> {
    let entry = cache?.get::<ImportResult>(digest)?;
    Some(Fetched { result: entry.value, blobs: entry.blobs, is_fresh: false })
}

impl Import {
    /// The bytes of each entry: from memory, else from the cache, else by importing the files again.
    pub fn blobs(&self, cache: Option<&Cache>) -> Result<&[Blob], Diagnostic> {
        if let Some(blobs) = self.result.blobs.get() {
            return Ok(blobs);
        }
        let fetched = match from_cache(cache, self.digest) {
            Some(fetched) => fetched,
            None => self.import_again(cache)?,
        };
        Ok(self.result.blobs.get_or_init(|| fetched.blobs))
    }

    pub fn is_in_memory(&self) -> bool {
        self.result.blobs.get().is_some()
    }

    /// Whether its importer has run since this was last asked.
    pub fn take_freshness(&self) -> bool {
        self.is_fresh.swap(false, Ordering::Relaxed)
    }

    fn import_again(&self, cache: Option<&Cache>) -> Result<Fetched, Diagnostic> {
        let files = self.job.read()?;
        let mut named = NamedFiles::default();
        let fetched = self.job.import(&files, &mut named, cache)?;
        if named.digest_with(self.job.digest(&files.digests)) != self.digest {
            return Err(Diagnostic::error(
                &self.job.source().path,
                "it changed during the build; build again",
            ));
        }
        self.is_fresh.store(true, Ordering::Relaxed);
        Ok(fetched)
    }
}

struct Importer<'a> {
    last: &'a ImportState,
    cache: Option<&'a Cache>,
    held_pictures: AtomicU64,
    held_others: AtomicU64,
}

impl<'a> Importer<'a> {
    fn new(last: &'a ImportState, cache: Option<&'a Cache>) -> Self {
        Self { last, cache, held_pictures: AtomicU64::new(0), held_others: AtomicU64::new(0) }
    }

    /// Does as little as the last build and the cache allow.
    fn run(&self, job: &Job, named: &mut NamedFiles) -> Result<Found, Diagnostic> {
        let by_stamps = job.sources.iter().map(|source| self.last.files.get(&source.stamp?).copied());
        if let Some(file_digests) = by_stamps.collect::<Option<Vec<_>>>() {
            let digest = self.likely_digest(job, &file_digests, named);
            if let Some(result) = self.last.results.get(digest) {
                return Ok(Found {
                    file_digests,
                    digest,
                    result,
                    is_fresh: self.last.uncounted.contains(&digest),
                });
            }
        }
        let files = job.read()?;
        let digest = self.likely_digest(job, &files.digests, named);
        if let Some(result) = self.last.results.get(digest) {
            return Ok(Found {
                file_digests: files.digests,
                digest,
                result,
                is_fresh: self.last.uncounted.contains(&digest),
            });
        }
        let Fetched { mut result, blobs, is_fresh } = match from_cache(self.cache, digest) {
            Some(fetched) => fetched,
            None => job.import(&files, named, self.cache)?,
        };
        let digest = named.digest_with(job.digest(&files.digests));
        if self.has_room_for(&result) {
            result.blobs = blobs.into();
        }
        Ok(Found { file_digests: files.digests, digest, result: Arc::new(result), is_fresh })
    }

    /// That of the job's result, if a mesh names the same files as when it was last imported.
    fn likely_digest(&self, job: &Job, file_digests: &[Digest], named: &mut NamedFiles) -> Digest {
        let own = job.digest(file_digests);
        let cached = || Some(Arc::new(self.cache?.get::<Names>(own)?.value));
        if job.source().format.holds(Content::Mesh)
            && let Some(names) = self.last.names.get(own).or_else(cached)
        {
            *named = NamedFiles::hash(&names, job.side_files(), &self.last.files);
        }
        named.digest_with(own)
    }

    fn has_room_for(&self, result: &ImportResult) -> bool {
        if result.has_pictures() {
            self.held_pictures.fetch_add(result.blob_bytes(), Ordering::Relaxed) < ROOM_FOR_PICTURES
        } else {
            self.held_others.fetch_add(result.blob_bytes(), Ordering::Relaxed) < ROOM_FOR_OTHERS
        }
    }
}

/// What becomes of one job.
pub type JobResult = Result<Arc<Import>, Box<FailedImport>>;

/// `progress` hears how many jobs are done, and of how many.
pub fn import_all(
    inputs: Vec<Input>,
    state: &mut ImportState,
    cache: Option<&Cache>,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Vec<JobResult> {
    let listings = Arc::default();
    let mut jobs = Vec::new();
    for group in sequence::group(inputs) {
        let settings = Arc::clone(&group.inputs[0].settings);
        let sources = group.inputs.into_iter().map(|input| input.source).collect();
        jobs.push(Job { name: group.name, sources, settings, listings: Arc::clone(&listings) });
    }
    let files = std::mem::replace(&mut state.files, FileDigests::with_capacity(jobs.len()));
    let last = ImportState {
        files,
        results: state.results.take(),
        names: state.names.take(),
        sightings: std::mem::take(&mut state.sightings),
        uncounted: std::mem::take(&mut state.uncounted),
    };
    let importer = Importer::new(&last, cache);
    let done = AtomicUsize::new(0);
    let run = |job: &Job| {
        let mut named = NamedFiles::default();
        let found = importer.run(job, &mut named);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
        (found, named)
    };
    let all_found = largest_first(&jobs, Job::size, run);
    release_meshers();
    let finish = |(job, (found, named)): (Job, (_, NamedFiles))| {
        state.sightings.extend_from_slice(&named.sightings);
        match found {
            Ok(found) => Ok(remember(job, found, named, state)),
            Err(error) => Err(Box::new(FailedImport { job, error })),
        }
    };
    jobs.into_iter().zip(all_found).map(finish).collect()
}

/// The sources that were saved, by their paths under the source folder.
pub type Saved<'a> = HashMap<&'a str, &'a Source>;

/// Imports again each of `results` that has a file in `saved`, and takes those files out of it. It gives each
/// old import with its new one. None if one fails, or may name other files.
pub fn import_saved(
    results: &mut [JobResult],
    saved: &mut Saved,
    state: &mut ImportState,
    cache: Option<&Cache>,
) -> Option<Vec<[Arc<Import>; 2]>> {
    let mut stale = Vec::new();
    for import in results.iter_mut().flatten() {
        let old = &import.job;
        if old.sources.iter().any(|source| saved.contains_key(&*source.relative)) {
            if old.source().format.holds(Content::Mesh) {
                return None;
            }
            let latest = |source: &Source| saved.remove(&*source.relative).unwrap_or(source).clone();
            let job = Job { sources: old.sources.iter().map(latest).collect(), ..old.clone() };
            stale.push((import, job));
        }
    }
    let importer = Importer::new(state, cache);
    let run = |(_, job): &(_, Job)| importer.run(job, &mut NamedFiles::default()).ok();
    let all_found: Vec<Found> = stale.par_iter().map(run).collect::<Option<_>>()?;
    let mut replaced = Vec::new();
    for ((import, job), found) in stale.into_iter().zip(all_found) {
        if found.is_fresh {
            state.uncounted.insert(found.digest);
        }
        let new = remember(job, found, NamedFiles::default(), state);
        replaced.push([std::mem::replace(import, Arc::clone(&new)), new]);
    }
    // Files that are alike share a result.
    let mut unused: HashSet<Digest> = replaced.iter().map(|[old, _]| old.digest).collect();
    for import in results.iter().flatten() {
        unused.remove(&import.digest);
    }
    for digest in unused {
        state.results.remove(digest);
    }
    Some(replaced)
}

fn remember(job: Job, found: Found, named: NamedFiles, state: &mut ImportState) -> Arc<Import> {
    if let Some(names) = named.names() {
        state.names.insert(job.digest(&found.file_digests), &Arc::new(names));
    }
    state.files.extend(named.digests);
    for (source, digest) in job.sources.iter().zip(found.file_digests) {
        if let Some(stamp) = source.stamp {
            state.files.insert(stamp, digest);
        }
    }
    state.results.insert(found.digest, &found.result);
    Arc::new(Import { job, result: found.result, digest: found.digest, is_fresh: found.is_fresh.into() })
}
