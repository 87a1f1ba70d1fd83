//! The entries that go into a pack as they are, and the cheapest way to the bytes of each.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;
use voxcade_pack::{Blob, Kind};

use super::choose::Chosen;
use super::stores::{Entries, Stores};
use crate::cache::Cache;
use crate::catalog::Origin;
use crate::diagnostic::Diagnostic;
use crate::job::{EntryInfo, Import};
use crate::manifest::PackSettings;
use crate::pack_file::Payload;

/// Where the bytes of an entry are if no old pack has them.
enum Provider<'a> {
    Import { import: &'a Arc<Import>, entry: usize },
    Memory(&'a Blob),
}

/// Adds all but the entries of the atlas.
pub fn add_plain(
    entries: &mut Entries,
    pack: &PackSettings,
    chosen: &[Chosen],
    stores: &Stores,
) -> Result<(), Vec<Diagnostic>> {
    synthesise(chosen, stores.cache);
    let mut missing = Vec::new();
    visit_plain(chosen, stores.cache, |info, provider| {
        match stores.old_packs.find(info.checksum, pack.compress) {
            Some(old) => entries.push(info, Payload::OldPack(old)),
            None => missing.push((info, provider)),
        }
    });
    let imports = missing.iter().filter_map(|(_, provider)| match provider {
        Provider::Import { import, .. } => Some(*import),
        Provider::Memory(_) => None,
    });
    stores.load(imports)?;
    for (info, provider) in missing {
        let blob = match provider {
            Provider::Import { import, entry } => &stores.blobs(import)?[entry],
            Provider::Memory(blob) => blob,
        };
        entries.push(info, Payload::Memory(blob.clone()));
    }
    Ok(())
}

/// Compresses those that do not come from an old pack, on all threads.
pub fn compress(entries: &mut Entries) {
    entries.payloads.par_iter_mut().for_each(|payload| {
        if let Payload::Memory(blob) = payload {
            *blob = blob.clone().compressed();
        }
    });
}

/// Renders the sounds among `chosen`, on all threads.
fn synthesise(chosen: &[Chosen], cache: Option<&Cache>) {
    let sounds: Vec<_> = chosen.iter().filter(|one| one.id.kind == Kind::Sound).collect();
    sounds.par_iter().for_each(|sound| {
        if let Origin::Definition { entry: Some(entry), .. } = &sound.asset.origin {
            entry.blob(cache);
        }
    });
}

fn visit_plain<'a>(
    chosen: &[Chosen<'a>],
    cache: Option<&Cache>,
    mut visit: impl FnMut(EntryInfo, Provider<'a>),
) {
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
                        visit(EntryInfo { name: id.name.clone(), ..*info }, provider);
                    } else if is_piece && pieces.insert((info.kind, info.checksum)) {
                        visit(info.clone(), provider);
                    }
                }
            }
            Origin::Definition { entry: Some(entry), .. } => {
                let blob = entry.blob(cache);
                visit(EntryInfo::of(id.kind, id.name.clone(), blob), Provider::Memory(blob));
            }
            Origin::Definition { entry: None, .. } | Origin::FailedImport(_) => {}
        }
    }
}
