//! The content-addressed cache: typed values, each with its bulk data.
//!
//! An entry's name is a hash of its type, its inputs and the code that bakes. The inputs of an import are
//! the source's bytes and its settings, and nothing else: no path and no date. Entries are written by
//! rename and check themselves, so any number of builds can share a cache, and it can be copied anywhere.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use voxcade_pack::Blob;

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;

const EXTENSION: &str = "bake";
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n# voxbake's cache. It is safe to delete.\n";
/// An entry's date says when it was last used, to within this.
const TOUCH_AFTER: Duration = Duration::from_secs(3600);

/// A type that the cache can hold.
pub trait Cached: Serialize + DeserializeOwned {
    /// Keeps its entries apart from those of other types that have the same inputs.
    const TYPE: &str;
}

/// What the cache holds for some inputs.
pub struct CacheEntry<T> {
    pub value: T,
    pub blobs: Vec<Blob>,
}

/// A cache folder.
pub struct Cache {
    /// The folder of our own within the one that the user names, which may hold other things.
    entries: PathBuf,
    frozen: bool,
    tagged: OnceLock<()>,
    failure: OnceLock<Diagnostic>,
}

/// How much a cache holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// How many entries.
    pub entries: usize,
    /// Their total size.
    pub bytes: u64,
}

/// What [`Cache::prune`] did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pruned {
    /// What is left.
    pub kept: Usage,
    /// What is gone.
    pub removed: Usage,
}

impl Usage {
    fn add(&mut self, bytes: u64) {
        self.entries += 1;
        self.bytes += bytes;
    }
}

impl Cache {
    /// The cache in `dir`, which is made when something is first stored. A frozen one is only read.
    pub fn new(dir: &Path, frozen: bool) -> Self {
        Self { entries: dir.join("imports"), frozen, tagged: OnceLock::new(), failure: OnceLock::new() }
    }

    /// The only folder that it writes to.
    pub fn folder(&self) -> &Path {
        &self.entries
    }

    fn path(&self, name: Digest) -> PathBuf {
        let digits = name.to_hex();
        self.entries.join(&digits[..2]).join(&digits[2..]).with_extension(EXTENSION)
    }

    /// The entry, unless it is missing or damaged.
    pub(crate) fn get<T: Cached>(&self, inputs: Digest) -> Option<CacheEntry<T>> {
        let name = entry_name::<T>(inputs);
        let path = self.path(name);
        let file = fs::File::open(&path).ok()?;
        let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len().try_into().ok()?).ok()?;
        file.take(metadata.len()).read_to_end(&mut bytes).ok()?;
        let entry = decode(name, &bytes)?;
        if !self.frozen && age(&metadata) > TOUCH_AFTER {
            // A read-only cache still serves; it is only pruned less wisely.
            touch(&path).ok();
        }
        Some(entry)
    }

    pub(crate) fn put<T: Cached>(&self, inputs: Digest, value: &T, blobs: &[Blob]) {
        if self.frozen {
            return;
        }
        let Ok(value) = postcard::to_stdvec(value) else { return };
        self.tagged.get_or_init(|| {
            voxcade_files::write_unsynced(&self.entries.join("CACHEDIR.TAG"), TAG.as_bytes()).ok();
        });
        let name = entry_name::<T>(inputs);
        let fill = |file: &mut fs::File| encode(name, &value, blobs, BufWriter::with_capacity(1 << 16, file));
        if let Err(error) = voxcade_files::write_with(&self.path(name), false, fill) {
            let message =
                format!("cannot write to the cache, so the next build will be slower: {}", error.cause);
            self.failure.get_or_init(|| Diagnostic::warning(&self.entries, message));
        }
    }

    /// Why entries could not be stored, if any could not.
    pub(crate) fn failure(&self) -> Option<Diagnostic> {
        self.failure.get().cloned()
    }

    /// Removes the entries unused for longer than `max_age`, then the least recently used until the
    /// rest fit `max_bytes`.
    pub fn prune(&self, max_bytes: u64, max_age: Duration) -> Result<Pruned, Diagnostic> {
        let mut entries = Vec::new();
        for entry in walkdir::WalkDir::new(&self.entries).min_depth(2).max_depth(2).into_iter().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            let abandoned =
                entry.file_name().to_string_lossy().starts_with(".voxcade-") && age(&metadata) > TOUCH_AFTER;
            if abandoned || entry.path().extension().is_some_and(|extension| extension == EXTENSION) {
                entries.push((age(&metadata), metadata.len(), entry.into_path()));
            }
        }
        entries.sort();
        let mut pruned = Pruned::default();
        let mut total = 0;
        for (age, bytes, path) in entries {
            total += bytes;
            if age <= max_age && total <= max_bytes {
                pruned.kept.add(bytes);
                continue;
            }
            if let Err(cause) = fs::remove_file(&path)
                && path.exists()
            {
                return Err(Diagnostic::error(&path, format!("cannot remove it: {cause}")));
            }
            pruned.removed.add(bytes);
        }
        Ok(pruned)
    }
}

fn entry_name<T: Cached>(inputs: Digest) -> Digest {
    Digest::of(&(env!("CARGO_PKG_VERSION"), env!("VOXBAKE_FINGERPRINT"), T::TYPE, inputs))
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

fn touch(path: &Path) -> io::Result<()> {
    fs::File::options().append(true).open(path)?.set_modified(SystemTime::now())
}

/// What an entry's file starts with. The value follows, then each blob.
#[derive(Serialize, serde::Deserialize)]
struct Header {
    check: Digest,
    value_size: usize,
    blob_sizes: Vec<usize>,
}

/// Blobs carry checksums, so their bytes are hashed only once.
fn check(name: Digest, value: &[u8], blobs: &[Blob]) -> Digest {
    let checksums: Vec<_> = blobs.iter().map(Blob::checksum).collect();
    Digest::of(&(name, Digest::of_bytes(value), checksums))
}

fn encode(name: Digest, value: &[u8], blobs: &[Blob], mut file: impl Write) -> io::Result<()> {
    let header = Header {
        check: check(name, value, blobs),
        value_size: value.len(),
        blob_sizes: blobs.iter().map(|blob| blob.bytes().len()).collect(),
    };
    file.write_all(&postcard::to_stdvec(&header).map_err(io::Error::other)?)?;
    file.write_all(value)?;
    for blob in blobs {
        file.write_all(blob.bytes())?;
    }
    file.flush()
}

fn decode<T: Cached>(name: Digest, bytes: &[u8]) -> Option<CacheEntry<T>> {
    let (header, mut rest) = postcard::take_from_bytes::<Header>(bytes).ok()?;
    let value = rest.split_off(..header.value_size)?;
    let mut blobs = Vec::new();
    for size in header.blob_sizes {
        blobs.push(Blob::new(rest.split_off(..size)?.to_vec()));
    }
    if !rest.is_empty() || check(name, value, &blobs) != header.check {
        return None;
    }
    Some(CacheEntry { value: postcard::from_bytes(value).ok()?, blobs })
}
