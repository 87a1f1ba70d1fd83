//! The entries of a pack's atlas, made with as much of the last one as still holds.
//!
//! The layout is always that of a cold build. The last atlas only spares work: it knows the sizes of its
//! pictures, a page whose plan is the same is kept, and the others take their pixels from the old pages.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use voxcade_defs::Field;
use voxcade_pack::{Blob, Kind, Page};

use super::choose::Chosen;
use super::stores::{Entries, Stores};
use crate::atlas::{Arrangement, AtlasError, Packing, PagePlan, Pixels, Sketch};
use crate::catalog::Origin;
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Memo};
use crate::job::{EntryInfo, Import};
use crate::manifest::PackSettings;
use crate::pack_file::Payload;
use crate::trimmed::{Identity, Waiting};

/// The last atlas of each pack, by the pack's name.
pub type Atlases = HashMap<String, LaidOutAtlas>;

/// The pages of a pack, and its sprites and fonts with their places on them.
#[derive(Serialize, Deserialize)]
pub struct LaidOutAtlas {
    inputs: Digest,
    /// The pages in order, and then the members.
    entries: Vec<AtlasEntry>,
    pages: Vec<PagePlan>,
    packing: Packing,
    sketches: Memo<Sketch>,
}

#[derive(Clone, Serialize, Deserialize)]
struct AtlasEntry {
    info: EntryInfo,
    /// If this process made it.
    #[serde(skip)]
    blob: Option<Blob>,
}

impl AtlasEntry {
    fn new(kind: Kind, name: String, blob: Blob) -> Self {
        Self { info: EntryInfo::of(kind, name, &blob), blob: Some(blob) }
    }

    /// None if its bytes are nowhere to be had.
    fn payload(&self, pack: &PackSettings, stores: &Stores) -> Option<Payload> {
        match stores.old_packs.find(self.info.checksum, pack.compress) {
            Some(old) => Some(Payload::OldPack(old)),
            None => self.blob.clone().map(Payload::Memory),
        }
    }

    fn read(&self, stores: &Stores) -> Option<Blob> {
        self.blob.clone().or_else(|| stores.old_packs.find(self.info.checksum, false)?.read())
    }
}

impl LaidOutAtlas {
    /// None if the bytes of some entry are nowhere to be had.
    fn entries(&self, pack: &PackSettings, stores: &Stores) -> Option<Entries> {
        let mut entries = Entries::default();
        for entry in &self.entries {
            entries.push(entry.info.clone(), entry.payload(pack, stores)?);
        }
        Some(entries)
    }
}

/// A sprite or a font before it is laid out.
struct Member<'a> {
    chosen: Chosen<'a>,
    import: &'a Arc<Import>,
    entry: usize,
}

impl Member<'_> {
    fn digest(&self) -> Digest {
        Digest::of(&(self.import.digest, self.entry))
    }
}

pub fn entries(
    pack: &PackSettings,
    chosen: &[Chosen],
    stores: &Stores,
    atlases: &mut Atlases,
) -> Result<Entries, Vec<Diagnostic>> {
    let mut members = Vec::new();
    for &chosen in chosen.iter().filter(|one| matches!(one.id.kind, Kind::Sprite | Kind::Font)) {
        if let Origin::Import { import, entry } = &chosen.asset.origin {
            members.push(Member { chosen, import, entry: *entry });
        }
    }
    let inputs: Vec<_> = members.iter().map(|one| (one.chosen.id, one.import.digest, one.entry)).collect();
    let inputs = Digest::of(&(pack.atlas.to_value().to_string(), inputs));
    let last = atlases.get(&*pack.name);
    let unchanged = last.filter(|last| last.inputs == inputs);
    if let Some(entries) = unchanged.and_then(|last| last.entries(pack, stores)) {
        return Ok(entries);
    }
    let new = Maker { pack, members, stores, last }.make(inputs)?;
    let entries = new.entries(pack, stores).expect("each entry was just made or found");
    atlases.insert(pack.name.to_string(), new);
    Ok(entries)
}

struct Maker<'a> {
    pack: &'a PackSettings,
    members: Vec<Member<'a>>,
    stores: &'a Stores<'a>,
    last: Option<&'a LaidOutAtlas>,
}

/// Where the pixels of a picture are.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// The `Page` item with this index.
    Import {
        import: &'a Arc<Import>,
        item: usize,
    },
    LastAtlas {
        page: usize,
        corner: [u32; 2],
    },
}

/// The `Page` items of some imports, by their digests.
type Pictures<'a> = HashMap<Digest, Vec<&'a Blob>>;

impl<'a> Maker<'a> {
    fn make(&self, inputs: Digest) -> Result<LaidOutAtlas, Vec<Diagnostic>> {
        let digests: Vec<Digest> = self.members.iter().map(Member::digest).collect();
        let sketches = self.sketches(&digests)?;
        let names = self.members.iter().map(|one| one.chosen.id.name.as_str());
        let named: Vec<_> = names.zip(sketches.iter().map(Arc::as_ref)).collect();
        let place = |error: AtlasError| self.members[error.member].chosen.asset.error(error);
        let Arrangement { pages, entries: blobs, packing } =
            Arrangement::new(&named, self.pack, self.last.map(|last| &last.packing))
                .map_err(|errors| errors.into_iter().map(place).collect::<Vec<_>>())?;
        let mut entries = self.page_entries(&pages, &sketches)?;
        for (Member { chosen, .. }, blob) in self.members.iter().zip(blobs) {
            entries.push(AtlasEntry::new(chosen.id.kind, chosen.id.name.clone(), blob));
        }
        let mut memo = Memo::default();
        for (digest, sketch) in digests.into_iter().zip(&sketches) {
            memo.insert(digest, sketch);
        }
        Ok(LaidOutAtlas { inputs, entries, pages, packing, sketches: memo })
    }

    fn pictures(&self, imports: Vec<&'a Arc<Import>>) -> Result<Pictures<'a>, Vec<Diagnostic>> {
        self.stores.load(imports.iter().copied())?;
        let mut pictures = Pictures::default();
        for import in imports {
            if let Entry::Vacant(place) = pictures.entry(import.digest) {
                let items = import.result.entries.iter().zip(self.stores.blobs(import)?);
                let pages = items.filter(|(info, _)| info.kind == Kind::Page).map(|(_, blob)| blob);
                place.insert(pages.collect());
            }
        }
        Ok(pictures)
    }

    fn sketches(&self, digests: &[Digest]) -> Result<Vec<Arc<Sketch>>, Vec<Diagnostic>> {
        let known: Vec<_> = digests.iter().map(|&digest| self.last?.sketches.get(digest)).collect();
        let unknown = self.members.iter().zip(&known).filter(|(_, sketch)| sketch.is_none());
        let pictures = self.pictures(unknown.map(|(member, _)| member.import).collect())?;
        let sketch = |(member, known): (&Member, Option<Arc<Sketch>>)| {
            if let Some(known) = known {
                return Ok(known);
            }
            let entry = &self.stores.blobs(member.import)?[member.entry];
            Ok(Arc::new(Sketch::new(member.chosen.id.kind, entry, &pictures[&member.import.digest])))
        };
        self.members.par_iter().zip(known).map(sketch).collect()
    }

    fn page_entries(
        &self,
        plans: &[PagePlan],
        sketches: &[Arc<Sketch>],
    ) -> Result<Vec<AtlasEntry>, Vec<Diagnostic>> {
        let mut kept = HashMap::default();
        if let Some(last) = self.last {
            let pages = last.pages.iter().zip(&last.entries);
            kept.extend(pages.filter(|(_, entry)| entry.payload(self.pack, self.stores).is_some()));
        }
        let changed: Vec<&PagePlan> = plans.iter().filter(|plan| !kept.contains_key(plan)).collect();
        let mut drawn = self.draw(&changed, sketches)?.into_iter();
        let mut entries = Vec::new();
        for (number, plan) in plans.iter().enumerate() {
            let name = number.to_string();
            entries.push(match kept.get(plan) {
                Some(old) => AtlasEntry { info: EntryInfo { name, ..old.info }, blob: old.blob.clone() },
                None => AtlasEntry::new(Kind::Page, name, drawn.next().expect("each changed page was drawn")),
            });
        }
        Ok(entries)
    }

    fn draw(&self, plans: &[&PagePlan], sketches: &[Arc<Sketch>]) -> Result<Vec<Blob>, Vec<Diagnostic>> {
        let mut in_imports = HashMap::default();
        for (Member { import, .. }, sketch) in self.members.iter().zip(sketches) {
            for frame in &sketch.frames {
                in_imports.insert(&frame.picture, Source::Import { import, item: frame.item });
            }
        }
        let wanted = plans.iter().flat_map(|plan| plan.pictures());
        let mut sources: HashMap<_, _> = wanted.map(|(picture, _)| (picture, in_imports[picture])).collect();
        let old_pages = self.take_from_last_atlas(&mut sources);
        let imports = sources.values().filter_map(|source| match *source {
            Source::Import { import, .. } => Some(import),
            Source::LastAtlas { .. } => None,
        });
        let pictures = self.pictures(imports.collect())?;
        let pixels_of = |picture: &Identity| match sources[picture] {
            Source::Import { import, item } => Pixels::of(Waiting::decode(pictures[&import.digest][item])),
            Source::LastAtlas { page, corner } => {
                Pixels::on_page(Page::decode(old_pages[&page].bytes()).expect("a build wrote this"), corner)
            }
        };
        Ok(plans.iter().map(|plan| plan.draw(pixels_of)).collect())
    }

    /// Reading a page is quicker than reading the files of its pictures from the cache. This points each
    /// picture that is not in memory to its old page, and gives those pages by their numbers.
    fn take_from_last_atlas(&self, sources: &mut HashMap<&Identity, Source>) -> HashMap<usize, Blob> {
        let mut pages = HashMap::default();
        let Some(last) = self.last else { return pages };
        for (page, (plan, entry)) in last.pages.iter().zip(&last.entries).enumerate() {
            let is_absent = |picture| matches!(sources.get(picture), Some(Source::Import { import, .. }) if !import.is_in_memory());
            let absent: Vec<_> = plan.pictures().filter(|&(picture, _)| is_absent(picture)).collect();
            if !absent.is_empty()
                && let Some(blob) = entry.read(self.stores)
            {
                pages.insert(page, blob);
                for (picture, corner) in absent {
                    if let Some(source) = sources.get_mut(picture) {
                        *source = Source::LastAtlas { page, corner };
                    }
                }
            }
        }
        pages
    }
}
