//! The entries of a pack, and the cheapest way to the bytes of each.

use std::sync::{Arc, OnceLock};

use foldhash::HashSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use voxcade_defs::Field;
use voxcade_pack::{Blob, Kind};

use super::choose::Chosen;
use crate::atlas;
use crate::cache::Cache;
use crate::catalog::Origin;
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Memo};
use crate::imported::Item;
use crate::job::{EntryInfo, Import};
use crate::manifest::PackSettings;
use crate::old_packs::OldPacks;
use crate::pack_file::Payload;

/// The pages of a pack, and its sprites and fonts with their places on them.
#[derive(Serialize, Deserialize)]
pub struct LaidOutAtlas {
    entries: Vec<EntryInfo>,
    /// One for each entry, if this process laid it out.
    #[serde(skip)]
    blobs: OnceLock<Vec<Blob>>,
}

/// Where the bytes of an entry are if no old pack has them.
enum Provider<'a> {
    Import { import: &'a Arc<Import>, entry: usize },
    Memory(&'a Blob),
}

/// A sprite or a font before it is laid out.
struct Pictured<'a> {
    chosen: Chosen<'a>,
    import: &'a Arc<Import>,
    entry: usize,
}

/// A pack's entries with one payload each.
#[derive(Default)]
pub struct Entries {
    pub infos: Vec<EntryInfo>,
    pub payloads: Vec<Payload>,
}

/// All that entries can come from.
pub struct Stores<'a> {
    pub cache: Option<&'a Cache>,
    pub old_packs: OldPacks,
    pub last_atlases: Memo<LaidOutAtlas>,
    pub atlases: &'a mut Memo<LaidOutAtlas>,
}

impl Stores<'_> {
    pub fn entries(&mut self, pack: &PackSettings, chosen: &[Chosen]) -> Result<Entries, Vec<Diagnostic>> {
        let mut entries = self.atlas_entries(pack, chosen)?;
        self.synthesise(chosen);
        let mut missing = Vec::new();
        for (info, provider) in plain_entries(chosen, self.cache) {
            match self.old_packs.find(info.checksum, pack.compress) {
                Some(old) => entries.push(info, Payload::OldPack(old.clone())),
                None => missing.push((info, provider)),
            }
        }
        let imports = missing.iter().filter_map(|(_, provider)| match provider {
            Provider::Import { import, .. } => Some(*import),
            Provider::Memory(_) => None,
        });
        self.load(imports)?;
        for (info, provider) in missing {
            let blob = match provider {
                Provider::Import { import, entry } => &self.blobs(import)?[entry],
                Provider::Memory(blob) => blob,
            };
            entries.push(info, Payload::Memory(blob.clone()));
        }
        if pack.compress {
            entries.payloads.par_iter_mut().for_each(|payload| {
                if let Payload::Memory(blob) = payload {
                    *blob = blob.clone().compressed();
                }
            });
        }
        Ok(entries)
    }

    fn blobs<'a>(&self, import: &'a Import) -> Result<&'a [Blob], Vec<Diagnostic>> {
        import.blobs(self.cache).map_err(|error| vec![error])
    }

    /// Renders the sounds among `chosen`, on all threads.
    fn synthesise(&self, chosen: &[Chosen]) {
        let cache = self.cache;
        let sounds: Vec<_> = chosen.iter().filter(|one| one.id.kind == Kind::Sound).collect();
        sounds.par_iter().for_each(|sound| {
            if let Origin::Definition { entry: Some(entry), .. } = &sound.asset.origin {
                entry.blob(cache);
            }
        });
    }

    /// Brings the bytes of imports into memory, on all threads.
    fn load<'a>(&self, imports: impl Iterator<Item = &'a Arc<Import>>) -> Result<(), Vec<Diagnostic>> {
        let mut seen = HashSet::default();
        let absent: Vec<_> =
            imports.filter(|import| !import.is_in_memory() && seen.insert(import.digest)).collect();
        let cache = self.cache;
        let errors: Vec<_> = absent.par_iter().filter_map(|import| import.blobs(cache).err()).collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    fn atlas_entries(&mut self, pack: &PackSettings, chosen: &[Chosen]) -> Result<Entries, Vec<Diagnostic>> {
        let mut members = Vec::new();
        for &chosen in chosen.iter().filter(|one| matches!(one.id.kind, Kind::Sprite | Kind::Font)) {
            if let Origin::Import { import, entry } = &chosen.asset.origin {
                members.push(Pictured { chosen, import, entry: *entry });
            }
        }
        let inputs: Vec<_> =
            members.iter().map(|one| (one.chosen.id, one.import.digest, one.entry)).collect();
        let digest = Digest::of(&(pack.atlas.to_value().to_string(), inputs));
        if let Some(atlas) = self.atlases.get(digest).or_else(|| self.last_atlases.get(digest))
            && let Some(entries) = self.reuse(&atlas, pack)
        {
            self.atlases.insert(digest, &atlas);
            return Ok(entries);
        }
        let (infos, blobs) = EntryInfo::split(self.lay_out(pack, &members)?);
        let entries =
            Entries { infos: infos.clone(), payloads: blobs.iter().cloned().map(Payload::Memory).collect() };
        self.atlases.insert(digest, &Arc::new(LaidOutAtlas { entries: infos, blobs: blobs.into() }));
        Ok(entries)
    }

    /// None if the bytes of some entry are nowhere to be had.
    fn reuse(&self, atlas: &LaidOutAtlas, pack: &PackSettings) -> Option<Entries> {
        let mut entries = Entries::default();
        for (index, info) in atlas.entries.iter().enumerate() {
            let payload = match self.old_packs.find(info.checksum, pack.compress) {
                Some(old) => Payload::OldPack(old.clone()),
                None => Payload::Memory(atlas.blobs.get()?[index].clone()),
            };
            entries.push(info.clone(), payload);
        }
        Some(entries)
    }

    fn lay_out(&self, pack: &PackSettings, pictured: &[Pictured]) -> Result<Vec<Item>, Vec<Diagnostic>> {
        self.load(pictured.iter().map(|one| one.import))?;
        let mut members = Vec::new();
        for Pictured { chosen, import, entry } in pictured {
            let blobs = self.blobs(import)?;
            let pages = import.result.entries.iter().zip(blobs).filter(|(info, _)| info.kind == Kind::Page);
            members.push(atlas::Member {
                kind: chosen.id.kind,
                name: &chosen.id.name,
                entry: &blobs[*entry],
                pictures: pages.map(|(_, blob)| blob).collect(),
            });
        }
        let place = |error: atlas::AtlasError| pictured[error.member].chosen.asset.error(error);
        atlas::build(&members, pack).map_err(|errors| errors.into_iter().map(place).collect())
    }
}

impl Entries {
    fn push(&mut self, info: EntryInfo, payload: Payload) {
        self.infos.push(info);
        self.payloads.push(payload);
    }
}

/// The entries that go into a pack as they are: all but those of the atlas.
fn plain_entries<'a>(chosen: &[Chosen<'a>], cache: Option<&Cache>) -> Vec<(EntryInfo, Provider<'a>)> {
    let mut entries = Vec::new();
    let mut pieces = HashSet::default();
    for Chosen { id, asset, .. } in
        chosen.iter().filter(|one| !matches!(one.id.kind, Kind::Sprite | Kind::Font))
    {
        match &asset.origin {
            Origin::Import { import, entry: own } => {
                for (entry, info) in import.result.entries.iter().enumerate() {
                    let provider = Provider::Import { import, entry };
                    let is_piece = matches!(info.kind, Kind::Shape | Kind::Palette);
                    if entry == *own {
                        entries.push((EntryInfo { name: id.name.clone(), ..*info }, provider));
                    } else if is_piece && pieces.insert((info.kind, info.checksum)) {
                        entries.push((info.clone(), provider));
                    }
                }
            }
            Origin::Definition { entry: Some(entry), .. } => {
                let blob = entry.blob(cache);
                entries.push((EntryInfo::of(id.kind, id.name.clone(), blob), Provider::Memory(blob)));
            }
            Origin::Definition { entry: None, .. } | Origin::FailedImport(_) => {}
        }
    }
    entries
}
