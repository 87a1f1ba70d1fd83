//! `watch`.

use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use pipeline::{Diagnostic, is_ignored_name};

use crate::arguments::{Build, cache_dir, source_dir};
use crate::build;
use crate::reply::{Console, Reply};

/// A save is often several events. A build starts once there has been none for this long.
const QUIET: Duration = Duration::from_millis(25);

/// Runs until it is stopped, or until the folder can no longer be watched.
pub fn run(arguments: &Build, console: &Console) -> Result<Reply, Diagnostic> {
    let dir = source_dir(arguments.sources.dir.clone());
    let cannot_watch =
        |cause: &dyn std::fmt::Display| Diagnostic::error(&dir, format!("cannot watch it: {cause}"));
    let root = dir.canonicalize().map_err(|error| cannot_watch(&error))?;
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).map_err(|error| cannot_watch(&error))?;
    watcher.watch(&root, RecursiveMode::Recursive).map_err(|error| cannot_watch(&error))?;
    let (output, cache) = (&arguments.output, cache_dir(arguments.sources.cache.clone()));
    let ours = [
        output.output.clone(),
        output.report.clone(),
        cache.map(|cache| cache.join("imports")),
        Some(pipeline::OUTPUT_FOLDER.into()),
    ];
    loop {
        console.show(build::run(&arguments.sources, Some(output), console));
        let ours: Vec<_> = ours
            .iter()
            .flatten()
            .filter_map(|path| path.canonicalize().ok())
            .filter(|path| !root.starts_with(path))
            .collect();
        let is_source = |path: &std::path::PathBuf| {
            let ignored = path
                .strip_prefix(&root)
                .is_ok_and(|within| within.iter().any(|name| is_ignored_name(&name.to_string_lossy())));
            !ignored
                && path.extension().is_none_or(|extension| extension != "vxpack")
                && !ours.iter().any(|own| path.starts_with(own))
        };
        let matters = |event: &notify::Result<Event>| {
            event.as_ref().map_or(true, |event| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_source)
            })
        };
        events.iter().find(matters).ok_or_else(|| cannot_watch(&"the watcher stopped"))?.ok();
        let mut last = std::time::Instant::now();
        while let Ok(event) = events.recv_timeout(QUIET.saturating_sub(last.elapsed())) {
            if matters(&event) {
                last = std::time::Instant::now();
            }
        }
    }
}
