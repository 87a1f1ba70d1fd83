//! `build` and `check`, and each build of `watch`.

use std::collections::HashSet;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use pipeline::{
    BuildState, Diagnostic, Emit, OUTPUT_FOLDER, Options, Outcome, SavedState, Scan, has_source_extension,
};

use crate::arguments::{Output, Sources, cache_dir, source_dir};
use crate::emit::Readback;
use crate::reply::{Console, Reply};
use crate::report;
use crate::summary::Summary;

/// One call of `build`, `check` or `watch`.
pub struct Builder<'a> {
    pub options: Options,
    /// None for `check`.
    output: Option<&'a Output>,
    deny_warnings: bool,
    console: &'a Console,
}

/// Builds, or only checks if there is no `output`.
pub fn run(sources: &Sources, output: Option<&Output>, console: &Console) -> Reply {
    let started = Instant::now();
    let builder = Builder::new(sources, output, console);
    let scan = builder.scan();
    let saved = builder.saved_state(&scan);
    // The saved summary vouches for the packs alone.
    let is_emitting = output.is_some_and(|output| output.emit.is_some());
    if !is_emitting
        && let Some(summary) = saved.as_ref().and_then(SavedState::summary_if_unchanged::<Summary>)
        && builder.passes(&summary.diagnostics)
    {
        return summary.repeated().reply(started);
    }
    // The program is about to end, which frees these at no cost.
    let mut state = ManuallyDrop::new(saved.as_ref().map(SavedState::load).unwrap_or_default());
    let mut outcome = ManuallyDrop::new(builder.bake(scan, &mut state));
    let summary = builder.deliver(&mut outcome, &mut state, true);
    if let Some(saved) = saved
        && summary.is_written()
    {
        saved.save(&state, summary.packs.len(), (summary.passed && !is_emitting).then_some(&summary));
    }
    summary.reply(started)
}

impl<'a> Builder<'a> {
    pub fn new(sources: &Sources, output: Option<&'a Output>, console: &'a Console) -> Self {
        let options = Options {
            dir: source_dir(sources.dir.clone()),
            cache: if sources.no_cache { None } else { cache_dir(sources.cache.clone()) },
            frozen_cache: output.is_none(),
            base: sources.base.clone(),
            mesh: sources.mesh,
        };
        Self { options, output, deny_warnings: sources.deny_warnings, console }
    }

    pub fn scan(&self) -> Scan {
        Scan::new(&self.options.dir, &self.options.base)
    }

    /// A report is written every time and shows every asset, so it starts from nothing.
    pub fn saved_state(&self, scan: &Scan) -> Option<SavedState> {
        let output = self.output.filter(|output| output.report.is_none())?;
        SavedState::open(&self.options, output.output.as_deref(), scan)
    }

    pub fn bake(&self, scan: Scan, state: &mut BuildState) -> Outcome {
        let bar =
            if self.console.shows_progress() { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("Baking {wide_bar} {pos}/{len}");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let outcome = pipeline::rebake(&self.options, scan, state, &|done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        outcome
    }

    /// Writes the packs, the emitted files and the report. With `sync` it waits for the disk.
    pub fn deliver(&self, outcome: &mut Outcome, state: &mut BuildState, sync: bool) -> Summary {
        let paths = pack_paths(outcome, self.output.and_then(|output| output.output.as_deref()));
        let mut summary = Summary::new(outcome, &paths, self.passes(&outcome.diagnostics));
        let Some(output) = self.output else { return summary };
        let report = output.report.as_ref().map(|path| (path, report::describe(outcome)));
        if summary.passed || output.keep_going {
            let written = self.write(outcome, &paths, sync, state, &mut summary);
            summary.diagnostics.extend(written.err());
        }
        if let Some((path, description)) = report {
            let written = report::write(path, &summary.diagnostics, description);
            summary.diagnostics.extend(written.err());
        }
        summary
    }

    fn write(
        &self,
        outcome: &mut Outcome,
        paths: &[PathBuf],
        sync: bool,
        state: &mut BuildState,
        summary: &mut Summary,
    ) -> Result<(), Diagnostic> {
        self.check_paths(outcome, paths)?;
        let packs = std::mem::take(&mut outcome.packs);
        let Some(folder) = self.output.and_then(|output| output.emit.as_deref()) else {
            summary.note_write(pipeline::write_packs(packs, paths, sync, state));
            return Ok(());
        };
        let emit = Emit { folder, sources: &self.options.dir, outcome };
        emit.check()?;
        let readback = Readback::new(&packs, paths);
        summary.note_write(pipeline::write_packs(packs, paths, sync, state));
        if summary.is_written() {
            let emitted = emit.run(&readback.open()?, sync, state, &mut summary.diagnostics)?;
            summary.emitted = Some((folder.to_owned(), emitted));
            summary.passed = self.passes(&summary.diagnostics);
        }
        Ok(())
    }

    pub fn passes(&self, diagnostics: &[Diagnostic]) -> bool {
        !diagnostics
            .iter()
            .any(|diagnostic| diagnostic.is_error() || self.deny_warnings && diagnostic.is_warning())
    }

    fn check_paths(&self, outcome: &Outcome, paths: &[PathBuf]) -> Result<(), Diagnostic> {
        let named_as_sources = paths.iter().filter(|path| has_source_extension(path));
        let file_names: HashSet<_> = named_as_sources.map(|path| path.file_name()).collect();
        let is_namesake = |source: &&Path| !file_names.is_empty() && file_names.contains(&source.file_name());
        let namesakes = outcome.source_paths().filter(is_namesake);
        let inputs = self.options.base.iter().map(PathBuf::as_path).chain(namesakes);
        let inputs: HashSet<_> = inputs.filter_map(|input| input.canonicalize().ok()).collect();
        let mut earlier = HashSet::new();
        for path in paths {
            if !earlier.insert(path) && !is_nowhere(path) {
                let message = "two packs would be written to this file; give `-o` another name";
                return Err(Diagnostic::error(path, message));
            }
            if path.canonicalize().is_ok_and(|real| inputs.contains(&real)) {
                let message =
                    "this file is an input of the build, so it was not overwritten; name another with `-o`";
                return Err(Diagnostic::error(path, message));
            }
        }
        Ok(())
    }
}

/// As `-o`, this device takes every pack, since nothing belongs beside it.
fn is_nowhere(path: &Path) -> bool {
    if cfg!(windows) { path.as_os_str().eq_ignore_ascii_case("nul") } else { path == Path::new("/dev/null") }
}

/// `output` is the first pack's file, or a folder for them all.
fn pack_paths(outcome: &Outcome, output: Option<&Path>) -> Vec<PathBuf> {
    if let Some(nowhere) = output.filter(|path| is_nowhere(path)) {
        return vec![nowhere.to_owned(); outcome.packs.len()];
    }
    let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let first_file = output.filter(|path| !is_folder(path));
    let folder = first_file.map_or(output, Path::parent).unwrap_or(Path::new(OUTPUT_FOLDER));
    let mut paths: Vec<_> =
        outcome.packs.iter().map(|pack| folder.join(format!("{}.vxpack", pack.name))).collect();
    if let Some(file) = first_file
        && let Some(first) = paths.first_mut()
    {
        *first = file.to_owned();
    }
    paths
}
