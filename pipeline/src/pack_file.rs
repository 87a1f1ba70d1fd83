//! A pack's file, which is written entry by entry and is never whole in memory.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use voxcade_files::{FileError, Staged};
use voxcade_pack::{Blob, Entry, Error, Outline};

use crate::block_writer::{BlockWriter, EagerFile, reserve};
use crate::job::EntryInfo;
use crate::old_packs::{OldEntry, Span, StampedFile, WrittenPack};

/// For comparing with a file.
const BUFFER: usize = 1 << 16;

/// Where the stored bytes of an entry come from.
pub enum Payload {
    Memory(Blob),
    OldPack(OldEntry),
}

impl Payload {
    fn span_at(&self, offset: u64) -> Span {
        match self {
            Self::Memory(blob) => {
                Span { offset, stored_size: blob.stored().len(), checksum: blob.checksum() }
            }
            Self::OldPack(entry) => Span { offset, ..entry.span },
        }
    }

    /// Whether `next` lies this far after it in the same old pack.
    fn is_followed_by(&self, next: &Self, distance: u64) -> bool {
        let (Self::OldPack(first), Self::OldPack(next)) = (self, next) else { return false };
        Arc::ptr_eq(&first.pack, &next.pack) && first.span.offset + distance == next.span.offset
    }
}

/// The bytes of a pack.
pub struct PackFile {
    outline: Outline,
    payloads: Vec<Payload>,
    is_compressed: bool,
}

/// What is left of a [`PackFile`] once its bytes are on the disk.
pub(crate) struct PackLayout {
    outline: Outline,
    spans: Vec<Span>,
    is_compressed: bool,
}

impl PackFile {
    /// Takes one payload for each entry.
    pub(crate) fn new(
        entries: Vec<EntryInfo>,
        payloads: Vec<Payload>,
        is_compressed: bool,
    ) -> Result<Self, Error> {
        let entry = |(info, payload): (EntryInfo, &Payload)| {
            Entry::new(info.kind, info.name, info.size, payload.span_at(0).stored_size, info.checksum)
        };
        let entries: Vec<Entry> = entries.into_iter().zip(&payloads).map(entry).collect();
        Ok(Self { outline: Outline::new(&entries)?, payloads, is_compressed })
    }

    /// Its length.
    pub fn size(&self) -> u64 {
        self.outline.size()
    }

    /// A hash that is equal for two packs only if their bytes are.
    pub fn content_hash(&self) -> [u8; 32] {
        self.outline.content_hash()
    }

    /// The whole file. This can fail only in a build that copies from an earlier one's packs.
    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size() as usize);
        self.stream(&mut bytes)?;
        Ok(bytes)
    }

    /// Writes it beside `path`. An equal file there is left alone, which spares whatever watches it.
    pub(crate) fn stage(&self, path: &Path, sync: bool) -> Result<Option<Staged>, FileError> {
        if self.is_at(path) {
            return Ok(None);
        }
        let fill = |file: &mut File| {
            reserve(file, self.size());
            if sync {
                self.stream(&mut EagerFile::new(file))?;
            } else {
                self.stream(file)?;
            }
            // This is finer than the system's own dates, so a write in the very same tick changes it.
            file.set_modified(SystemTime::now()).ok();
            Ok(())
        };
        voxcade_files::stage(path, sync, fill).map(Some)
    }

    /// Lets go of its bytes, and so of the old packs.
    pub(crate) fn into_layout(self) -> PackLayout {
        let span = |&(offset, index): &(u64, usize)| self.payloads[index].span_at(offset);
        let spans = self.outline.places().iter().map(span).collect();
        PackLayout { outline: self.outline, spans, is_compressed: self.is_compressed }
    }

    /// A pack that differs does so in its header, so little of it is read.
    fn is_at(&self, path: &Path) -> bool {
        let compare = |file| self.stream(&mut Comparison(BufReader::with_capacity(BUFFER, file)));
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == self.size())
            && File::open(path).and_then(compare).is_ok()
    }

    fn stream(&self, to: &mut impl Write) -> io::Result<()> {
        let mut to = BlockWriter::new(to, self.size());
        to.write(self.outline.head())?;
        let mut written = self.outline.head().len() as u64;
        // Entries that lay side by side in an old pack, and do again, are copied as one.
        let are_joined = |&(offset, index): &(u64, usize), &(next_offset, next): &(u64, usize)| {
            self.payloads[index].is_followed_by(&self.payloads[next], next_offset - offset)
        };
        for run in self.outline.places().chunk_by(are_joined) {
            let (start, first) = run[0];
            let (last_start, last) = run[run.len() - 1];
            let end = last_start + self.payloads[last].span_at(0).stored_size as u64;
            to.write(&[0; 16][..(start - written) as usize])?;
            match &self.payloads[first] {
                Payload::Memory(blob) => to.write(blob.stored())?,
                Payload::OldPack(OldEntry { pack, span }) => {
                    pack.read_at(span.offset, |file| to.copy(file, end - start))?
                }
            }
            written = end;
        }
        to.finish()
    }
}

impl PackLayout {
    /// The record of the file at `path`, unless another build has replaced it already.
    pub(crate) fn found_at(self, path: &Path) -> Option<WrittenPack> {
        let (stamped, file) = StampedFile::open(path)?;
        Comparison(BufReader::with_capacity(BUFFER, file)).write_all(self.outline.head()).ok()?;
        let content_hash = self.outline.content_hash();
        Some(WrittenPack {
            file: stamped,
            is_compressed: self.is_compressed,
            content_hash,
            spans: self.spans,
        })
    }
}

/// Fails when what is written to it is not what it reads next.
struct Comparison<R>(R);

impl<R: Read> Write for Comparison<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let found = &mut [0; 4096][..bytes.len().min(4096)];
        self.0.read_exact(found)?;
        if bytes.starts_with(found) { Ok(found.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
