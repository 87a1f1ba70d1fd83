//! The header and index records, exactly as they lie in a file.

use bytemuck::{Pod, Zeroable};

use crate::Error;

pub const MAGIC: [u8; 8] = *b"VXPACK\r\n";
/// The size of the header and of an index record.
pub const RECORD_SIZE: usize = 64;
/// Entries, and the arrays in them, start at multiples of this.
pub const ALIGNMENT: usize = 16;
pub const MAX_ENTRY_SIZE: usize = 1 << 30;
/// Of all entries together. Records may share their bytes, so the file's length is no bound.
pub const MAX_TOTAL_SIZE: u64 = 1 << 31;
pub const MAX_NAME_SIZE: usize = 4096;
pub const STORED: u16 = 0;
pub const ZLIB: u16 = 1;
const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

/// The hash that orders the index: 64-bit FNV-1a of the name's UTF-8.
pub const fn name_hash(name: &str) -> u64 {
    fnv(FNV_BASIS, name.as_bytes())
}

const fn fnv(mut hash: u64, bytes: &[u8]) -> u64 {
    let mut index = 0;
    while index < bytes.len() {
        hash = (hash ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
        index += 1;
    }
    hash
}

/// The check that ends the header and each index record. It covers the offset, so a record is valid
/// only in its own place.
pub fn seal(block: &impl Pod, offset: usize) -> u64 {
    let of_offset = fnv(FNV_BASIS, &(offset as u64).to_le_bytes());
    fnv(of_offset, &bytemuck::bytes_of(block)[..RECORD_SIZE - 8])
}

pub fn check_total(sizes: impl Iterator<Item = usize>) -> Result<(), Error> {
    let total = sizes.map(|size| size as u64).sum();
    if total > MAX_TOTAL_SIZE { Err(Error::TooFull(total)) } else { Ok(()) }
}

pub fn checksum(bytes: &[u8]) -> [u8; 16] {
    let hash = blake3::hash(bytes);
    std::array::from_fn(|index| hash.as_bytes()[index])
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 8],
    pub version: u32,
    pub entries: u32,
    pub length: u64,
    /// BLAKE3 of the index and names, which hold the checksum of everything else.
    pub content_hash: [u8; 32],
    pub seal: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    pub kind: u16,
    pub compression: u16,
    pub name_length: u32,
    pub name_hash: u64,
    pub name_offset: u64,
    pub offset: u64,
    pub stored_size: u32,
    pub size: u32,
    /// Of the entry's bytes before compression.
    pub checksum: [u8; 16],
    pub seal: u64,
}

/// An entry's kind and the hash of its name. The index is in their order.
pub type Key = (u16, u64);

impl Record {
    pub fn key(&self) -> Key {
        (self.kind, self.name_hash)
    }
}
