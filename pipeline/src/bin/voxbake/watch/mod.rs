//! `watch`.

mod targets;
mod watcher;

use std::convert::Infallible;
use std::path::Path;
use std::time::Instant;

use pipeline::{BuildState, Cache, Diagnostic, OUTPUT_FOLDER, Outcome, Scan};
use voxcade_files::StdoutError;
use watcher::Watcher;

use crate::arguments::Build;
use crate::build::Builder;
use crate::reply::Console;

/// Why watching ended.
pub enum Stopped {
    CannotWatch(Diagnostic),
    LostOutput(StdoutError),
}

pub fn run(arguments: &Build, console: &Console) -> Stopped {
    let Err(stopped) = build_forever(arguments, console);
    stopped
}

fn build_forever(arguments: &Build, console: &Console) -> Result<Infallible, Stopped> {
    let output = &arguments.output;
    let builder = Builder::new(&arguments.sources, Some(output), console);
    let dir = &builder.options.dir;
    let cannot_watch = |cause: notify::Error| {
        Stopped::CannotWatch(Diagnostic::error(dir, format!("cannot watch it: {cause}")))
    };
    let mut own_outputs = vec![dir.join(OUTPUT_FOLDER)];
    own_outputs.extend(output.output.clone());
    own_outputs.extend(output.emit.clone());
    own_outputs.extend(builder.options.cache.iter().map(|cache| Cache::new(cache, true).folder().to_owned()));
    let mut watcher = Watcher::new(dir, &builder.options.base, own_outputs).map_err(cannot_watch)?;
    let mut first_pack = output.output.clone().filter(|path| path.extension().is_some() && !path.is_dir());
    let mut state = None;
    loop {
        let started = Instant::now();
        let scan = scan_under_watch(&builder, &mut watcher).map_err(cannot_watch)?;
        let state = state.get_or_insert_with(|| first_state(&builder, &scan));
        let mut outcome = bake_whole_save(&builder, scan, state, &mut watcher).map_err(cannot_watch)?;
        // The next save replaces these packs, so this waits for no disk. Nor is the state saved: after a
        // power cut it would vouch for packs that never reached one.
        let mut summary = builder.deliver(&mut outcome, state, false);
        first_pack = summary.packs.first().map(|pack| pack.file.clone()).or(first_pack);
        if let Some(pack) = &first_pack {
            let written = write_status(pack, watcher.root(), &summary.diagnostics);
            summary.diagnostics.extend(written.err());
        }
        console.print(summary.reply(started)).map_err(Stopped::LostOutput)?;
        drop(outcome);
        watcher.wait().map_err(cannot_watch)?;
    }
}

fn first_state(builder: &Builder, scan: &Scan) -> BuildState {
    builder.saved_state(scan).map(|saved| saved.load()).unwrap_or_default()
}

/// A scan of nothing but what was being watched before it began, so that no edit falls between the two.
fn scan_under_watch(builder: &Builder, watcher: &mut Watcher) -> notify::Result<Scan> {
    loop {
        let scan = builder.scan();
        if !watcher.follow(scan.links())? {
            return Ok(scan);
        }
    }
}

/// Bakes until it has seen all of a save. Only a build tells which files meshes name, and if they were not being
/// watched, it looks at all again too.
fn bake_whole_save(
    builder: &Builder,
    scan: Scan,
    state: &mut BuildState,
    watcher: &mut Watcher,
) -> notify::Result<Outcome> {
    let mut outcome = builder.bake(scan, state);
    loop {
        if !watcher.had_settled()? {
            watcher.wait()?;
        } else if !watcher.follow_side_files(state.side_files())? {
            return Ok(outcome);
        }
        let imported = outcome.imported;
        drop(outcome);
        outcome = builder.bake(scan_under_watch(builder, watcher)?, state);
        let imported = imported.min(outcome.cached);
        outcome.imported += imported;
        outcome.cached -= imported;
    }
}

/// Tells `voxcade --dev` where a pack's sources are, and what is wrong with them.
fn write_status(pack: &Path, sources: &Path, diagnostics: &[Diagnostic]) -> Result<(), Diagnostic> {
    let describe = |error: &Diagnostic| {
        let help = error.help.as_ref().map(|help| format!("\n{help}"));
        format!("{}: {}{}", error.place(), error.message, help.unwrap_or_default())
    };
    let errors: Vec<_> = diagnostics.iter().filter(|error| error.is_error()).map(describe).collect();
    let status = serde_json::json!({"sources": sources.to_string_lossy(), "errors": errors}).to_string();
    let path = pack.with_added_extension("status");
    if pack.exists() && !pack.is_file() || std::fs::read(&path).is_ok_and(|old| old == status.as_bytes()) {
        return Ok(());
    }
    Ok(voxcade_files::write_unsynced(&path, status.as_bytes())?)
}
