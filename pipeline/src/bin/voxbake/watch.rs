//! `watch`.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecursiveMode, Watcher};
use pipeline::{Diagnostic, OUTPUT_FOLDER, has_source_extension, is_ignored_name};

use crate::arguments::{Build, cache_dir, source_dir};
use crate::build;
use crate::reply::{Console, Reply};

/// A save is often several events. A build starts once there has been none for this long.
const QUIET: Duration = Duration::from_millis(10);

type Events = Receiver<notify::Result<Event>>;

/// Runs until it is stopped, or until the folder can no longer be watched.
pub fn run(arguments: &Build, console: &Console) -> Result<Reply, Diagnostic> {
    let dir = source_dir(arguments.sources.dir.clone());
    let cannot_watch =
        |cause: &dyn std::fmt::Display| Diagnostic::error(&dir, format!("cannot watch it: {cause}"));
    let root = dir.canonicalize().map_err(|error| cannot_watch(&error))?;
    let bases: Vec<_> = arguments.sources.base.iter().filter_map(|base| base.canonicalize().ok()).collect();
    let (output, cache) = (&arguments.output, cache_dir(arguments.sources.cache.clone()));
    let ours =
        [output.output.clone(), cache.map(|cache| cache.join("imports")), Some(root.join(OUTPUT_FOLDER))];
    let mut watching = subscribe(&root, &bases).map_err(|error| cannot_watch(&error))?;
    let mut first_pack = output.output.clone().filter(|path| path.extension().is_some() && !path.is_dir());
    let mut memory = pipeline::Memory::default();
    loop {
        let mut reply = build::again(&arguments.sources, output, &mut memory, console);
        first_pack = reply.json["packs"][0]["file"].as_str().map(PathBuf::from).or(first_pack);
        let status = first_pack.as_ref().map(|pack| write_status(pack, &root, &reply));
        reply.diagnostics.extend(status.and_then(Result::err));
        console.show(reply);
        let ours: Vec<_> = ours
            .iter()
            .flatten()
            .filter_map(|path| path.canonicalize().ok())
            .filter(|path| !root.starts_with(path))
            .collect();
        let is_input = |path: &PathBuf| {
            bases.contains(path)
                || may_hold_sources(path, &root) && !ours.iter().any(|own| path.starts_with(own))
        };
        let changed = changes(&watching.1, is_input).ok_or_else(|| cannot_watch(&"the watcher stopped"))?;
        // A checkout may remove the folder and make it again, which ends the watch on it.
        if changed.contains(&root) {
            watching = loop {
                match subscribe(&root, &bases) {
                    Err(error) if matches!(error.kind, notify::ErrorKind::PathNotFound) || !root.exists() => {
                        std::thread::sleep(10 * QUIET)
                    }
                    result => break result.map_err(|error| cannot_watch(&error))?,
                }
            };
        }
    }
}

/// Tells `voxcade --dev` where a pack's sources are, and what is wrong with them.
fn write_status(pack: &Path, sources: &Path, reply: &Reply) -> Result<(), Diagnostic> {
    let describe = |error: &Diagnostic| {
        let help = error.help.as_ref().map(|help| format!("\n{help}"));
        format!("{}: {}{}", error.place(), error.message, help.unwrap_or_default())
    };
    let errors: Vec<_> = reply.diagnostics.iter().filter(|error| error.is_error()).map(describe).collect();
    let status = serde_json::json!({"sources": sources.to_string_lossy(), "errors": errors}).to_string();
    let path = pack.with_added_extension("status");
    if pack.exists() && !pack.is_file() || std::fs::read(&path).is_ok_and(|old| old == status.as_bytes()) {
        return Ok(());
    }
    Ok(voxcade_files::write_unsynced(&path, status.as_bytes())?)
}

fn subscribe(root: &Path, bases: &[PathBuf]) -> notify::Result<(impl Watcher + use<>, Events)> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    // A pack is replaced by a rename, which only its folder sees.
    for folder in bases.iter().filter_map(|base| base.parent()).filter(|folder| !folder.starts_with(root)) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok((watcher, events))
}

/// Whether `path` is a source or a folder, or may have been one before it went. A log of this very
/// program is neither.
fn may_hold_sources(path: &Path, root: &Path) -> bool {
    let is_scanned = |within: &Path| !within.iter().any(|name| is_ignored_name(&name.to_string_lossy()));
    path.strip_prefix(root).is_ok_and(is_scanned) && (has_source_extension(path) || !path.is_file())
}

/// Waits for inputs to change and then to settle, and returns the paths of those events.
fn changes(events: &Events, is_input: impl Fn(&PathBuf) -> bool) -> Option<Vec<PathBuf>> {
    let paths_if_it_matters = |event: notify::Result<Event>| match event {
        Ok(event) if !event.need_rescan() => {
            (!event.kind.is_access() && event.paths.iter().any(&is_input)).then_some(event.paths)
        }
        _ => Some(Vec::new()),
    };
    let mut changed = events.iter().find_map(paths_if_it_matters)?;
    let mut last = Instant::now();
    while let Ok(event) = events.recv_timeout(QUIET.saturating_sub(last.elapsed())) {
        if let Some(paths) = paths_if_it_matters(event) {
            changed.extend(paths);
            last = Instant::now();
        }
    }
    Some(changed)
}
