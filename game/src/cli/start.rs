//! The run that the options ask for.

use std::path::Path;

use voxcade_sim::{Content, Setup, World};

use super::arguments::Start;
use crate::failure::Failure;
use crate::notices::notice_about;
use crate::packs::Packs;
use crate::platform::files;
use crate::run::Run;

pub fn start_run(packs: &Packs, start: &Start, default_seed: u64) -> Result<Run, Failure> {
    let mut run = match &start.load {
        Some(path) => resume(path, packs, start)?,
        None => Run::new(new_world(packs, start, default_seed)?),
    };
    run.autopilot = start.autopilot;
    run.write_to(start.save.clone(), start.record.clone())?;
    Ok(run)
}

fn resume(path: &Path, packs: &Packs, start: &Start) -> Result<Run, Failure> {
    let run = Run::resume(path, &files::read(path)?, packs)?;
    let saved = &run.world.progress;
    let is_contradicted = start.level.as_ref().is_some_and(|level| **level != *saved.level)
        || start.seed.is_some_and(|seed| seed != saved.seed)
        || start.difficulty.is_some_and(|difficulty| difficulty != saved.difficulty);
    if is_contradicted {
        notice_about(path, "a save has its own level, seed and difficulty, so those given are not used");
    }
    if start.players.is_some_and(|players| usize::from(players) != saved.players()) {
        notice_about(path, "a save has its own players, so `--players` is not used");
    }
    Ok(run)
}

fn new_world(packs: &Packs, start: &Start, default_seed: u64) -> Result<World, Failure> {
    let content = match start.ship {
        Some(_) => packs.load_with_hangar(&Content::default())?,
        None => packs.load()?,
    };
    let mut setup = Setup {
        level: content.find_level(start.level.as_deref())?,
        seed: start.seed.unwrap_or(default_seed),
        difficulty: start.difficulty.unwrap_or_default(),
        ..Setup::default()
    };
    if let Some(ship) = &start.ship {
        setup.ship = content.find_ship(ship)?;
    }
    setup.partners = vec![setup.ship.clone(); usize::from(start.players.unwrap_or(1)) - 1];
    Ok(World::new(content, &setup)?)
}
