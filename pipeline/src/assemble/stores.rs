//! Where the bytes of a pack's entries can come from.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;
use voxcade_pack::Blob;

use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::job::{EntryInfo, Import};
use crate::old_packs::OldPacks;
use crate::pack_file::Payload;

/// A pack's entries with one payload each.
#[derive(Default)]
pub struct Entries {
    pub infos: Vec<EntryInfo>,
    pub payloads: Vec<Payload>,
}

impl Entries {
    pub fn push(&mut self, info: EntryInfo, payload: Payload) {
        self.infos.push(info);
        self.payloads.push(payload);
    }
}

pub struct Stores<'a> {
    pub cache: Option<&'a Cache>,
    pub old_packs: OldPacks,
}

impl Stores<'_> {
    pub fn blobs<'a>(&self, import: &'a Import) -> Result<&'a [Blob], Vec<Diagnostic>> {
        import.blobs(self.cache).map_err(|error| vec![error])
    }

    /// Brings the bytes of imports into memory, on all threads.
    pub fn load<'a>(&self, imports: impl Iterator<Item = &'a Arc<Import>>) -> Result<(), Vec<Diagnostic>> {
        let mut seen = HashSet::default();
        let absent: Vec<_> =
            imports.filter(|import| !import.is_in_memory() && seen.insert(import.digest)).collect();
        let cache = self.cache;
        let errors: Vec<_> = absent.par_iter().filter_map(|import| import.blobs(cache).err()).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}
