//! A pack's file, which is written entry by entry and is never whole in memory.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use voxcade_pack::{Error, Outline};

use crate::Diagnostic;
use crate::body::{Body, Span};
use crate::imported::Item;

/// Small enough to stay in the processor's cache.
const BUFFER: usize = 1 << 18;

/// The bytes of a pack.
pub struct PackFile {
    outline: Outline,
    bodies: Vec<Body>,
}

impl PackFile {
    pub(crate) fn new(entries: Vec<Item>) -> Result<Self, Error> {
        let (entries, bodies): (Vec<_>, _) =
            entries.into_iter().map(|Item { kind, name, body }| (body.entry(kind, name), body)).unzip();
        Ok(Self { outline: Outline::new(&entries)?, bodies })
    }

    /// Its length.
    pub fn size(&self) -> u64 {
        self.outline.size()
    }

    /// A hash that is equal for two packs only if their bytes are.
    pub fn content_hash(&self) -> [u8; 32] {
        self.outline.content_hash()
    }

    /// The whole file. This can fail only in a build that has a [`Ledger`](crate::Ledger).
    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.size() as usize);
        self.stream(&mut bytes).map(|()| bytes)
    }

    /// Replaces the file at `path`, unless it is equal: that spares whatever watches it.
    pub fn write(&self, path: &Path, sync: bool) -> Result<(), Diagnostic> {
        let fill = |file: &mut File| {
            let mut buffered = BufWriter::with_capacity(BUFFER, &*file);
            self.stream(&mut buffered).and_then(|()| buffered.flush())?;
            // This is finer than the system's own dates, so a write in the very same tick changes it.
            file.set_modified(SystemTime::now()).ok();
            Ok(())
        };
        if !self.is_at(path) {
            voxcade_files::write_with(path, sync, fill)?;
        }
        Ok(())
    }

    /// A pack that differs does so in its header, so little of it is read.
    fn is_at(&self, path: &Path) -> bool {
        let compare = |file| self.stream(&mut Comparison(BufReader::with_capacity(BUFFER, file)));
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == self.size())
            && File::open(path).and_then(compare).is_ok()
    }

    /// Whether `file` has this pack's header and index.
    pub(crate) fn begins(&self, file: &File) -> bool {
        Comparison(file).write_all(self.outline.head()).is_ok()
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.outline.places().iter().map(|&(offset, index)| self.bodies[index].span_at(offset))
    }

    fn stream(&self, to: &mut impl Write) -> io::Result<()> {
        to.write_all(self.outline.head())?;
        let mut written = self.outline.head().len() as u64;
        // Entries that lay side by side in an old pack, and do again, are copied as one.
        let are_joined = |&(at, first): &(u64, usize), &(next_at, next): &(u64, usize)| {
            matches!((&self.bodies[first], &self.bodies[next]), (Body::Left(pack, a), Body::Left(other, b))
                if Arc::ptr_eq(pack, other) && a.offset + (next_at - at) == b.offset)
        };
        for run in self.outline.places().chunk_by(are_joined) {
            let ((start, first), (last_start, last)) = (run[0], run[run.len() - 1]);
            to.write_all(&[0; 16][..(start - written) as usize])?;
            written = last_start + self.bodies[last].span_at(0).stored_size as u64;
            match &self.bodies[first] {
                Body::Blob(blob) => to.write_all(blob.stored())?,
                Body::Left(pack, span) => pack.copy(span.offset..span.offset + written - start, to)?,
            }
        }
        Ok(())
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
