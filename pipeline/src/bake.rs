//! A whole build, from a folder to the bytes of its packs.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use voxcade_pack::{Pack, Table};

use crate::assemble::{self, BakedPack};
use crate::cache::Cache;
use crate::catalog::{AssetInfo, Catalog};
use crate::diagnostic::Diagnostic;
use crate::enter::{self, SetAside};
use crate::idle::{self, IdleExcludes};
use crate::imported::Labels;
use crate::job::{self, JobResult};
use crate::manifest::Plan;
use crate::names::AssetId;
use crate::options::Options;
use crate::scan::Scan;
use crate::state::BuildState;
use crate::tables::RowFiles;
use crate::{definitions, select};

/// What a build made and found.
#[derive(Default)]
pub struct Outcome {
    /// The manifest's packs in order, without whatever has errors. None if a pack as a whole has one.
    pub packs: Vec<BakedPack>,
    /// Every error and warning, sorted by file and place.
    pub diagnostics: Vec<Diagnostic>,
    /// Definitions without errors of their own that were left out, because they need something that has.
    pub left_out: Vec<AssetId>,
    /// Art and sound files that were not baked, because of their format.
    pub skipped: Vec<PathBuf>,
    /// How many files were imported afresh.
    pub imported: usize,
    /// How many were known from the cache or the last build.
    pub cached: usize,
    pub(crate) catalog: Catalog,
}

impl Outcome {
    /// Every asset and definition that has no error, sorted.
    pub fn assets(&self) -> Vec<AssetInfo> {
        self.catalog.unbroken().map(|(id, asset)| asset.info(id)).collect()
    }

    /// How many [`Self::assets`] there are.
    pub fn asset_count(&self) -> usize {
        self.catalog.unbroken().count()
    }

    /// The name of everything that people wrote or drew, with errors or without.
    pub fn authored(&self) -> impl Iterator<Item = &AssetId> {
        self.catalog.assets.iter().filter(|(_, asset)| !asset.is_generated()).map(|(id, _)| id)
    }

    /// What has no error and takes the place of something in a base pack, sorted.
    pub fn replaced(&self) -> Vec<AssetId> {
        let ids = self.catalog.unbroken().map(|(id, _)| id);
        ids.filter(|id| self.catalog.base.contains_key(id)).cloned().collect()
    }

    /// A table of the project or of a base pack, unless it has errors of its own.
    pub fn table(&self, name: &str) -> Option<Table<'_>> {
        self.catalog.table(name)
    }

    /// The clips, attachment points and parts of a model or a sprite.
    pub fn labels(&self, id: &AssetId) -> Option<Cow<'_, Labels>> {
        self.catalog.labels(id)
    }

    /// Each asset and definition with its file, with errors or without.
    pub fn sources(&self) -> impl Iterator<Item = (&AssetId, &Path)> {
        self.catalog.assets.iter().map(|(id, asset)| (id, asset.path()))
    }

    /// The file of each asset and definition.
    pub fn source_paths(&self) -> impl Iterator<Item = &Path> {
        self.catalog.assets.values().map(|asset| asset.path())
    }

    fn count_imports(&mut self, results: &[JobResult]) {
        for import in results.iter().flatten().filter(|import| !import.result.is_generated) {
            if import.is_fresh() {
                self.imported += 1;
            } else {
                self.cached += 1;
            }
        }
    }
}

/// Bakes a folder on the current rayon pool, writing nothing but cache entries. `progress` hears how
/// many files are done, and of how many.
pub fn bake(options: &Options, progress: &(dyn Fn(usize, usize) + Sync)) -> Outcome {
    rebake(options, Scan::new(&options.dir, &options.base), &mut BuildState::default(), progress)
}

/// Like [`bake`]. It skips the work whose results `state` has, and leaves this build's there.
pub fn rebake(
    options: &Options,
    scan: Scan,
    state: &mut BuildState,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Outcome {
    let mut outcome = Outcome::default();
    if let Err(errors) = run_stages(options, scan, state, progress, &mut outcome) {
        outcome.diagnostics.extend(errors);
    }
    outcome.diagnostics.sort();
    outcome.diagnostics.dedup();
    outcome.skipped.sort();
    outcome.skipped.dedup();
    outcome
}

fn run_stages(
    options: &Options,
    scan: Scan,
    state: &mut BuildState,
    progress: &(dyn Fn(usize, usize) + Sync),
    outcome: &mut Outcome,
) -> Result<(), Vec<Diagnostic>> {
    check_folder(&options.dir).map_err(|error| vec![error])?;
    let plan = Plan::load(&options.dir)?;
    let cache = options.cache.as_deref().map(|dir| Cache::new(dir, options.frozen_cache));
    let cache = cache.as_ref();
    let catalog = &mut outcome.catalog;
    let diagnostics = &mut outcome.diagnostics;
    for path in &options.base {
        Pack::open(path)
            .and_then(|pack| catalog.add_base(pack))
            .map_err(|error| vec![Diagnostic::error(path, error)])?;
    }

    let row_files = RowFiles::of(&scan);
    let idle_excludes = IdleExcludes::after_scan(&plan, &scan);
    let selection = select::select(scan, &plan, options.mesh);
    diagnostics.extend(idle::idle_rules(&plan, &selection));
    diagnostics.extend(selection.diagnostics);

    let imports = job::import_all(selection.assets, &mut state.imports, cache, progress);
    let mut set_aside = SetAside::default();
    enter::enter_all(&imports, catalog, &mut set_aside, diagnostics);
    enter::pass_over(&selection.excluded, &selection.unread, catalog, &mut set_aside);

    let generated = &set_aside.generated_scripts;
    let row_counts = definitions::enter_all(
        &selection.definitions,
        &row_files,
        generated,
        catalog,
        &mut state.definitions,
        cache,
        diagnostics,
    );

    enter::drop_strays(catalog, &mut set_aside, diagnostics);
    enter::drop_textures(catalog, state.imports.side_files());

    // A broken definition may be what uses an asset.
    if !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.extend(idle::unused_assets(catalog));
        diagnostics.extend(idle::idle_patterns(&plan, idle_excludes, catalog));
    }
    if catalog.assets.is_empty() && diagnostics.is_empty() {
        let message = "this folder has no models, pictures, sounds, scripts or definitions";
        diagnostics.push(Diagnostic::warning(&options.dir, message));
    }

    outcome.left_out = catalog.drop_dependents();
    outcome.skipped = set_aside.skipped;
    let packs =
        assemble::assemble_all(&plan, catalog, cache, &state.packs, &mut state.atlases, &mut outcome.skipped);
    diagnostics.extend(cache.and_then(Cache::failure));
    // Only now is it known which files had to be imported again for their bytes.
    outcome.count_imports(&imports);
    outcome.imported += row_counts.imported;
    outcome.cached += row_counts.cached;
    outcome.packs = packs?;
    Ok(())
}

fn check_folder(dir: &Path) -> Result<(), Diagnostic> {
    if dir.is_dir() {
        Ok(())
    } else if dir.exists() {
        Err(Diagnostic::error(dir, "this is a file, but a folder of sources is needed"))
    } else {
        Err(Diagnostic::error(dir, "there is no such folder"))
    }
}
