//! Which assets go into a pack.

use foldhash::{HashMap, HashSet};
use voxcade_pack::Kind;

use crate::catalog::{Asset, Catalog};
use crate::diagnostic::Diagnostic;
use crate::manifest::PackPlan;
use crate::names::AssetId;

/// An asset in a pack.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub id: &'a AssetId,
    pub asset: &'a Asset,
}

/// What the pack's patterns match, and all that this needs, sorted. `provided` is what the packs beneath
/// it hold.
pub fn choose<'a>(
    pack: &PackPlan,
    catalog: &'a Catalog,
    provided: &HashSet<&AssetId>,
) -> Result<Vec<Chosen<'a>>, Vec<Diagnostic>> {
    let available = catalog.unbroken().filter(|(id, _)| !provided.contains(id));
    let available: Vec<Chosen> = available.map(|(id, asset)| Chosen { id, asset }).collect();

    let is_excluded = |asset: &Asset| asset.aliases().iter().any(|alias| pack.exclude.matches(alias));
    let is_included = |candidate: &Chosen| {
        !pack.has_written_include
            || candidate.id.kind == Kind::Game
            || candidate.asset.aliases().iter().any(|alias| pack.include.matches(alias))
    };
    let mut is_chosen: Vec<bool> =
        available.iter().map(|candidate| is_included(candidate) && !is_excluded(candidate.asset)).collect();
    // Only what the patterns did not choose can be added for being needed.
    let others = available.iter().enumerate().filter(|&(index, _)| !is_chosen[index]);
    let others: HashMap<&AssetId, usize> = others.map(|(index, other)| (other.id, index)).collect();
    let mut pending: Vec<usize> = (0..available.len()).filter(|&index| is_chosen[index]).collect();
    let mut errors = Vec::new();
    while let Some(index) = pending.pop() {
        let user = available[index];
        for &index in user.asset.uses.iter().filter_map(|id| others.get(id)) {
            let used = available[index];
            if is_chosen[index] {
                continue;
            }
            if !is_excluded(used.asset) {
                is_chosen[index] = true;
                pending.push(index);
            } else if !catalog.base.contains_key(used.id) {
                let name = &pack.settings.name;
                let message =
                    format!("the {} needs the {}, which the pack `{name}` excludes", user.id, used.id);
                errors.push(user.asset.error(message));
            }
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    Ok(available
        .into_iter()
        .zip(is_chosen)
        .filter_map(|(asset, is_chosen)| is_chosen.then_some(asset))
        .collect())
}
