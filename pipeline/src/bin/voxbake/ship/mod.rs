//! `ship`: a folder to hand to players, made from installed programs alone.

mod desktop;
mod folder;
mod game;
mod icon;
mod licences;
mod web;
mod web_app;
mod web_version;

use std::mem::ManuallyDrop;
use std::path::Path;
use std::time::Instant;

use folder::{File, Folder};
use game::Game;
use pipeline::{BuildState, Diagnostic, Scan};
use serde_json::json;
use voxcade_files::SHIPPED_ICON;
use voxcade_pack::Pack;

use crate::arguments::{Ship, source_dir};
use crate::build::Builder;
use crate::reply::{Console, Reply, bytes};

/// What the game is played with.
enum Runtime {
    Desktop(desktop::Program),
    Web(web::Runtime),
}

pub fn run(arguments: &Ship, console: &Console) -> Reply {
    let mut diagnostics = Vec::new();
    let mut reply = ship(arguments, console, &mut diagnostics).unwrap_or_else(Reply::from);
    diagnostics.append(&mut reply.diagnostics);
    Reply { diagnostics, ..reply }
}

fn ship(arguments: &Ship, console: &Console, diagnostics: &mut Vec<Diagnostic>) -> Result<Reply, Diagnostic> {
    let started = Instant::now();
    let input = source_dir(arguments.sources.dir.clone());
    if let Some(base) = arguments.sources.base.first() {
        let help = "give players the pack from `voxbake build --base`; they drop it on the game's window";
        return Err(Diagnostic::error(base, "a mod cannot be shipped by itself").with_help(help.to_owned()));
    }
    // Both before the bake, which may be long.
    let folder = Folder::open(&arguments.output, &input)?;
    let runtime = if arguments.web {
        Runtime::Web(web::Runtime::find()?)
    } else {
        Runtime::Desktop(desktop::Program::find(diagnostics)?)
    };

    let (pack, own_licences) = if input.is_file() {
        let pack = Pack::from_vec(voxcade_files::read(&input)?);
        (pack.map_err(|cause| Diagnostic::error(&input, cause))?, Vec::new())
    } else {
        let mut builder = Builder::new(&arguments.sources, None, console);
        builder.options.frozen_cache = false;
        let scan = builder.scan();
        let own_licences = licences::find(&scan, &input)?;
        let Some(pack) = bake(&builder, scan, diagnostics)? else {
            return Ok(Reply {
                summary: "Failed, and shipped nothing".to_owned(),
                failed: true,
                ..Reply::default()
            });
        };
        (pack, own_licences)
    };
    let game = Game::new(pack, &input, diagnostics)?;

    let icon = icon::draw(&game)
        .map_err(|cause| Diagnostic::error(&input, format!("cannot make its icon: {cause}")))?;
    let mut files = vec![File::new(SHIPPED_ICON, icon.clone()), licences::file(&game.title, &own_licences)];
    let pack = game.pack.to_vec().map_err(|cause| Diagnostic::error(&input, cause))?;
    let out = &arguments.output;
    let mut reply = Reply { json: json!({"title": game.title, "name": game.name}), ..Reply::default() };
    let ending = match runtime {
        Runtime::Desktop(program) => {
            let path = out.join(desktop::file_name(&game.name));
            #[cfg(windows)]
            let program = program.with_icon(&icon)?;
            files.extend(program.into_files(&game.name, pack)?);
            folder.write(&files)?;
            desktop::finish(&path)?;
            reply.json["program"] = path.to_string_lossy().into();
            format!("Players start {}", path.display())
        }
        Runtime::Web(runtime) => {
            let app = web_app::files(&game)
                .map_err(|cause| Diagnostic::error(&input, format!("cannot make its icon: {cause}")))?;
            files.extend(app);
            runtime.complete(&mut files, &game.title, &pack)?;
            folder.write(&files)?;
            format!("To try it: python3 -m http.server -d {}", out.display())
        }
    };
    let size: u64 = files.iter().map(|file| file.bytes.len() as u64).sum();
    let seconds = started.elapsed().as_secs_f64();
    reply.json["files"] =
        files.iter().map(|file| out.join(&file.name).to_string_lossy().into_owned()).collect();
    reply.json["bytes"] = size.into();
    reply.json["seconds"] = seconds.into();
    reply.summary =
        format!("Shipped {} to {} ({}) in {seconds:.2} s. {ending}", game.title, out.display(), bytes(size));
    Ok(reply)
}

/// The manifest's first pack, unless the sources do not pass.
fn bake(
    builder: &Builder,
    scan: Scan,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<Pack>, Diagnostic> {
    let dir: &Path = &builder.options.dir;
    // The program is about to end, which frees it at no cost.
    let outcome = ManuallyDrop::new(builder.bake(scan, &mut BuildState::default()));
    diagnostics.extend_from_slice(&outcome.diagnostics);
    let Some(first) = outcome.packs.first().filter(|_| builder.passes(&outcome.diagnostics)) else {
        return Ok(None);
    };
    if outcome.packs.len() > 1 {
        diagnostics.push(Diagnostic::note(dir, format!("only the first pack, `{}`, is shipped", first.name)));
    }
    let bytes = first.file.to_vec().map_err(|cause| Diagnostic::error(dir, cause))?;
    Pack::from_vec(bytes).map(Some).map_err(|cause| Diagnostic::error(dir, cause))
}
