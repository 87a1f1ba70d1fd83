//! The seventh stage: each pack of the manifest is put together from the catalog.

mod choose;
mod entries;
mod size;

use std::collections::BTreeSet;
use std::path::PathBuf;

use choose::{Chosen, choose};
pub use entries::LaidOutAtlas;
use entries::Stores;
use foldhash::{HashMap, HashSet};
use voxcade_pack::Kind;

use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::digest::Memo;
use crate::manifest::{PackPlan, Plan};
use crate::names::AssetId;
use crate::old_packs::{OldPacks, WrittenPack};
use crate::pack_file::PackFile;

/// A pack that is ready to be written.
pub struct BakedPack {
    /// Its name in the manifest.
    pub name: String,
    /// Its bytes.
    pub file: PackFile,
    /// Each asset and definition in it.
    pub contents: BTreeSet<AssetId>,
    /// The triangles of its models, each at its heaviest frame.
    pub triangles: u64,
}

/// `skipped` gets the optional files that a pack had no room for.
pub fn assemble_all(
    plan: &Plan,
    catalog: &Catalog,
    cache: Option<&Cache>,
    last_packs: &[WrittenPack],
    atlases: &mut Memo<LaidOutAtlas>,
    skipped: &mut Vec<PathBuf>,
) -> Result<Vec<BakedPack>, Vec<Diagnostic>> {
    let mut stores =
        Stores { cache, old_packs: OldPacks::open(last_packs), last_atlases: atlases.take(), atlases };
    let mut packs = Vec::new();
    let mut errors = Vec::new();
    // What each pack holds together with those beneath it.
    let mut stacks = HashMap::<&str, HashSet<&AssetId>>::default();
    for pack in &plan.packs {
        let mut provided = stacks.get(&*pack.settings.base).cloned().unwrap_or_default();
        let baked = choose(pack, catalog, &provided).and_then(|mut chosen| {
            let baked = assemble_what_fits(plan, pack, &mut chosen, &mut stores, skipped)?;
            if plan.packs.iter().any(|other| other.settings.base == pack.settings.name) {
                provided.extend(chosen.iter().map(|one| one.id));
            }
            Ok(baked)
        });
        match baked {
            Ok(baked) => packs.push(baked),
            Err(found) => errors.extend(found),
        }
        stacks.insert(&pack.settings.name, provided);
    }
    if errors.is_empty() { Ok(packs) } else { Err(errors) }
}

/// An optional file that nothing refers to, such as a screen recording, must not fail a pack.
fn assemble_what_fits(
    plan: &Plan,
    pack: &PackPlan,
    chosen: &mut Vec<Chosen>,
    stores: &mut Stores,
    skipped: &mut Vec<PathBuf>,
) -> Result<BakedPack, Vec<Diagnostic>> {
    let errors = match assemble(plan, pack, chosen, stores) {
        Ok(baked) => return Ok(baked),
        Err(errors) => errors,
    };
    let needed: HashSet<&AssetId> = chosen.iter().flat_map(|one| &one.asset.uses).collect();
    let spare: Vec<_> =
        chosen.extract_if(.., |one| one.asset.is_optional() && !needed.contains(one.id)).collect();
    if spare.is_empty() {
        return Err(errors);
    }
    skipped.extend(spare.iter().map(|one| one.asset.path().to_owned()));
    assemble(plan, pack, chosen, stores)
}

fn assemble(
    plan: &Plan,
    pack: &PackPlan,
    chosen: &[Chosen],
    stores: &mut Stores,
) -> Result<BakedPack, Vec<Diagnostic>> {
    let settings = &pack.settings;
    let name = settings.name.to_string();
    size::check(&name, chosen).map_err(|error| {
        let help = "make them smaller, or split the pack into several in voxbake.json".to_owned();
        vec![plan.pack_error(pack, error).with_help(help)]
    })?;
    let entries = stores.entries(settings, chosen)?;
    let file = PackFile::new(entries.infos, entries.payloads, settings.compress)
        .map_err(|error| vec![plan.pack_error(pack, error)])?;
    let models = chosen.iter().filter(|one| one.id.kind == Kind::Model);
    let triangles = models.filter_map(|one| one.asset.import()).map(|import| import.result.triangles).sum();
    let excesses = settings.budget.excesses(&format!("the pack `{name}`"), triangles, file.size());
    if !excesses.is_empty() {
        return Err(excesses.into_iter().map(|excess| plan.pack_error(pack, excess)).collect());
    }
    let contents = chosen.iter().map(|one| one.id.clone()).collect();
    Ok(BakedPack { name, file, contents, triangles })
}
