//! The packs that the last build wrote, as a store of entries that need not be made again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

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
    pub spans: Vec<Span>,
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

    /// From one file to another, the system copies without our reading.
    pub fn copy(&self, range: Range<u64>, to: &mut impl Write) -> io::Result<()> {
        let length = range.end - range.start;
        (&self.file).seek(SeekFrom::Start(range.start))?;
        let copied = io::copy(&mut (&self.file).take(length), to)?;
        if copied == length && self.file.metadata()?.modified()? == self.modified {
            Ok(())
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

    pub fn find(&self, checksum: [u8; 16], is_compressed: bool) -> Option<&OldEntry> {
        self.entries.get(&(checksum, is_compressed))
    }
}
