//! Reading a pack that has been baked again, at the cost of what has changed in it.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::layout::{ALIGNMENT, Key, Record};
use crate::storage::{Piece, Storage};
use crate::{Error, Pack};

/// An entry that two packs have under the same name, with the same checksum.
struct Twin<'a> {
    index: usize,
    record: &'a Record,
    earlier_index: usize,
    earlier: &'a Record,
}

impl Pack {
    /// Reads a file into memory, but for the entries that `earlier` has checked in memory already.
    ///
    /// The two packs share those, and [`verify`](Self::verify) does not check them again. So a pack that has
    /// been baked again after an edit costs little more than its index and the edit.
    pub fn read_after(path: impl AsRef<Path>, earlier: &Self) -> Result<Self, Error> {
        let file = Self::open(path)?;
        let length = usize::try_from(file.size()).map_err(|_| out_of_memory())?;
        let mut pieces = Vec::new();
        let mut covered = 0;
        for piece in shared_pieces(&file, earlier)? {
            pieces.extend(read_piece(&file, covered..piece.offset)?);
            covered = piece.end();
            pieces.push(piece);
        }
        pieces.extend(read_piece(&file, covered..length)?);
        let pack = Self::new(Storage::Memory(pieces), file.size())?;
        pack.take_over_checks(earlier)?;
        Ok(pack)
    }

    /// Only an entry that lies at the very same address in both counts, whatever the records claim.
    fn take_over_checks(&self, earlier: &Self) -> Result<(), Error> {
        let address = |pack: &Self, record: &Record| {
            pack.storage.borrow(record.offset as usize, record.stored_size as usize).map(<[u8]>::as_ptr)
        };
        let mut twins = twins(self, earlier)?;
        twins.retain(|twin| {
            let own = address(self, twin.record);
            own.is_some() && own == address(earlier, twin.earlier)
        });
        let lost = lost_keys(earlier, &twins);
        for twin in twins {
            let known = earlier.slot(twin.earlier_index);
            let slot = self.slot(twin.index);
            if let Some(checked) = known.checked.get() {
                slot.checked.get_or_init(|| checked.clone());
            }
            if let Some(needs) = known.verified.get()
                && needs.iter().all(|key| lost.binary_search(key).is_err())
            {
                slot.verified.get_or_init(|| Arc::clone(needs));
            }
        }
        Ok(())
    }
}

fn out_of_memory() -> io::Error {
    io::ErrorKind::OutOfMemory.into()
}

/// The entries that `earlier` has checked, and that `pack` has too. Damage to `earlier` only leaves none.
fn twins<'a>(pack: &'a Pack, earlier: &'a Pack) -> Result<Vec<Twin<'a>>, Error> {
    let contents = |record: &Record| (record.checksum, record.size, record.stored_size, record.compression);
    let mut candidates = earlier.records().unwrap_or_default().iter().enumerate().peekable();
    let mut twins = Vec::new();
    for (index, record) in pack.records()?.iter().enumerate() {
        while candidates.next_if(|(_, other)| other.key() < record.key()).is_some() {}
        if let Some((earlier_index, other)) = candidates.next_if(|(_, other)| other.key() == record.key())
            && contents(other) == contents(record)
            && earlier.slot(earlier_index).checked.get().is_some()
        {
            twins.push(Twin { index, record, earlier_index, earlier: other });
        }
    }
    Ok(twins)
}

/// The entries of `earlier` that are not among `twins`, sorted.
fn lost_keys(earlier: &Pack, twins: &[Twin]) -> Vec<Key> {
    let mut kept = twins.iter().map(|twin| twin.earlier_index).peekable();
    let mut lost = Vec::new();
    for (index, record) in earlier.records().unwrap_or_default().iter().enumerate() {
        if kept.next_if_eq(&index).is_none() {
            lost.push(record.key());
        }
    }
    lost.sort_unstable();
    lost
}

/// The stretches of `file` that `earlier` has in memory, in order. None overlaps another.
fn shared_pieces(file: &Pack, earlier: &Pack) -> Result<Vec<Piece>, Error> {
    let mut twins = twins(file, earlier)?;
    twins.sort_by_key(|twin| twin.record.offset);
    let mut pieces: Vec<Piece> = Vec::new();
    for twin in twins {
        let offset = twin.record.offset as usize;
        let length = twin.record.stored_size as usize;
        let Some(source) = earlier.storage.piece_at(twin.earlier.offset as usize) else { continue };
        let start = source.range.start + (twin.earlier.offset as usize - source.offset);
        if length == 0 || start + length > source.range.end {
            continue;
        }
        match pieces.last_mut() {
            Some(last) if offset < last.end() => {}
            // Entries that lay side by side, and do again, are one piece with their padding.
            Some(last)
                if Arc::ptr_eq(&last.buffer, &source.buffer)
                    && offset - last.end() < ALIGNMENT
                    && start.checked_sub(last.range.start) == Some(offset - last.offset) =>
            {
                last.range.end = start + length;
            }
            _ => {
                let buffer = Arc::clone(&source.buffer);
                pieces.push(Piece { offset, buffer, range: start..start + length });
            }
        }
    }
    Ok(pieces)
}

/// None if the range is empty.
fn read_piece(file: &Pack, range: Range<usize>) -> Result<Option<Piece>, Error> {
    if range.is_empty() {
        return Ok(None);
    }
    // The buffer starts where an entry could, so that those in it can be read in place.
    let lead = range.start % ALIGNMENT;
    let length = lead + range.len();
    let mut bytes = bytemuck::try_zeroed_vec(length).map_err(|()| out_of_memory())?;
    file.storage.read(range.start, &mut bytes[lead..])?;
    Ok(Some(Piece { offset: range.start, buffer: Arc::new(Cow::Owned(bytes)), range: lead..length }))
}
