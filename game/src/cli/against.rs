//! `replay --against`: the inputs of a recording, on content that it was not made with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use voxcade_sim::{Content, Outcome, Replay, World};

use super::headless::report;
use super::report::Report;
use crate::failure::Failure;
use crate::notices::note;
use crate::packs::{PackSource, Packs};
use crate::platform::files;

pub fn run(given: Packs, path: &Path, against: Vec<PathBuf>) -> Result<Report, Failure> {
    let replay = Replay::read(&files::read(path)?).map_err(|error| Failure::in_file(path, error))?;
    let start =
        replay.first_progress().ok_or_else(|| Failure::in_file(path, "its first snapshot is damaged"))?;
    if start.tick > 0 {
        let cause = format!(
            "it was recorded from tick {} of a resumed run, and `--against` needs a run from the level's start",
            start.tick
        );
        return Err(Failure::in_file(path, cause));
    }
    let content = load(given, against)?;
    let setup = start.setup();
    content.find_level(Some(&setup.level)).map_err(|error| Failure::in_file(path, error))?;
    if !setup.ship.is_empty() && content.ship(&setup.ship).is_none() {
        let cause = format!("its ship `{}` is not in these packs, so the level's own is used", setup.ship);
        note(&Failure::in_file(path, cause).to_string());
    }
    let mut world = World::new(content, &setup)?;
    for input in replay.inputs() {
        if world.progress.outcome != Outcome::Running {
            break;
        }
        world.step(input)?;
    }
    Ok(report(&world))
}

/// The packs as a game if they can be played alone, and else as a mod of the given ones.
fn load(given: Packs, against: Vec<PathBuf>) -> Result<Arc<Content>, Failure> {
    let against: Vec<_> = against.into_iter().map(PackSource::File).collect();
    let alone = Packs { base: against.clone(), mods: given.mods.clone() }.load();
    if alone.as_ref().is_ok_and(|content| !content.levels().is_empty()) {
        return alone;
    }
    Packs { base: given.base, mods: [given.mods, against].concat() }.load()
}
