//! Making a pack.

use crate::{Blob, Entry, Error, Kind, Outline};

/// Gathers entries. The pack's bytes do not depend on the order in which they come.
#[derive(Debug, Default)]
pub struct PackWriter {
    entries: Vec<Entry>,
    blobs: Vec<Blob>,
}

impl PackWriter {
    /// Adds an entry. Adding the very same entry again changes nothing.
    pub fn add(&mut self, kind: Kind, name: &str, blob: Blob) {
        let size = blob.bytes().len();
        let stored_size = blob.stored().len();
        self.entries.push(Entry::new(kind, name.to_owned(), size, stored_size, blob.checksum()));
        self.blobs.push(blob);
    }

    /// The pack. Entries with equal bytes share them.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let outline = Outline::new(&self.entries)?;
        let mut pack = Vec::with_capacity(outline.size() as usize);
        pack.extend_from_slice(outline.head());
        for &(offset, index) in outline.places() {
            pack.resize(offset as usize, 0);
            pack.extend_from_slice(self.blobs[index].stored());
        }
        Ok(pack)
    }
}
