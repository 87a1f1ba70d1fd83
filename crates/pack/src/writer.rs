//! Making a pack.

use std::collections::HashMap;
use std::sync::Arc;

use crate::layout::*;
use crate::{Error, Kind};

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

    fn stored(&self) -> &[u8] {
        self.compressed.as_ref().unwrap_or(&self.bytes)
    }
}

/// Gathers entries. The pack's bytes do not depend on the order in which they come.
#[derive(Debug, Default)]
pub struct PackWriter {
    entries: Vec<(Kind, u64, String, Blob)>,
}

impl PackWriter {
    /// Adds an entry. Adding the very same entry again changes nothing.
    pub fn add(&mut self, kind: Kind, name: &str, blob: Blob) {
        self.entries.push((kind, name_hash(name), name.to_owned(), blob));
    }

    /// The pack. Entries with equal bytes share them.
    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let mut entries = self.entries;
        entries.sort_by(|a, b| (a.0, a.1, &a.2).cmp(&(b.0, b.1, &b.2)));
        entries.dedup_by(|a, b| (a.0, &a.2, a.3.checksum) == (b.0, &b.2, b.3.checksum));
        if let Some([a, b]) = entries.array_windows().find(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
            return Err(Error::Collision(a.0, a.2.clone(), b.2.clone()));
        }
        check_total(entries.iter().map(|entry| entry.3.bytes.len()))?;
        let mut pack = Vec::with_capacity(
            entries.iter().map(|entry| 2 * RECORD_SIZE + entry.2.len() + entry.3.stored().len()).sum(),
        );
        pack.resize(RECORD_SIZE * (entries.len() + 1), 0);
        let mut name_offset = pack.len();
        entries.iter().for_each(|entry| pack.extend_from_slice(entry.2.as_bytes()));
        let names_end = pack.len();
        let mut written = HashMap::new();
        for (index, (kind, name_hash, name, blob)) in entries.iter().enumerate() {
            if blob.bytes.len() > MAX_ENTRY_SIZE || name.len() > MAX_NAME_SIZE {
                return Err(Error::TooLarge(*kind, name.clone()));
            }
            let offset = *written.entry((blob.checksum, blob.compressed.is_some())).or_insert_with(|| {
                pack.resize(pack.len().next_multiple_of(ALIGNMENT), 0);
                pack.extend_from_slice(blob.stored());
                pack.len() - blob.stored().len()
            });
            let mut record = Record {
                kind: *kind as u16,
                compression: if blob.compressed.is_some() { ZLIB } else { STORED },
                name_length: name.len() as u32,
                name_hash: *name_hash,
                name_offset: name_offset as u64,
                offset: offset as u64,
                stored_size: blob.stored().len() as u32,
                size: blob.bytes.len() as u32,
                checksum: blob.checksum,
                seal: 0,
            };
            let place = RECORD_SIZE * (index + 1);
            record.seal = seal(&record, place);
            pack[place..][..RECORD_SIZE].copy_from_slice(bytemuck::bytes_of(&record));
            name_offset += name.len();
        }
        let mut header = Header {
            magic: MAGIC,
            version: FORMAT_VERSION,
            entries: entries.len() as u32,
            length: pack.len() as u64,
            content_hash: blake3::hash(&pack[RECORD_SIZE..names_end]).into(),
            seal: 0,
        };
        header.seal = seal(&header, 0);
        pack[..RECORD_SIZE].copy_from_slice(bytemuck::bytes_of(&header));
        Ok(pack)
    }
}
