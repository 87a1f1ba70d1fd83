//! A whole build, from a folder to the bytes of its packs.

mod job;
mod ledger;
mod listing;
mod memory;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use ledger::Ledger;
pub use listing::Listing;
use listing::stamp_of;
pub use memory::Memory;
use memory::{Known, Linked};
use rayon::prelude::*;
use voxcade_pack::{Kind, MeshMode, Pack};

use crate::assemble::{Atlases, BakedPack, assemble};
use crate::catalog::{AssetInfo, Catalog, Id};
use crate::definitions::Definition;
use crate::formats::Content;
use crate::json::apparent_keys;
use crate::manifest::{MANIFEST_FILE, Plan};
use crate::scan::Source;
use crate::{Cache, Diagnostic, definitions};

/// What to bake.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The source folder.
    pub dir: PathBuf,
    /// The cache folder, if one is to be used.
    pub cache: Option<PathBuf>,
    /// Whether the cache is only read.
    pub frozen_cache: bool,
    /// Packs that references may point into.
    pub base: Vec<PathBuf>,
    /// A mesh mode for every model, whatever the manifest says.
    pub mesh: Option<MeshMode>,
}

/// What a build made and found.
#[derive(Default)]
pub struct Outcome {
    /// The manifest's packs in order, without whatever has errors. None if a pack as a whole has one.
    pub packs: Vec<BakedPack>,
    /// Every error and warning, sorted by file and place.
    pub diagnostics: Vec<Diagnostic>,
    /// Every asset and definition that has no error.
    pub assets: Vec<AssetInfo>,
    /// Definitions without errors of their own that were left out, because they need something that has.
    pub left_out: Vec<(Kind, String)>,
    /// How many files were imported afresh.
    pub baked: usize,
    /// How many came from the cache.
    pub cached: usize,
}

/// Bakes a folder on the current rayon pool, writing nothing but cache entries. `progress` hears how
/// many files are done, and of how many.
pub fn bake(options: &Options, progress: &(dyn Fn(usize, usize) + Sync)) -> Outcome {
    rebake(options, Listing::new(options), &mut Memory::default(), progress)
}

/// Like [`bake`]. It skips the work whose inputs are as `memory` has them, and leaves this build there.
pub fn rebake(
    options: &Options,
    listing: Listing,
    memory: &mut Memory,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Outcome {
    let mut outcome = Outcome::default();
    if let Err(errors) = run(options, listing, memory, progress, &mut outcome) {
        outcome.diagnostics.extend(errors);
        outcome.packs.clear();
    }
    outcome.diagnostics.sort();
    outcome.diagnostics.dedup();
    outcome
}

fn run(
    options: &Options,
    listing: Listing,
    memory: &mut Memory,
    progress: &(dyn Fn(usize, usize) + Sync),
    outcome: &mut Outcome,
) -> Result<(), Vec<Diagnostic>> {
    let (dir, diagnostics) = (&options.dir, &mut outcome.diagnostics);
    if !dir.is_dir() {
        return Err(vec![Diagnostic::error(
            dir,
            if dir.exists() {
                "this is a file, but a folder of sources is needed"
            } else {
                "there is no such folder"
            },
        )]);
    }
    if listing.settings.is_none() || listing.settings != memory.settings {
        *memory = Memory { settings: listing.settings, ..Memory::default() };
    }
    let plan = Plan::load(dir)?;
    let mut catalog = Catalog::default();
    for path in &options.base {
        Pack::open(path)
            .and_then(|pack| catalog.add_base(pack))
            .map_err(|error| vec![Diagnostic::error(path, error)])?;
    }
    let mut sources = listing.sources;
    diagnostics.extend(listing.diagnostics);
    sources.retain(|source| !source.is_in(&plan.ignore));
    diagnostics.extend(plan.idle_rules(&sources));
    for source in sources.extract_if(.., |source| plan.excludes_everywhere(source)) {
        let advice = format!("every pack of {MANIFEST_FILE} excludes {}", source.relative);
        catalog.passed_over.insert(source.name, advice);
    }
    let (texts, files): (Vec<Source>, Vec<Source>) =
        sources.into_iter().partition(|source| source.format.holds(Content::Definitions));
    let cache = options.cache.as_deref().map(|dir| Cache::new(dir, options.frozen_cache));

    let jobs = job::jobs(files, &plan, options.mesh);
    import_all(&jobs, cache.as_ref(), memory, progress, &mut catalog, outcome);

    let diagnostics = &mut outcome.diagnostics;
    let stamp = stamp_of(&texts);
    let linked = memory.linked.take().filter(|linked| Some(linked.texts) == stamp);
    let (mut catalog, found) = match linked.and_then(|linked| linked.with_imports(&catalog)) {
        Some(linked) => (linked.catalog, linked.warnings),
        None => {
            let mut found = Vec::new();
            let read = read_definitions(&texts, &plan, &mut catalog, &mut found);
            definitions::resolve(read, &mut catalog, cache.as_ref(), &mut found);
            (catalog, found)
        }
    };
    diagnostics.extend(found.iter().cloned());
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    // A broken definition may be what uses an asset.
    if is_sound {
        diagnostics.extend(catalog.unused().into_iter().chain(plan.idle_includes(&catalog)));
    }
    diagnostics.extend(cache.and_then(|cache| cache.failure()));
    if catalog.assets.is_empty() && diagnostics.is_empty() {
        diagnostics.push(Diagnostic::warning(
            dir,
            "this folder has no models, pictures, sounds, scripts or definitions",
        ));
    }
    outcome.left_out = catalog.drop_dependents();
    outcome.assets = catalog.infos();
    outcome.packs = assemble_all(&plan, &catalog, &mut memory.atlases)?;
    if let Some(texts) = stamp.filter(|_| is_sound) {
        memory.linked = Some(Linked { texts, catalog, warnings: found });
    }
    Ok(())
}

fn import_all(
    jobs: &[job::Job],
    cache: Option<&Cache>,
    memory: &mut Memory,
    progress: &(dyn Fn(usize, usize) + Sync),
    catalog: &mut Catalog,
    outcome: &mut Outcome,
) {
    let count = AtomicUsize::new(0);
    let import = |job: &job::Job| {
        let known = stamp_of(&job.sources).and_then(|stamp| memory.imports.get(&stamp));
        let result = job.run(known.cloned().unwrap_or_default(), cache);
        progress(count.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
        result
    };
    let results: Vec<_> = jobs.par_iter().with_max_len(1).map(import).collect();
    memory.imports = HashMap::with_capacity(jobs.len());
    for (job, result) in jobs.iter().zip(results) {
        if let Ok(Some(done)) = &result {
            *if done.was_cached { &mut outcome.cached } else { &mut outcome.baked } += 1;
            let known = Known { key: done.key, imported: Some(done.imported.clone()) };
            memory.imports.extend(stamp_of(&job.sources).map(|stamp| (stamp, known)));
        }
        match result.transpose() {
            Some(result) => job.enter(result.map(|done| done.imported), catalog, &mut outcome.diagnostics),
            None => job.pass_over(catalog),
        }
    }
}

fn read_definitions(
    sources: &[Source],
    plan: &Plan,
    catalog: &mut Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Definition> {
    let read = |source| definitions::read(source, &plan.settings(source));
    let mut all = Vec::new();
    for result in sources.par_iter().map(read).collect::<Vec<_>>() {
        match result {
            Ok((definitions, found)) => {
                all.extend(definitions);
                diagnostics.extend(found);
            }
            Err(error) => {
                catalog.unparsed.extend(apparent_keys(&error.path));
                diagnostics.push(error);
            }
        }
    }
    all
}

fn assemble_all(
    plan: &Plan,
    catalog: &Catalog,
    atlases: &mut Atlases,
) -> Result<Vec<BakedPack>, Vec<Diagnostic>> {
    let (mut packs, mut errors, mut stacks) = (Vec::new(), Vec::new(), BTreeMap::<&str, BTreeSet<Id>>::new());
    let mut old_atlases = std::mem::take(atlases);
    for pack in &plan.packs {
        let mut provided = stacks.get(&*pack.settings.base).cloned().unwrap_or_default();
        match assemble(pack, catalog, &provided, [&mut old_atlases, atlases]) {
            Ok(baked) => {
                provided.extend(baked.contents.iter().cloned());
                packs.push(baked);
            }
            Err(found) => errors.extend(found),
        }
        stacks.insert(&pack.settings.name, provided);
    }
    if errors.is_empty() { Ok(packs) } else { Err(errors) }
}
