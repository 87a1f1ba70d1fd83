//! One line of a pack's index.

use crate::Kind;

/// What the index says of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Its size in bytes.
    pub size: usize,
    /// Its size in the file, which is smaller if it is compressed.
    pub stored_size: usize,
    /// The first 16 bytes of the BLAKE3 hash of its bytes.
    pub checksum: [u8; 16],
}

impl Entry {
    /// An entry to be laid out by an [`Outline`](crate::Outline).
    pub fn new(kind: Kind, name: String, size: usize, stored_size: usize, checksum: [u8; 16]) -> Self {
        Self { kind, name, size, stored_size, checksum }
    }
}
