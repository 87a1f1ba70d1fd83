//! Opening a pack and finding entries in it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytemuck::Zeroable;

use crate::layout::*;
use crate::storage::{Aligned, Storage};
use crate::{Entry, Error, FORMAT_VERSION, Kind};

/// Slots are made this many at a time, so that opening costs the same for any number of entries.
const GROUP: usize = 64;
/// How many records are read at once, where all are needed.
const BATCH: usize = 1024;
/// No zlib stream expands by more than this.
const MAX_RATIO: usize = 1032;

/// What has been read of one entry.
#[derive(Default)]
pub(crate) struct Slot {
    /// Set once the entry has been checked. It holds the bytes unless they can be borrowed from storage.
    pub checked: OnceLock<Option<Arc<Aligned>>>,
    /// Set once it has passed [`Pack::verify`], to the other entries that this looked at.
    pub verified: OnceLock<Arc<[Key]>>,
    #[cfg(feature = "decode")]
    samples: OnceLock<Vec<i16>>,
}

/// An open pack. It can be shared between threads.
pub struct Pack {
    pub(crate) storage: Storage,
    header: Header,
    /// Every record, once something has needed them all.
    records: OnceLock<Vec<Record>>,
    slots: Box<[OnceLock<Box<[Slot; GROUP]>>]>,
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::Damaged(cause.into())
}

impl Pack {
    /// Opens a file, which is then read only as entries are asked for.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        Self::new(Storage::File(file.into()), length)
    }

    /// Takes a pack that is in memory.
    pub fn from_vec(bytes: Vec<u8>) -> Result<Self, Error> {
        let length = bytes.len() as u64;
        Self::new(Storage::whole(Cow::Owned(bytes)), length)
    }

    /// Takes a pack that is part of the program. Unless it is aligned to 4 bytes, entries are copied.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, Error> {
        Self::new(Storage::whole(Cow::Borrowed(bytes)), bytes.len() as u64)
    }

    pub(crate) fn new(storage: Storage, found: u64) -> Result<Self, Error> {
        let mut header = Header::zeroed();
        let start = &mut bytemuck::bytes_of_mut(&mut header)[..found.min(RECORD_SIZE as u64) as usize];
        storage.read(0, start)?;
        if start.starts_with(b"version https://git-lfs") {
            return Err(Error::LfsPointer);
        } else if !MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) {
            return Err(Error::Foreign);
        } else if found < RECORD_SIZE as u64 {
            return Err(Error::Truncated { expected: header.length.max(RECORD_SIZE as u64), found });
        } else if header.version > FORMAT_VERSION {
            return Err(Error::TooNew(header.version));
        } else if header.seal != seal(&header, 0) {
            return Err(damaged("its header fails its check"));
        } else if found < header.length {
            return Err(Error::Truncated { expected: header.length, found });
        } else if found > header.length {
            return Err(damaged(format!("{} bytes follow its end", found - header.length)));
        } else if (u64::from(header.entries) + 1) * RECORD_SIZE as u64 > found {
            return Err(damaged("its index is longer than the file"));
        }
        let slots = (0..(header.entries as usize).div_ceil(GROUP)).map(|_| OnceLock::new()).collect();
        Ok(Self { storage, header, records: OnceLock::new(), slots })
    }

    /// A hash that is equal for two packs only if their bytes are.
    pub fn content_hash(&self) -> [u8; 32] {
        self.header.content_hash
    }

    /// The version of the format that it was written in.
    pub fn format_version(&self) -> u32 {
        self.header.version
    }

    /// The length of the file.
    pub fn size(&self) -> u64 {
        self.header.length
    }

    /// A copy of the whole file.
    pub fn to_vec(&self) -> Result<Vec<u8>, Error> {
        self.copy(0, self.header.length as usize)
    }

    /// The entries of kinds that this release knows, sorted by kind and name.
    pub fn entries(&self) -> Result<Vec<Entry>, Error> {
        let mut entries = Vec::new();
        for record in self.records()? {
            if let Some(kind) = Kind::from_number(record.kind) {
                entries.push(Entry {
                    kind,
                    name: self.name(record)?,
                    size: record.size as usize,
                    stored_size: record.stored_size as usize,
                    checksum: record.checksum,
                });
            }
        }
        check_total(entries.iter().map(|entry| entry.size))?;
        entries.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
        Ok(entries)
    }

    /// Calls `verify` for each entry that has not passed it yet, by kind and name. It gives the other
    /// entries that it looked at.
    pub(crate) fn verify_entries(
        &self,
        verify: impl Fn(Kind, &str) -> Result<Vec<Key>, Error>,
    ) -> Result<(), Error> {
        let mut sizes = Vec::new();
        let mut unverified = Vec::new();
        for (index, record) in self.records()?.iter().enumerate() {
            let Some(kind) = Kind::from_number(record.kind) else { continue };
            let name = self.name(record)?;
            sizes.push(record.size as usize);
            if self.slot(index).verified.get().is_none() {
                unverified.push((kind, name, index));
            }
        }
        check_total(sizes.into_iter())?;
        unverified.sort_unstable();
        for (kind, name, index) in unverified {
            let needs = verify(kind, &name)?;
            self.slot(index).verified.get_or_init(|| needs.into());
        }
        Ok(())
    }

    /// The checked bytes of an entry.
    pub fn bytes(&self, kind: Kind, name: &str) -> Result<&[u8], Error> {
        let (index, record) = self.find(kind, name)?;
        self.checked(index, &record, kind, name)
    }

    /// What `decode` gave at the first call for this sound.
    #[cfg(feature = "decode")]
    pub(crate) fn decoded_samples(
        &self,
        name: &str,
        decode: impl FnOnce() -> Result<Vec<i16>, Error>,
    ) -> Result<&[i16], Error> {
        let (index, _) = self.find(Kind::Sound, name)?;
        let slot = &self.slot(index).samples;
        if let Some(samples) = slot.get() {
            return Ok(samples);
        }
        let samples = decode()?;
        Ok(slot.get_or_init(|| samples))
    }

    /// An entry's place in the index, and its record.
    fn find(&self, kind: Kind, name: &str) -> Result<(usize, Record), Error> {
        let wanted = (kind as u16, name_hash(name));
        let mut low = 0;
        let mut high = self.header.entries as usize;
        while low < high {
            let index = low.midpoint(high);
            let record = self.record(index)?;
            match record.key().cmp(&wanted) {
                Ordering::Less => low = index + 1,
                Ordering::Greater => high = index,
                Ordering::Equal => return Ok((index, record)),
            }
        }
        Err(Error::Missing(kind, name.to_owned()))
    }

    /// An entry that is text: a script, or the JSON of a definition.
    pub fn text(&self, kind: Kind, name: &str) -> Result<&str, Error> {
        str::from_utf8(self.bytes(kind, name)?).map_err(|cause| Error::in_entry(kind, name, cause))
    }

    /// Checks the order of the index, the content hash and the padding between entries.
    pub(crate) fn verify_layout(&self) -> Result<(), Error> {
        let mut names_end = RECORD_SIZE * (self.header.entries as usize + 1);
        let mut previous_key = None;
        let mut spans = Vec::new();
        for record in self.records()? {
            let key = Some(record.key());
            if key <= previous_key {
                return Err(damaged("its index is out of order"));
            }
            previous_key = key;
            names_end = names_end.max(record.name_offset as usize + record.name_length as usize);
            spans.push((record.offset as usize, record.offset as usize + record.stored_size as usize));
        }
        if blake3::hash(&self.copy(RECORD_SIZE, names_end - RECORD_SIZE)?) != self.header.content_hash {
            return Err(damaged("its index does not match its content hash"));
        }
        spans.sort_unstable();
        let mut covered = names_end;
        for (start, end) in spans.into_iter().chain([(self.header.length as usize, 0)]) {
            if start > covered && self.copy(covered, start - covered)?.iter().any(|&byte| byte != 0) {
                return Err(damaged(format!("the padding at byte {covered} is not zero")));
            }
            covered = covered.max(end);
        }
        Ok(())
    }

    fn copy(&self, offset: usize, length: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; length];
        self.storage.read(offset, &mut bytes)?;
        Ok(bytes)
    }

    /// The whole index, checked.
    pub(crate) fn records(&self) -> Result<&[Record], Error> {
        if let Some(records) = self.records.get() {
            return Ok(records);
        }
        // The header's count is not to be trusted with memory until the records have passed.
        let mut records = Vec::new();
        while records.len() < self.header.entries as usize {
            let first = records.len();
            records.resize((first + BATCH).min(self.header.entries as usize), Record::zeroed());
            self.storage.read(RECORD_SIZE * (first + 1), bytemuck::cast_slice_mut(&mut records[first..]))?;
            for (index, record) in records.iter().enumerate().skip(first) {
                self.check_record(index, record)?;
            }
        }
        Ok(self.records.get_or_init(|| records))
    }

    fn record(&self, index: usize) -> Result<Record, Error> {
        if let Some(records) = self.records.get() {
            return Ok(records[index]);
        }
        let mut record = Record::zeroed();
        self.storage.read(RECORD_SIZE * (index + 1), bytemuck::bytes_of_mut(&mut record))?;
        self.check_record(index, &record)?;
        Ok(record)
    }

    fn check_record(&self, index: usize, record: &Record) -> Result<(), Error> {
        let inside = |offset: u64, length: u32| offset.saturating_add(length.into()) <= self.header.length;
        let is_valid = record.seal == seal(record, RECORD_SIZE * (index + 1))
            && inside(record.offset, record.stored_size)
            && inside(record.name_offset, record.name_length)
            && record.name_length as usize <= MAX_NAME_SIZE
            && record.size as usize
                <= MAX_ENTRY_SIZE.min((record.stored_size as usize).saturating_mul(MAX_RATIO));
        if is_valid { Ok(()) } else { Err(damaged(format!("record {index} of its index fails its check"))) }
    }

    fn name(&self, record: &Record) -> Result<String, Error> {
        let name =
            String::from_utf8(self.copy(record.name_offset as usize, record.name_length as usize)?).ok();
        name.filter(|name| name_hash(name) == record.name_hash)
            .ok_or_else(|| damaged("a name does not match its hash"))
    }

    pub(crate) fn slot(&self, index: usize) -> &Slot {
        let group =
            self.slots[index / GROUP].get_or_init(|| Box::new(std::array::from_fn(|_| Slot::default())));
        &group[index % GROUP]
    }

    fn checked(&self, index: usize, record: &Record, kind: Kind, name: &str) -> Result<&[u8], Error> {
        let slot = &self.slot(index).checked;
        let in_place = if record.compression == STORED {
            self.storage.borrow(record.offset as usize, record.size as usize)
        } else {
            None
        };
        let owned = match slot.get() {
            Some(owned) => owned,
            None => {
                let owned = if in_place.is_none() { self.load(record)?.map(Arc::new) } else { None };
                let bytes = owned.as_deref().map(Aligned::bytes).or(in_place);
                if bytes.is_none_or(|bytes| checksum(bytes) != record.checksum) {
                    return Err(Error::in_entry(kind, name, "its bytes do not match their checksum"));
                }
                slot.get_or_init(|| owned)
            }
        };
        Ok(owned.as_deref().map(Aligned::bytes).or(in_place).unwrap_or_default())
    }

    /// Reads an entry into memory of its own, unless it cannot be decompressed.
    fn load(&self, record: &Record) -> Result<Option<Aligned>, Error> {
        let mut bytes = Aligned::zeroed(record.size as usize)?;
        if record.compression == STORED {
            self.storage.read(record.offset as usize, bytes.bytes_mut())?;
            return Ok(Some(bytes));
        }
        let stored = self.copy(record.offset as usize, record.stored_size as usize)?;
        let inflated = miniz_oxide::inflate::decompress_slice_iter_to_slice(
            bytes.bytes_mut(),
            [&stored[..]].into_iter(),
            true,
            false,
        );
        Ok((record.compression == ZLIB && inflated == Ok(record.size as usize)).then_some(bytes))
    }
}
