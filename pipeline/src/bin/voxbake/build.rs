//! `build` and `check`.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use pipeline::{Diagnostic, Ledger, Listing, Memory, OUTPUT_FOLDER, Options, Outcome};
use serde::Deserialize;

use crate::arguments::{Output, Sources, cache_dir, source_dir};
use crate::reply::{Console, Reply};
use crate::report;
use crate::summary::Summary;

/// Builds, or only checks if there is no `output`.
pub fn run(sources: &Sources, output: Option<&Output>, console: &Console) -> Reply {
    let (started, options) = (Instant::now(), options(sources, output));
    let listing = Listing::new(&options);
    // A report shows every asset, so it needs them all at hand.
    let ledger = output
        .filter(|output| output.report.is_none())
        .and_then(|output| Ledger::open(&options, output.output.as_deref(), &listing));
    let standing = ledger.as_ref().and_then(|ledger| Summary::deserialize(ledger.standing_summary()?).ok());
    if let Some(summary) = standing.filter(|summary| passes(sources, &summary.diagnostics)) {
        return summary.repeated().reply(true, started);
    }
    // The program is about to end, which frees these at no cost.
    let mut memory = ManuallyDrop::new(ledger.as_ref().map(Ledger::memory).unwrap_or_default());
    let mut outcome = ManuallyDrop::new(bake(&options, listing, &mut memory, console));
    let (summary, passed) = deliver(&mut outcome, sources, output, true);
    if let Some(ledger) = ledger.filter(|_| summary.written) {
        let paths = pack_paths(&outcome, output);
        ledger.save(&memory, &outcome.packs, &paths, serde_json::to_value(&summary).ok().filter(|_| passed));
    }
    summary.reply(passed, started)
}

/// Builds for a watcher. The next save replaces its packs, so it does not wait for the disk.
pub fn again(sources: &Sources, output: &Output, memory: &mut Memory, console: &Console) -> Reply {
    let (started, options) = (Instant::now(), options(sources, Some(output)));
    let mut outcome = bake(&options, Listing::new(&options), memory, console);
    let (summary, passed) = deliver(&mut outcome, sources, Some(output), false);
    summary.reply(passed, started)
}

fn options(sources: &Sources, output: Option<&Output>) -> Options {
    Options {
        dir: source_dir(sources.dir.clone()),
        cache: cache_dir(sources.cache.clone()).filter(|_| !sources.no_cache),
        frozen_cache: output.is_none(),
        base: sources.base.clone(),
        mesh: sources.mesh,
    }
}

fn bake(options: &Options, listing: Listing, memory: &mut Memory, console: &Console) -> Outcome {
    let bar = if console.shows_progress() { ProgressBar::no_length() } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("Baking {wide_bar} {pos}/{len}");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let outcome = pipeline::rebake(options, listing, memory, &|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    outcome
}

fn passes(sources: &Sources, diagnostics: &[Diagnostic]) -> bool {
    !diagnostics.iter().any(|diagnostic| diagnostic.is_error() || sources.deny_warnings)
}

/// Writes the packs and the report, and says whether the sources passed.
fn deliver(outcome: &mut Outcome, sources: &Sources, output: Option<&Output>, sync: bool) -> (Summary, bool) {
    let (passed, paths) = (passes(sources, &outcome.diagnostics), pack_paths(outcome, output));
    let mut written = false;
    if let Some(output) = output {
        if passed || output.keep_going {
            written = write_packs(outcome, &paths, &sources.base, sync)
                .map_err(|error| outcome.diagnostics.push(error))
                .is_ok()
                && !paths.is_empty();
        }
        if let Some(path) = &output.report {
            outcome.diagnostics.extend(report::write(outcome, path).err());
        }
    }
    (Summary::new(outcome, &paths, written), passed)
}

fn pack_paths(outcome: &Outcome, output: Option<&Output>) -> Vec<PathBuf> {
    let first = output.and_then(|output| output.output.as_deref());
    let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = first.filter(is_folder).or(first.and_then(Path::parent)).unwrap_or(Path::new(OUTPUT_FOLDER));
    let mut paths: Vec<_> =
        outcome.packs.iter().map(|pack| folder.join(format!("{}.vxpack", pack.name))).collect();
    if let Some((path, first)) = paths.first_mut().zip(first.filter(|first| !is_folder(first))) {
        *path = first.to_owned();
    }
    paths
}

fn write_packs(outcome: &Outcome, paths: &[PathBuf], base: &[PathBuf], sync: bool) -> Result<(), Diagnostic> {
    for (index, path) in paths.iter().enumerate() {
        let real = path.canonicalize().ok();
        let mut inputs = base.iter().chain(
            outcome
                .assets
                .iter()
                .map(|asset| &asset.path)
                .filter(|source| source.file_name() == path.file_name()),
        );
        if paths[..index].contains(path) {
            return Err(Diagnostic::error(
                path,
                "two packs would be written to this file; give `-o` another name",
            ));
        } else if real.is_some() && inputs.any(|input| input.canonicalize().ok() == real) {
            return Err(Diagnostic::error(
                path,
                "this file is an input of the build, so it was not overwritten; name another with `-o`",
            ));
        }
    }
    outcome.packs.iter().zip(paths).try_for_each(|(pack, path)| pack.file.write(path, sync))
}
