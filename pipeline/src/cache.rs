//! The content-addressed cache of imported files.
//!
//! An entry's name is a hash of the source's bytes, its settings and the code that bakes, and of
//! nothing else: no path and no date. Entries are written by rename and check themselves, so any number
//! of builds can share a cache, and it can be copied anywhere. A [`Ledger`](crate::Ledger) is kept here too,
//! under a hash of its build's paths.

use std::fs;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use voxcade_pack::{Blob, Kind};

use crate::Diagnostic;
use crate::imported::{Imported, Item};

const EXTENSION: &str = "bake";
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n# voxbake's cache. It is safe to delete.\n";
/// An entry's date says when it was last used, to within this.
const TOUCH_AFTER: Duration = Duration::from_secs(3600);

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

impl Cache {
    /// The cache in `dir`, which is made when something is first stored. A frozen one is only read.
    pub fn new(dir: &Path, frozen: bool) -> Self {
        Self { entries: dir.join("imports"), frozen, tagged: OnceLock::new(), failure: OnceLock::new() }
    }

    pub(crate) fn key(bytes: &[u8], settings: &Value) -> blake3::Hash {
        let context = json!([env!("CARGO_PKG_VERSION"), env!("VOXBAKE_FINGERPRINT"), settings]);
        let mut hasher = blake3::Hasher::new_keyed(blake3::hash(context.to_string().as_bytes()).as_bytes());
        if bytes.len() < 1 << 20 { hasher.update(bytes) } else { hasher.update_rayon(bytes) }.finalize()
    }

    fn path(&self, key: blake3::Hash) -> PathBuf {
        let digits = key.to_hex();
        self.entries.join(&digits[..2]).join(&digits[2..]).with_extension(EXTENSION)
    }

    /// The entry, unless it is missing or damaged.
    pub(crate) fn get(&self, key: blake3::Hash) -> Option<Imported> {
        let path = self.path(key);
        let mut file = fs::File::open(&path).ok()?;
        let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len().try_into().ok()?).ok()?;
        (&mut file).take(metadata.len()).read_to_end(&mut bytes).ok()?;
        let imported = decode(key, &bytes)?;
        if !self.frozen && age(&metadata) > TOUCH_AFTER {
            // A read-only cache still serves; it is only pruned less wisely.
            fs::File::options()
                .append(true)
                .open(&path)
                .and_then(|file| file.set_modified(SystemTime::now()))
                .ok();
        }
        Some(imported)
    }

    pub(crate) fn put(&self, key: blake3::Hash, imported: &Imported) {
        if self.frozen {
            return;
        }
        self.tagged.get_or_init(|| {
            drop(voxcade_files::write_unsynced(&self.entries.join("CACHEDIR.TAG"), TAG.as_bytes()))
        });
        let items: Vec<_> = imported
            .items
            .iter()
            .map(|item| json!([item.kind as u16, item.name, item.body.size()]))
            .collect();
        let header = format!("{}\n", json!([items, imported.warnings, imported.triangles, imported.labels]));
        let check = check(key, header.as_bytes(), &imported.items);
        let pieces = [check.as_bytes(), header.as_bytes()].into_iter();
        let mut pieces = pieces.chain(imported.items.iter().map(|item| item.body.blob().bytes()));
        let fill = |file: &mut fs::File| {
            let mut file = BufWriter::with_capacity(1 << 16, file);
            pieces.try_for_each(|piece| file.write_all(piece)).and_then(|()| file.flush())
        };
        if let Err(error) = voxcade_files::write_with(&self.path(key), false, fill) {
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
    /// rest fit `max_bytes`. Returns what is left and what was removed.
    pub fn prune(&self, max_bytes: u64, max_age: Duration) -> Result<[Usage; 2], Diagnostic> {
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
        let ([mut kept, mut removed], mut total) = ([Usage::default(); 2], 0);
        for (age, bytes, path) in entries {
            total += bytes;
            let keep = age <= max_age && total <= max_bytes;
            if !keep
                && let Err(cause) = fs::remove_file(&path)
                && path.exists()
            {
                return Err(Diagnostic::error(&path, format!("cannot remove it: {cause}")));
            }
            let usage = if keep { &mut kept } else { &mut removed };
            *usage = Usage { entries: usage.entries + 1, bytes: usage.bytes + bytes };
        }
        Ok([kept, removed])
    }
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

/// What an entry starts with. Blobs carry checksums, so their bytes are hashed only once.
fn check(key: blake3::Hash, header: &[u8], items: &[Item]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new_keyed(key.as_bytes());
    hasher.update(header);
    for item in items {
        hasher.update(item.body.blob().content_name().as_bytes());
    }
    hasher.finalize()
}

fn decode(key: blake3::Hash, bytes: &[u8]) -> Option<Imported> {
    let (stated, mut body) = bytes.split_first_chunk()?;
    let header = body.split_off(..=body.iter().position(|&byte| byte == b'\n')?)?;
    let (items, warnings, triangles, labels): (Vec<_>, _, _, _) = serde_json::from_slice(header).ok()?;
    let item = |(kind, name, length): (u16, String, usize)| {
        Some(Item::new(Kind::from_number(kind)?, name, Blob::new(body.split_off(..length)?.to_vec())))
    };
    let items: Vec<Item> = items.into_iter().map(item).collect::<Option<_>>()?;
    (body.is_empty() && check(key, header, &items) == *stated).then_some(Imported {
        items,
        warnings,
        triangles,
        labels,
    })
}
