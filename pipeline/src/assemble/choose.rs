//! Which assets go into a pack.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use voxcade_pack::Kind;

use crate::catalog::{Asset, Catalog};
use crate::diagnostic::Diagnostic;
use crate::manifest::Plan;
use crate::names::AssetId;

/// An asset in a pack.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub id: &'a AssetId,
    pub asset: &'a Asset,
    /// Its place among all that can go into packs.
    pub index: usize,
}

/// All that can go into packs, sorted.
pub fn available(catalog: &Catalog) -> Vec<Chosen<'_>> {
    catalog.unbroken().enumerate().map(|(index, (id, asset))| Chosen { id, asset, index }).collect()
}

/// Sorts a catalog into packs. Each asset meets the patterns once, so a pack costs only what it takes.
///
/// Assets are known by their indices in `available`, and packs by theirs in the manifest.
pub struct Chooser<'a> {
    plan: &'a Plan,
    catalog: &'a Catalog,
    /// Sorted.
    available: Vec<Chosen<'a>>,
    indices: OnceCell<HashMap<&'a AssetId, usize>>,
    /// For each pack, what its `include` matches. Empty if it has none written.
    included: Vec<Vec<usize>>,
    /// For each pack, what its `exclude` matches.
    excluded: Vec<HashSet<usize>>,
    /// For each pack, the one beneath it.
    bases: Vec<Option<usize>>,
    is_base: Vec<bool>,
    /// The packs that hold each asset, as far as they are the base of another.
    holders: HashMap<&'a AssetId, Vec<usize>>,
}

impl<'a> Chooser<'a> {
    pub fn new(plan: &'a Plan, catalog: &'a Catalog) -> Self {
        let available = available(catalog);
        let mut included = vec![Vec::new(); plan.packs.len()];
        let mut excluded = vec![HashSet::default(); plan.packs.len()];
        for &Chosen { id, asset, index } in &available {
            if id.kind == Kind::Game {
                included.iter_mut().for_each(|assets| assets.push(index));
            } else {
                for pack in plan.includes.packs_matching(asset.aliases()) {
                    included[pack].push(index);
                }
            }
            for pack in plan.excludes.packs_matching(asset.aliases()) {
                excluded[pack].insert(index);
            }
        }
        let by_name: HashMap<&str, usize> =
            plan.packs.iter().map(|pack| &*pack.settings.name).zip(0..).collect();
        let bases: Vec<_> =
            plan.packs.iter().map(|pack| by_name.get(&*pack.settings.base).copied()).collect();
        let mut is_base = vec![false; bases.len()];
        for &base in bases.iter().flatten() {
            is_base[base] = true;
        }
        let indices = OnceCell::new();
        Self {
            plan,
            catalog,
            available,
            indices,
            included,
            excluded,
            bases,
            is_base,
            holders: HashMap::default(),
        }
    }

    /// Notes what a pack has come to hold, which the packs over it then leave out.
    pub fn settle(&mut self, pack: usize, chosen: &[Chosen<'a>]) {
        if self.is_base[pack] {
            for one in chosen {
                self.holders.entry(one.id).or_default().push(pack);
            }
        }
    }

    /// What the pack's patterns match, and all that this needs, sorted.
    pub fn choose(&self, pack: usize) -> Result<Vec<Chosen<'a>>, Vec<Diagnostic>> {
        let beneath: HashSet<usize> =
            std::iter::successors(self.bases[pack], |&base| self.bases[base]).collect();
        let is_provided = |index: usize| {
            let holders = self.holders.get(self.available[index].id);
            holders.is_some_and(|holders| holders.iter().any(|holder| beneath.contains(holder)))
        };
        let excluded = &self.excluded[pack];
        let has_written_include = self.plan.packs[pack].has_written_include;
        let mut chosen = if has_written_include {
            self.included[pack].clone()
        } else {
            (0..self.available.len()).collect()
        };
        chosen.retain(|index| !excluded.contains(index) && !is_provided(*index));
        // Only what the patterns did not choose can be added for being needed.
        if has_written_include || !excluded.is_empty() {
            self.add_needed(pack, &mut chosen, is_provided)?;
        }
        Ok(chosen.into_iter().map(|index| self.available[index]).collect())
    }

    fn add_needed(
        &self,
        pack: usize,
        chosen: &mut Vec<usize>,
        is_provided: impl Fn(usize) -> bool,
    ) -> Result<(), Vec<Diagnostic>> {
        let indices = self.indices.get_or_init(|| self.available.iter().map(|one| one.id).zip(0..).collect());
        let mut is_chosen: HashSet<usize> = chosen.iter().copied().collect();
        let mut pending = chosen.clone();
        let mut errors = Vec::new();
        while let Some(index) = pending.pop() {
            let user = self.available[index];
            for &index in user.asset.uses.iter().filter_map(|id| indices.get(id)) {
                let used = self.available[index];
                if is_chosen.contains(&index) || is_provided(index) {
                    continue;
                }
                if !self.excluded[pack].contains(&index) {
                    is_chosen.insert(index);
                    chosen.push(index);
                    pending.push(index);
                } else if !self.catalog.base.contains_key(used.id) {
                    let name = &self.plan.packs[pack].settings.name;
                    let message =
                        format!("the {} needs the {}, which the pack `{name}` excludes", user.id, used.id);
                    errors.push(user.asset.error(message));
                }
            }
        }
        chosen.sort();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}
