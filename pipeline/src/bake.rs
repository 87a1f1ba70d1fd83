//! A whole build, from a folder to the bytes of its packs.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use voxcade_pack::{Pack, Table};

use crate::amend::KeptBuild;
use crate::assemble::{Assembler, BakedPack};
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
    /// Whether the saved files were taken into the last build, with no need to check the project again.
    pub is_amended: bool,
    pub(crate) catalog: Arc<Catalog>,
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
        let is_replaced = |id: &&AssetId| self.catalog.assets.get(id).is_some_and(|asset| !asset.is_broken);
        self.catalog.base.keys().filter(is_replaced).cloned().collect()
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

    fn sort(&mut self) {
        self.diagnostics.sort();
        self.diagnostics.dedup();
        self.skipped.sort();
        self.skipped.dedup();
    }

    fn count_imports(&mut self, results: &[JobResult]) {
        for import in results.iter().flatten().filter(|import| !import.result.is_generated) {
            if import.take_freshness() {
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

/// Like [`bake`]. It skips the work whose results `state` has, and leaves this build's there. That is
/// quickest once the last outcome has been dropped.
pub fn rebake(
    options: &Options,
    scan: Scan,
    state: &mut BuildState,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Outcome {
    if let Some(outcome) = amend(options, &scan, state) {
        return outcome;
    }
    let mut outcome = Outcome::default();
    if let Err(errors) = run_stages(options, scan, state, progress, &mut outcome) {
        outcome.diagnostics.extend(errors);
    }
    outcome.sort();
    outcome
}

fn open_cache(options: &Options) -> Option<Cache> {
    options.cache.as_deref().map(|dir| Cache::new(dir, options.frozen_cache))
}

/// None if it takes a whole build.
fn amend(options: &Options, scan: &Scan, state: &mut BuildState) -> Option<Outcome> {
    let last = state.kept.take().filter(|last| last.options == *options)?;
    let cache = open_cache(options);
    let cache = cache.as_ref();
    let build = last.amended(scan, &mut state.imports, &mut state.definitions, cache)?;
    let assembler = Assembler::new(&build.plan, &build.catalog, cache, &state.packs, &mut state.atlases);
    let mut outcome = Outcome {
        packs: assembler.assemble_chosen(&build.choices)?,
        diagnostics: build.diagnostics.clone(),
        skipped: build.skipped.clone(),
        cached: build.definitions.row_files.paths.len(),
        is_amended: true,
        catalog: Arc::clone(&build.catalog),
        ..Outcome::default()
    };
    if let Some(failure) = cache.and_then(Cache::failure) {
        outcome.diagnostics.push(failure);
        outcome.sort();
    }
    outcome.count_imports(&build.imports);
    state.imports.note_counted();
    state.kept = Some(build);
    Some(outcome)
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
    let cache = open_cache(options);
    let cache = cache.as_ref();
    let catalog = Arc::make_mut(&mut outcome.catalog);
    let diagnostics = &mut outcome.diagnostics;
    for path in &options.base {
        Pack::open(path)
            .and_then(|pack| catalog.add_base(pack))
            .map_err(|error| vec![Diagnostic::error(path, error)])?;
    }

    let survey = scan.survey();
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
    let definitions = definitions::enter_all(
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
    let assembled = Assembler::new(&plan, catalog, cache, &state.packs, &mut state.atlases).assemble_all();
    // Only now is it known which files had to be imported again for their bytes.
    outcome.count_imports(&imports);
    outcome.imported += definitions.row_files.imported;
    outcome.cached += definitions.row_files.paths.len() - definitions.row_files.imported;
    let can_be_kept = assembled.errors.is_empty()
        && assembled.skipped.is_empty()
        && !outcome.diagnostics.iter().any(Diagnostic::is_error);
    if can_be_kept && let Some(survey) = survey {
        outcome.sort();
        state.kept = Some(KeptBuild {
            options: options.clone(),
            survey,
            plan,
            imports,
            definitions,
            catalog: Arc::clone(&outcome.catalog),
            diagnostics: outcome.diagnostics.clone(),
            skipped: outcome.skipped.clone(),
            choices: assembled.choices,
        });
    }
    outcome.skipped.extend(assembled.skipped);
    outcome.diagnostics.extend(cache.and_then(Cache::failure));
    if !assembled.errors.is_empty() {
        return Err(assembled.errors);
    }
    outcome.packs = assembled.packs;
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
