//! Making a pack.

use std::sync::Arc;

use crate::layout::checksum;
use crate::{Entry, Error, Kind, Outline};

/// The bytes of an entry, with their checksum. Clones share the bytes.
#[derive(Clone, Debug)]
pub struct Blob {
    bytes: Arc<Vec<u8>>,
    compressed: Option<Arc<Vec<u8>>>,
    checksum: [u8; 16],
}

impl Blob {
    /// Takes the bytes and sums them.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { checksum: checksum(&bytes), bytes: Arc::new(bytes), compressed: None }
    }

    /// The same, to be stored compressed if that makes it smaller.
    #[must_use]
    pub fn compressed(self) -> Self {
        let compressed = miniz_oxide::deflate::compress_to_vec_zlib(&self.bytes, 6);
        Self { compressed: (compressed.len() < self.bytes.len()).then(|| compressed.into()), ..self }
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The name of a shape or a palette with these bytes: their checksum in hexadecimal.
    pub fn content_name(&self) -> String {
        format!("{:032x}", u128::from_be_bytes(self.checksum))
    }

    /// The first 16 bytes of the BLAKE3 hash of the bytes.
    pub fn checksum(&self) -> [u8; 16] {
        self.checksum
    }

    /// The bytes as a pack holds them.
    pub fn stored(&self) -> &[u8] {
        self.compressed.as_ref().unwrap_or(&self.bytes)
    }
}

/// Gathers entries. The pack's bytes do not depend on the order in which they come.
#[derive(Debug, Default)]
pub struct PackWriter {
    entries: Vec<Entry>,
    blobs: Vec<Blob>,
}

impl PackWriter {
    /// Adds an entry. Adding the very same entry again changes nothing.
    pub fn add(&mut self, kind: Kind, name: &str, blob: Blob) {
        let (size, stored_size) = (blob.bytes.len(), blob.stored().len());
        self.entries.push(Entry::new(kind, name.to_owned(), size, stored_size, blob.checksum));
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
