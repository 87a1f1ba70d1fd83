//! `build` and `check`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use pipeline::{Diagnostic, Memory, OUTPUT_FOLDER, Options, Outcome};
use serde_json::json;
use voxcade_pack::Pack;

use crate::arguments::{Output, Sources, cache_dir, source_dir};
use crate::reply::{Console, Reply, bytes, count, hex};
use crate::report;

/// Builds, or only checks if there is no `output`.
pub fn run(sources: &Sources, output: Option<&Output>, console: &Console) -> Reply {
    again(sources, output, None, console)
}

/// Like `run`, for a watcher that has a `memory`.
pub fn again(
    sources: &Sources,
    output: Option<&Output>,
    memory: Option<&mut Memory>,
    console: &Console,
) -> Reply {
    // The next save replaces a watcher's packs, so it does not wait for the disk.
    let write = if memory.is_some() { voxcade_files::write_unsynced } else { voxcade_files::write };
    let started = Instant::now();
    let options = Options {
        dir: source_dir(sources.dir.clone()),
        cache: cache_dir(sources.cache.clone()).filter(|_| !sources.no_cache),
        frozen_cache: output.is_none(),
        base: sources.base.clone(),
        mesh: sources.mesh,
    };
    let bar = if console.shows_progress() { ProgressBar::no_length() } else { ProgressBar::hidden() };
    bar.set_style(
        ProgressStyle::with_template("Baking {wide_bar} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let mut outcome = pipeline::rebake(&options, memory, &|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();

    let passed = !outcome.diagnostics.iter().any(|diagnostic| diagnostic.is_error() || sources.deny_warnings);
    let paths = pack_paths(&outcome, output.and_then(|output| output.output.as_deref()));
    let mut written = false;
    if let Some(output) = output {
        if passed || output.keep_going {
            written = write_packs(&outcome, &paths, &sources.base, write)
                .map_err(|error| outcome.diagnostics.push(error))
                .is_ok()
                && !paths.is_empty();
        }
        if let Some(path) = &output.report {
            outcome.diagnostics.extend(report::write(&outcome, path).err());
        }
    }
    reply(outcome, &paths, (passed, written), started)
}

fn pack_paths(outcome: &Outcome, first: Option<&Path>) -> Vec<PathBuf> {
    let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = first.filter(is_folder).or(first.and_then(Path::parent)).unwrap_or(Path::new(OUTPUT_FOLDER));
    let mut paths: Vec<_> =
        outcome.packs.iter().map(|pack| folder.join(format!("{}.vxpack", pack.name))).collect();
    if let Some((path, first)) = paths.first_mut().zip(first.filter(|first| !is_folder(first))) {
        *path = first.to_owned();
    }
    paths
}

fn write_packs(
    outcome: &Outcome,
    paths: &[PathBuf],
    base: &[PathBuf],
    write: fn(&Path, &[u8]) -> Result<(), voxcade_files::FileError>,
) -> Result<(), Diagnostic> {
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
    for (pack, path) in outcome.packs.iter().zip(paths) {
        // Leaving an equal file alone spares whatever watches it.
        if !(path.is_file() && holds(path, &pack.bytes).unwrap_or(false)) {
            write(path, &pack.bytes)?;
        }
    }
    Ok(())
}

/// A pack that differs does so in its header, so little of it is read.
fn holds(path: &Path, bytes: &[u8]) -> std::io::Result<bool> {
    let (mut file, mut block) = (std::fs::File::open(path)?, vec![0; 1 << 16]);
    for wanted in bytes.chunks(block.len()) {
        let found = &mut block[..wanted.len()];
        file.read_exact(found)?;
        if found != wanted {
            return Ok(false);
        }
    }
    Ok(file.read(&mut block)? == 0)
}

fn reply(outcome: Outcome, paths: &[PathBuf], (passed, written): (bool, bool), started: Instant) -> Reply {
    let errors = outcome.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let (warnings, seconds) = (outcome.diagnostics.len() - errors, started.elapsed().as_secs_f64());
    let (mut packs, mut names) = (Vec::new(), Vec::new());
    for (pack, path) in outcome.packs.into_iter().zip(paths) {
        let size = pack.bytes.len();
        names.push(format!("{} ({})", path.display(), bytes(size as u64)));
        packs.push(json!({
            "name": pack.name, "file": path.to_string_lossy(), "written": written, "bytes": size, "assets": pack.contents.len(),
            "triangles": pack.triangles, "contentHash": Pack::from_vec(pack.bytes).ok().map(|pack| hex(&pack.content_hash())),
        }));
    }
    let assets = count(outcome.assets.len(), "asset");
    let mut summary = match (written, passed && errors == 0) {
        (true, _) => format!(
            "Baked {assets} into {} in {seconds:.2} s: {} imported, {} cached",
            names.join(", "),
            count(outcome.baked, "file"),
            outcome.cached
        ),
        (false, true) => format!("Checked {assets} in {seconds:.2} s"),
        (false, false) => "Failed, and wrote no pack".to_owned(),
    };
    let left_out = if written { outcome.left_out.len() } else { 0 };
    for (number, thing, more) in [
        (errors, "error", ""),
        (warnings, "warning", ""),
        (left_out, "definition", " left out for what they need"),
    ] {
        if number > 0 {
            summary += &format!("; {}{more}", count(number, thing));
        }
    }
    if !passed && errors == 0 {
        summary += ", which `--deny-warnings` does not allow";
    }
    let left_out: Vec<_> =
        outcome.left_out.iter().map(|(kind, name)| json!({"kind": kind.name(), "name": name})).collect();
    let json = json!({
        "packs": packs, "assets": outcome.assets.len(), "imported": outcome.baked, "cached": outcome.cached,
        "errors": errors, "warnings": warnings, "leftOut": left_out, "seconds": seconds,
    });
    Reply { json, summary, diagnostics: outcome.diagnostics, failed: !passed, ..Reply::default() }
}
