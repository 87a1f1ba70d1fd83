//! The packs that the last build wrote, as a store of entries that need not be made again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};
use voxcade_pack::Blob;

use crate::stamp::FileStamp;

/// Where an entry lies in a pack.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span {
    pub offset: u64,
    pub stored_size: usize,
    pub checksum: [u8; 16],
}

/// A file as it was when a build had written it.
#[derive(Clone, Serialize, Deserialize)]
pub struct StampedFile {
    path: PathBuf,
    stamp: FileStamp,
}

/// What a build remembers of a pack that it wrote.
#[derive(Serialize, Deserialize)]
pub struct WrittenPack {
    pub file: StampedFile,
    pub is_compressed: bool,
    pub content_hash: [u8; 32],
    pub spans: Vec<Span>,
}

impl WrittenPack {
    /// Whether the file at `path` is known to be the pack with this hash.
    pub fn vouches_for(&self, path: &Path, content_hash: [u8; 32]) -> bool {
        self.content_hash == content_hash && self.file.path == path && self.file.reopen().is_some()
    }
}

impl StampedFile {
    pub fn open(path: &Path) -> Option<(Self, File)> {
        // Opening a pipe would wait for a writer.
        if !path.is_file() {
            return None;
        }
        let file = File::open(path).ok()?;
        let stamp = FileStamp::of(path, &file.metadata().ok()?)?;
        Some((Self { path: path.to_owned(), stamp }, file))
    }

    /// The file, if it still has its stamp.
    pub fn reopen(&self) -> Option<File> {
        let (found, file) = Self::open(&self.path)?;
        (found.stamp == self.stamp).then_some(file)
    }
}

/// An open pack. It stays readable if another build replaces it.
pub struct OldPack {
    file: File,
    modified: SystemTime,
}

impl OldPack {
    fn open(written: &WrittenPack) -> Option<Self> {
        let file = written.file.reopen()?;
        Some(Self { modified: file.metadata().ok()?.modified().ok()?, file })
    }

    /// Gives `read` the file from an offset on, and fails if the file has been written into since it was opened.
    pub fn read_at(&self, offset: u64, read: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        let result = read(&self.file);
        if self.file.metadata()?.modified()? == self.modified {
            result
        } else {
            Err(io::Error::other("another program wrote into the last build's pack meanwhile; build again"))
        }
    }
}

/// An entry in an old pack.
#[derive(Clone)]
pub struct OldEntry {
    pub pack: Arc<OldPack>,
    pub span: Span,
}

impl OldEntry {
    /// Its bytes, unless they are compressed or damaged.
    pub fn read(&self) -> Option<Blob> {
        let Span { offset, stored_size, checksum } = self.span;
        let mut bytes = Vec::with_capacity(stored_size);
        self.pack
            .read_at(offset, |file| file.take(stored_size as u64).read_to_end(&mut bytes).map(drop))
            .ok()?;
        Some(Blob::new(bytes)).filter(|blob| blob.checksum() == checksum)
    }
}

/// The entries of the last build's packs that are as it left them.
#[derive(Default)]
pub struct OldPacks {
    /// By checksum, and by whether their pack is compressed: an entry is copied as it is stored.
    entries: HashMap<([u8; 16], bool), OldEntry>,
}

impl OldPacks {
    pub fn open(packs: &[WrittenPack]) -> Self {
        let mut entries = HashMap::with_capacity(packs.iter().map(|pack| pack.spans.len()).sum());
        // The first pack wins, so that its entries stay in long runs.
        for written in packs.iter().rev() {
            let Some(pack) = OldPack::open(written).map(Arc::new) else { continue };
            for &span in &written.spans {
                entries.insert(
                    (span.checksum, written.is_compressed),
                    OldEntry { pack: Arc::clone(&pack), span },
                );
            }
        }
        Self { entries }
    }

    pub fn find(&self, checksum: [u8; 16], is_compressed: bool) -> Option<OldEntry> {
        self.entries.get(&(checksum, is_compressed)).cloned()
    }
}
