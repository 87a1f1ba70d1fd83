//! The seventh stage: each pack of the manifest is put together from the catalog.

mod choose;
mod stores;

mod atlas;
mod entries;
mod size;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use atlas::Atlases;
use choose::{Chooser, Chosen, available};
use foldhash::HashSet;
use stores::Stores;
use voxcade_pack::Kind;

use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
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
    pub contents: Arc<BTreeSet<AssetId>>,
    /// The triangles of its models, each at its heaviest frame.
    pub triangles: u64,
}

/// What a pack holds. It stays the same for as long as the catalog has the same names and references.
pub struct Choice {
    /// Among all that can go into packs.
    indices: Vec<usize>,
    contents: Arc<BTreeSet<AssetId>>,
}

impl Choice {
    fn of(chosen: &[Chosen]) -> Self {
        let contents = Arc::new(chosen.iter().map(|one| one.id.clone()).collect());
        Self { indices: chosen.iter().map(|one| one.index).collect(), contents }
    }
}

/// The packs of a manifest.
#[derive(Default)]
pub struct Assembled {
    pub packs: Vec<BakedPack>,
    /// One for each pack.
    pub choices: Vec<Choice>,
    /// The optional files that a pack had no room for.
    pub skipped: Vec<PathBuf>,
    /// If there are any, `packs` and `choices` lack some.
    pub errors: Vec<Diagnostic>,
}

pub struct Assembler<'a> {
    plan: &'a Plan,
    catalog: &'a Catalog,
    stores: Stores<'a>,
    atlases: &'a mut Atlases,
}

impl<'a> Assembler<'a> {
    pub fn new(
        plan: &'a Plan,
        catalog: &'a Catalog,
        cache: Option<&'a Cache>,
        last_packs: &[WrittenPack],
        atlases: &'a mut Atlases,
    ) -> Self {
        let names: HashSet<&str> = plan.packs.iter().map(|pack| &*pack.settings.name).collect();
        atlases.retain(|name, _| names.contains(name.as_str()));
        Self { plan, catalog, stores: Stores { cache, old_packs: OldPacks::open(last_packs) }, atlases }
    }

    pub fn assemble_all(mut self) -> Assembled {
        let mut all = Assembled::default();
        let mut chooser = Chooser::new(self.plan, self.catalog);
        for (index, pack) in self.plan.packs.iter().enumerate() {
            let baked = chooser.choose(index).and_then(|mut chosen| {
                let baked = self.assemble_what_fits(pack, &mut chosen, &mut all.skipped)?;
                chooser.settle(index, &chosen);
                Ok(baked)
            });
            match baked {
                Ok((baked, choice)) => {
                    all.packs.push(baked);
                    all.choices.push(choice);
                }
                Err(errors) => all.errors.extend(errors),
            }
        }
        all
    }

    /// The same with the choices of an earlier build. None if any pack has an error.
    pub fn assemble_chosen(mut self, choices: &[Choice]) -> Option<Vec<BakedPack>> {
        let available = available(self.catalog);
        let mut packs = Vec::new();
        for (pack, choice) in self.plan.packs.iter().zip(choices) {
            let chosen: Vec<Chosen> = choice.indices.iter().map(|&index| available[index]).collect();
            packs.push(self.assemble(pack, &chosen, choice).ok()?);
        }
        Some(packs)
    }

    /// An optional file that nothing refers to, such as a screen recording, must not fail a pack.
    fn assemble_what_fits(
        &mut self,
        pack: &PackPlan,
        chosen: &mut Vec<Chosen>,
        skipped: &mut Vec<PathBuf>,
    ) -> Result<(BakedPack, Choice), Vec<Diagnostic>> {
        let choice = Choice::of(chosen);
        let errors = match self.assemble(pack, chosen, &choice) {
            Ok(baked) => return Ok((baked, choice)),
            Err(errors) => errors,
        };
        let needed: HashSet<&AssetId> = chosen.iter().flat_map(|one| &one.asset.uses).collect();
        let spare: Vec<_> =
            chosen.extract_if(.., |one| one.asset.is_optional() && !needed.contains(one.id)).collect();
        if spare.is_empty() {
            return Err(errors);
        }
        skipped.extend(spare.iter().map(|one| one.asset.path().to_owned()));
        let choice = Choice::of(chosen);
        Ok((self.assemble(pack, chosen, &choice)?, choice))
    }

    fn assemble(
        &mut self,
        pack: &PackPlan,
        chosen: &[Chosen],
        choice: &Choice,
    ) -> Result<BakedPack, Vec<Diagnostic>> {
        let plan = self.plan;
        let settings = &pack.settings;
        let name = settings.name.to_string();
        size::check(&name, chosen).map_err(|error| {
            let help = "make them smaller, or split the pack into several in voxbake.json".to_owned();
            vec![plan.pack_error(pack, error).with_help(help)]
        })?;
        let mut entries = atlas::entries(settings, chosen, &self.stores, self.atlases)?;
        entries::add_plain(&mut entries, settings, chosen, &self.stores)?;
        if settings.compress {
            entries::compress(&mut entries);
        }
        let file = PackFile::new(entries.infos, entries.payloads, settings.compress)
            .map_err(|error| vec![plan.pack_error(pack, error)])?;
        let models = chosen.iter().filter(|one| one.id.kind == Kind::Model);
        let triangles =
            models.filter_map(|one| one.asset.import()).map(|import| import.result.triangles).sum();
        let excesses = settings.budget.excesses(&format!("the pack `{name}`"), triangles, file.size());
        if !excesses.is_empty() {
            return Err(excesses.into_iter().map(|excess| plan.pack_error(pack, excess)).collect());
        }
        Ok(BakedPack { name, file, contents: Arc::clone(&choice.contents), triangles })
    }
}
