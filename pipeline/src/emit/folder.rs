//! What is in the folder, and which of it is ours.
//!
//! The index lists what the last finished build wrote. A journal lists what builds since then were about to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use super::paths;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::emit_folder::{INDEX_FILE, STAGING_FOLDER, has_index};
use crate::emitted::{EmittedAsset, EmittedFile, Index};
use crate::stamp::{FileDigests, FileStamp};

const JOURNAL_FILE: &str = "journal.json";

pub struct Folder {
    pub path: PathBuf,
    /// The source folder's path within this one, if it lies there.
    sources: Option<PathBuf>,
    indexed: Vec<EmittedAsset>,
    indexed_paths: HashSet<String>,
    pub journal: Vec<EmittedFile>,
    /// The files of both, by their paths in lower case.
    written: HashMap<String, HashSet<(String, String)>>,
    last_digests: FileDigests,
    digests: Mutex<FileDigests>,
    staged_count: AtomicUsize,
    /// Keeps a second build waiting, on the systems that can lock a folder.
    _lock: Option<File>,
}

/// A file that is whole, but not in its place yet.
pub struct Staged {
    pub file: EmittedFile,
    pub temporary: PathBuf,
}

pub fn cannot(action: &str, path: &Path, cause: io::Error) -> Diagnostic {
    Diagnostic::error(path, format!("cannot {action}: {cause}"))
}

fn in_the_way(path: &Path) -> Diagnostic {
    Diagnostic::error(path, "this is in the way of an emitted file, and voxbake has no record of writing it")
        .with_help("move or delete it, or give `--emit` another folder".to_owned())
}

/// A damaged record lists nothing.
fn read_record<T: serde::de::DeserializeOwned + Default>(path: &Path) -> T {
    let bytes = voxcade_files::read(path).unwrap_or_default();
    serde_json::from_str(&voxcade_files::decode_text(&bytes)).unwrap_or_default()
}

impl Folder {
    /// Makes it if need be. `last_digests` spare reading the files that have not changed.
    pub fn open(path: &Path, sources: &Path, last_digests: FileDigests) -> Result<Self, Diagnostic> {
        let real = fs::create_dir_all(path).and_then(|()| path.canonicalize());
        let real = real.map_err(|cause| cannot("make this folder", path, cause))?;
        let lock = File::open(path).ok().filter(|folder| folder.lock().is_ok());
        let index_path = path.join(INDEX_FILE);
        let is_empty_file = |found: fs::Metadata| found.is_file() && found.len() == 0;
        let index: Index = if index_path.is_file() && has_index(path) {
            read_record(&index_path)
        } else if index_path.symlink_metadata().map_or(true, is_empty_file) {
            Index::default()
        } else {
            return Err(in_the_way(&index_path));
        };
        let is_safe = |file: &EmittedFile| paths::is_within_folder(&file.path);
        let mut indexed = index.assets;
        indexed.retain(|asset| asset.files.iter().all(is_safe));
        let mut journal: Vec<EmittedFile> = read_record(&path.join(STAGING_FOLDER).join(JOURNAL_FILE));
        journal.retain(is_safe);
        let mut written = HashMap::<_, HashSet<_>>::default();
        for file in indexed.iter().flat_map(|asset| &asset.files).chain(&journal) {
            written
                .entry(file.path.to_lowercase())
                .or_default()
                .insert((file.path.clone(), file.hash.clone()));
        }
        Ok(Self {
            path: path.to_owned(),
            sources: sources
                .canonicalize()
                .ok()
                .and_then(|sources| Some(sources.strip_prefix(real).ok()?.into())),
            indexed_paths: paths::all_of(&indexed).into_iter().map(str::to_owned).collect(),
            indexed,
            journal,
            written,
            last_digests,
            digests: Mutex::default(),
            staged_count: AtomicUsize::new(0),
            _lock: lock,
        })
    }

    /// The assets of the old index.
    pub fn indexed(&self) -> &[EmittedAsset] {
        &self.indexed
    }

    /// Every path that a build may have written.
    pub fn written_paths(&self) -> impl Iterator<Item = &str> {
        self.written.values().flatten().map(|(path, _)| &**path)
    }

    /// The path and hash of all that was written to `path`, in any case.
    fn written_like(&self, path: &str) -> impl Iterator<Item = &(String, String)> {
        self.written.get(&path.to_lowercase()).into_iter().flatten()
    }

    /// None unless it is a plain file that can be read.
    fn hash_of(&self, path: &str) -> Option<String> {
        let path = self.path.join(path);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let stamp = FileStamp::settled(&path);
        let digest = match stamp.and_then(|stamp| self.last_digests.get(&stamp)) {
            Some(&digest) => digest,
            None => Digest::of_bytes(&voxcade_files::read(&path).ok()?),
        };
        if let Some(stamp) = stamp {
            self.digests.lock().unwrap_or_else(PoisonError::into_inner).insert(stamp, digest);
        }
        Some(digest.to_hex())
    }

    /// Whether `file` is there and can stay. Where case is ignored, one that was written under another
    /// spelling only seems to be, and is about to be removed.
    pub fn holds(&self, file: &EmittedFile) -> bool {
        !self.is_among_sources(&file.path)
            && self.written_like(&file.path).all(|(path, _)| *path == file.path)
            && self.hash_of(&file.path).is_some_and(|hash| hash == file.hash)
    }

    /// Whether the file at `path` has bytes that a build put there.
    pub fn is_as_written(&self, path: &str) -> bool {
        let mut written = self.written_like(path).peekable();
        written.peek().is_some()
            && self.hash_of(path).is_some_and(|found| written.any(|(_, hash)| *hash == found))
    }

    fn is_among_sources(&self, path: &str) -> bool {
        self.sources.as_ref().is_some_and(|sources| Path::new(path).starts_with(sources))
    }

    /// Refuses to replace what is not ours.
    pub fn check_place(&self, path: &str) -> Result<(), Diagnostic> {
        let place = self.path.join(path);
        if self.is_among_sources(path) {
            let help = "give `--emit` a folder of its own".to_owned();
            return Err(
                Diagnostic::error(&place, "this emitted file would lie among the sources").with_help(help)
            );
        }
        for folder in paths::folders_of(path) {
            let above = self.path.join(folder);
            if above.symlink_metadata().is_ok() && !above.is_dir() && !self.is_as_written(folder) {
                return Err(in_the_way(&above));
            }
        }
        match place.symlink_metadata() {
            Err(_) => Ok(()),
            Ok(found) if found.is_file() && self.indexed_paths.contains(path) || self.is_as_written(path) => {
                Ok(())
            }
            Ok(_) => Err(in_the_way(&place)),
        }
    }

    pub fn staging(&self) -> PathBuf {
        self.path.join(STAGING_FOLDER)
    }

    pub fn journal_path(&self) -> PathBuf {
        self.staging().join(JOURNAL_FILE)
    }

    pub fn stage(&self, file: &EmittedFile, bytes: &[u8]) -> Result<Staged, Diagnostic> {
        let temporary = self.write_aside(bytes, false);
        let temporary = temporary.map_err(|cause| cannot("write it", &self.path.join(&file.path), cause))?;
        Ok(Staged { file: file.clone(), temporary })
    }

    /// Writes a file where no engine looks, and gives its path.
    pub fn write_aside(&self, bytes: &[u8], sync: bool) -> io::Result<PathBuf> {
        fs::create_dir_all(self.staging())?;
        let path = self.staging().join(format!("{}.tmp", self.staged_count.fetch_add(1, Ordering::Relaxed)));
        let mut file = File::create(&path)?;
        file.write_all(bytes)?;
        if sync {
            file.sync_all()?;
        }
        Ok(path)
    }

    /// Those of the files that this build has looked at.
    pub fn take_digests(&self) -> FileDigests {
        std::mem::take(&mut self.digests.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A journal outlives the build only if that stopped halfway, and the next build needs it.
impl Drop for Folder {
    fn drop(&mut self) {
        if !self.journal_path().exists() {
            fs::remove_dir_all(self.staging()).ok();
        }
    }
}
