//! Where everything goes in a pack, worked out from the entries' sizes and checksums alone.

use std::collections::HashMap;

use crate::layout::*;
use crate::{Entry, Error, FORMAT_VERSION};

/// A pack without the bytes of its entries, for a writer that does not hold them all in memory.
/// [`PackWriter`](crate::PackWriter) is simpler.
///
/// The file is [`head`](Self::head), then the stored bytes of each of [`places`](Self::places), with
/// zeros between them.
#[derive(Clone, Debug)]
pub struct Outline {
    head: Vec<u8>,
    places: Vec<(u64, usize)>,
    size: u64,
    content_hash: [u8; 32],
}

/// An entry on its way into the index.
struct Listed<'a> {
    entry: &'a Entry,
    name_hash: u64,
    /// Its place among the entries that were given.
    index: usize,
}

/// The entries in the order of the index, each once.
fn in_index_order(entries: &[Entry]) -> Result<Vec<Listed<'_>>, Error> {
    let mut order = Vec::with_capacity(entries.len());
    for (index, entry) in entries.iter().enumerate() {
        order.push(Listed { entry, name_hash: name_hash(&entry.name), index });
    }
    order.sort_unstable_by_key(|&Listed { entry, name_hash, .. }| (entry.kind, name_hash, &entry.name));
    order.dedup_by_key(|&mut Listed { entry, .. }| (entry.kind, &entry.name, entry.checksum));
    for [a, b] in order.array_windows() {
        if a.entry.kind == b.entry.kind && a.name_hash == b.name_hash {
            return Err(Error::Collision(a.entry.kind, a.entry.name.clone(), b.entry.name.clone()));
        }
    }
    Ok(order)
}

impl Outline {
    /// Lays entries out. Their order makes no difference, nor does giving the very same one twice.
    pub fn new(entries: &[Entry]) -> Result<Self, Error> {
        let order = in_index_order(entries)?;
        check_total(order.iter().map(|listed| listed.entry.size))?;
        let mut head = vec![0; RECORD_SIZE * (order.len() + 1)];
        let mut name_offset = head.len();
        for listed in &order {
            head.extend_from_slice(listed.entry.name.as_bytes());
        }
        let mut size = head.len() as u64;
        let mut places = Vec::new();
        let mut offsets = HashMap::with_capacity(order.len());
        for (number, &Listed { entry, name_hash, index }) in order.iter().enumerate() {
            let place = RECORD_SIZE * (number + 1);
            if entry.size > MAX_ENTRY_SIZE || entry.name.len() > MAX_NAME_SIZE {
                return Err(Error::TooLarge(entry.kind, entry.name.clone()));
            }
            let stored_size = entry.stored_size.min(entry.size);
            let offset = *offsets.entry((entry.checksum, stored_size)).or_insert_with(|| {
                let offset = size.next_multiple_of(ALIGNMENT as u64);
                places.push((offset, index));
                size = offset + stored_size as u64;
                offset
            });
            let mut record = Record {
                kind: entry.kind as u16,
                compression: if stored_size < entry.size { ZLIB } else { STORED },
                name_length: entry.name.len() as u32,
                name_hash,
                name_offset: name_offset as u64,
                offset,
                stored_size: stored_size as u32,
                size: entry.size as u32,
                checksum: entry.checksum,
                seal: 0,
            };
            record.seal = seal(&record, place);
            head[place..][..RECORD_SIZE].copy_from_slice(bytemuck::bytes_of(&record));
            name_offset += entry.name.len();
        }
        let content_hash = blake3::hash(&head[RECORD_SIZE..]).into();
        let entries = order.len() as u32;
        let mut header =
            Header { magic: MAGIC, version: FORMAT_VERSION, entries, length: size, content_hash, seal: 0 };
        header.seal = seal(&header, 0);
        head[..RECORD_SIZE].copy_from_slice(bytemuck::bytes_of(&header));
        Ok(Self { head, places, size, content_hash })
    }

    /// The header, the index and the names.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// In the file's order, each offset and which of the given entries is stored there. Of entries with
    /// equal bytes, only one is listed.
    pub fn places(&self) -> &[(u64, usize)] {
        &self.places
    }

    /// The length of the file.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// What [`Pack::content_hash`](crate::Pack::content_hash) will be.
    pub fn content_hash(&self) -> [u8; 32] {
        self.content_hash
    }
}
