//! Chooses what goes into one pack.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use rayon::prelude::*;
use voxcade_pack::Kind;

use crate::body::Body;
use crate::catalog::{Asset, Catalog, Id};
use crate::imported::Item;
use crate::manifest::{Budget, PackPlan};
use crate::stamp::Stamp;
use crate::{Diagnostic, PackFile, atlas};

/// A pack that is ready to be written.
pub struct BakedPack {
    /// Its name in the manifest.
    pub name: String,
    /// Its bytes.
    pub file: PackFile,
    pub(crate) is_compressed: bool,
    /// The kind and name of each asset and definition in it.
    pub contents: BTreeSet<(Kind, String)>,
    /// The triangles of its models, each at its heaviest frame.
    pub triangles: u64,
}

impl Budget {
    /// What is over the budget, said of `subject`.
    pub fn excesses(&self, subject: &str, triangles: u64, bytes: u64) -> impl Iterator<Item = String> {
        [(self.triangles, triangles, "triangles"), (self.bytes, bytes, "bytes")].into_iter().filter_map(
            move |(limit, used, unit)| {
                limit
                    .filter(|&limit| used > limit)
                    .map(|limit| format!("{subject} has {used} {unit}, over its budget of {limit}"))
            },
        )
    }
}

/// The pages, sprites and fonts of packs, by a stamp of all that goes into them.
pub type Atlases = HashMap<Stamp, Vec<Item>>;

/// Makes one pack. `provided` is what the packs beneath it hold. Its atlas may be one of the last build's.
pub fn assemble(
    plan: &PackPlan,
    catalog: &Catalog,
    provided: &BTreeSet<Id>,
    [old_atlases, atlases]: [&mut Atlases; 2],
) -> Result<BakedPack, Vec<Diagnostic>> {
    let fail = |message: String| Diagnostic { message, ..plan.place.clone() };
    let chosen = choose(plan, catalog, provided)?;
    let stamp = atlas_stamp(plan, &chosen);
    let atlas = old_atlases.remove(&stamp).map_or_else(|| sprite_entries(plan, &chosen), Ok)?;
    let mut entries = atlases.entry(stamp).or_insert(atlas).clone();
    let (mut pieces, mut triangles) = (HashSet::new(), 0);
    for (&(kind, name), asset) in chosen.iter().filter(|(id, _)| !matches!(id.0, Kind::Sprite | Kind::Font)) {
        entries.extend(asset.body.clone().map(|body| Item { kind: *kind, name: name.clone(), body }));
        if let Some(imported) = asset.imported.as_ref().filter(|_| *kind == Kind::Model) {
            let own = imported.items.iter().filter(|item| matches!(item.kind, Kind::Shape | Kind::Palette));
            entries.extend(own.filter(|item| pieces.insert((item.kind, &item.name))).cloned());
            triangles += imported.triangles;
        }
    }
    let is_compressed = plan.settings.compress;
    if is_compressed {
        entries.par_iter_mut().for_each(|entry| entry.body = entry.body.compressed());
    }
    let file = PackFile::new(entries).map_err(|error| vec![fail(error.to_string())])?;
    let name = plan.settings.name.to_string();
    let excesses: Vec<_> = plan
        .settings
        .budget
        .excesses(&format!("the pack `{name}`"), triangles, file.size())
        .map(fail)
        .collect();
    if excesses.is_empty() {
        Ok(BakedPack {
            name,
            file,
            is_compressed,
            contents: chosen.into_keys().cloned().collect(),
            triangles,
        })
    } else {
        Err(excesses)
    }
}

/// What the pack's patterns match, and all that this needs.
fn choose<'a>(
    plan: &PackPlan,
    catalog: &'a Catalog,
    provided: &BTreeSet<Id>,
) -> Result<BTreeMap<&'a Id, &'a Asset>, Vec<Diagnostic>> {
    let is_excluded = |asset: &Asset| asset.aliases.iter().any(|alias| plan.exclude.matches(alias));
    let is_wanted = |id: &Id, asset: &Asset| {
        id.0 == Kind::Game || asset.aliases.iter().any(|alias| plan.include.matches(alias))
    };
    let available = |&(id, asset): &(&Id, &Asset)| asset.body.is_some() && !provided.contains(id);
    let mut pending: Vec<_> = catalog
        .assets
        .iter()
        .filter(available)
        .filter(|(id, asset)| is_wanted(id, asset) && !is_excluded(asset))
        .collect();
    let (mut chosen, mut errors) = (BTreeMap::new(), Vec::new());
    while let Some((id, asset)) = pending.pop() {
        if chosen.insert(id, asset).is_some() {
            continue;
        }
        for (used_id, used) in
            asset.uses.iter().filter_map(|used| catalog.assets.get_key_value(used)).filter(available)
        {
            if !is_excluded(used) {
                pending.push((used_id, used));
            } else if !catalog.base.contains_key(used_id) {
                let message = format!(
                    "the {} `{}` needs the {} `{}`, which the pack `{}` excludes",
                    id.0, id.1, used_id.0, used_id.1, plan.settings.name
                );
                errors.push(Diagnostic { message, ..asset.place.clone() });
            }
        }
    }
    if errors.is_empty() { Ok(chosen) } else { Err(errors) }
}

fn atlas_stamp(plan: &PackPlan, chosen: &BTreeMap<&Id, &Asset>) -> Stamp {
    let mut inputs = blake3::hash(plan.settings.name.as_bytes()).as_bytes().to_vec();
    for ((kind, name), asset) in chosen.iter().filter(|(id, _)| matches!(id.0, Kind::Sprite | Kind::Font)) {
        let items = asset.imported.iter().flat_map(|imported| &imported.items);
        let bodies =
            asset.body.iter().chain(items.filter(|item| item.kind == Kind::Page).map(|item| &item.body));
        inputs.extend(
            [*kind as usize, name.len(), bodies.clone().count()].map(usize::to_le_bytes).as_flattened(),
        );
        inputs.extend(name.bytes().chain(bodies.flat_map(Body::checksum)));
    }
    Stamp::hash(&inputs)
}

/// The chosen sprites and fonts with their places in the atlas, and its pages.
fn sprite_entries(plan: &PackPlan, chosen: &BTreeMap<&Id, &Asset>) -> Result<Vec<Item>, Vec<Diagnostic>> {
    let mut members = Vec::new();
    let mut places = Vec::new();
    for ((kind, name), asset) in chosen.iter().filter(|(id, _)| matches!(id.0, Kind::Sprite | Kind::Font)) {
        let (Some(body), Some(imported)) = (&asset.body, &asset.imported) else { continue };
        let pictures = imported.pages().collect();
        members.push(atlas::Member { kind: *kind, name, entry: body.blob(), pictures });
        places.push(&asset.place);
    }
    let placed =
        |error: atlas::AtlasError| Diagnostic { message: error.to_string(), ..places[error.member].clone() };
    atlas::build(&members, &plan.settings).map_err(|errors| errors.into_iter().map(placed).collect())
}
