//! The rules of progress: which level follows which, what a restart or a continue keeps, and which board a
//! score goes on. It knows no screen and no file.

use std::sync::Arc;

use voxcade_defs::{Level, Name, Role};
use voxcade_sim::{Carried, Content, Outcome, Setup, World};

use crate::failure::Failure;
use crate::store::saves::SaveKind;
use crate::store::{CAMPAIGN, Score};
use crate::words::level_title;

/// A level that the player picks.
#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    pub level: Name,
    /// Whether it is played by itself, and leads to no other.
    pub alone: bool,
    /// One for each player of a co-op game, and none for one who plays alone.
    pub ships: Vec<Name>,
}

impl Mission {
    pub fn save_kind(&self, content: &Content) -> SaveKind {
        let is_ordered = |(name, level): &(&Name, &Level)| **name == self.level && level.order.is_some();
        if !self.alone && content.levels().iter().any(is_ordered) {
            SaveKind::Campaign
        } else {
            SaveKind::Stage
        }
    }
}

fn with_role(content: &Content, role: Role) -> Vec<(&Name, &Level)> {
    content.levels().into_iter().filter(|(_, level)| level.role == role).collect()
}

/// The campaign in order, then the other levels that can be chosen.
pub fn stages(content: &Content) -> Vec<(&Name, &Level)> {
    with_role(content, Role::Stage)
}

pub fn endless(content: &Content) -> Option<&Name> {
    with_role(content, Role::Endless).first().map(|&(name, _)| name)
}

pub fn ending(content: &Content) -> Option<&Name> {
    with_role(content, Role::Ending).first().map(|&(name, _)| name)
}

pub fn next_stage<'a>(content: &'a Content, level: &Name) -> Option<&'a Name> {
    let campaign = stages(content).into_iter().filter(|(_, level)| level.order.is_some());
    campaign.map(|(name, _)| name).skip_while(|name| *name != level).nth(1)
}

/// Whether a level is played as part of the campaign.
pub fn leads_on(world: &World) -> bool {
    !world.progress.carried.alone && world.level().order.is_some()
}

pub fn save_kind(world: &World) -> SaveKind {
    if leads_on(world) { SaveKind::Campaign } else { SaveKind::Stage }
}

pub fn continues_left(world: &World) -> u32 {
    if world.level().role == Role::Endless {
        return 0;
    }
    world.content().game.continues.saturating_sub(world.progress.carried.continues)
}

/// Whether there is something to come back to, which is then saved and never given up unasked.
pub fn has_progress(world: &World, has_checkpoint: bool) -> bool {
    match world.progress.outcome {
        Outcome::Running => true,
        Outcome::Cleared => leads_on(world),
        Outcome::Lost => continues_left(world) > 0 && (leads_on(world) || has_checkpoint),
    }
}

/// The stage from its start: as it was entered, or after a game over with nothing carried.
pub fn restarted(world: &World, seed: u64) -> Result<World, Failure> {
    let mut carried = world.progress.carried.clone();
    if world.progress.outcome == Outcome::Lost {
        carried = Carried { alone: carried.alone, ..Carried::default() };
    }
    Ok(World::new(world.content().clone(), &Setup { seed, carried, ..world.progress.setup() })?)
}

/// A lost stage after a continue: from its last checkpoint, or else from its start.
pub fn continued(lost: &World, checkpoint: Option<&World>) -> Result<World, Failure> {
    let mut world = match checkpoint {
        Some(checkpoint) => checkpoint.clone(),
        None => World::new(lost.content().clone(), &lost.progress.setup())?,
    };
    world.progress.carried.continues = lost.progress.carried.continues;
    world.progress.tally.deaths = lost.progress.tally.deaths;
    world.prepare_continue();
    Ok(world)
}

/// The start of `level`, with what a cleared stage carries into it.
pub fn carried_into(cleared: &World, level: &Name, seed: u64) -> Result<World, Failure> {
    let setup = Setup { level: level.clone(), seed, carried: cleared.carry(), ..cleared.progress.setup() };
    Ok(World::new(Arc::clone(cleared.content()), &setup)?)
}

/// The board that a run's score is headed for.
pub fn board_of(world: &World) -> &str {
    if leads_on(world) { CAMPAIGN } else { &world.progress.level }
}

/// The score of a level that has been cleared or lost.
pub fn level_score(world: &World, date: u64) -> Score {
    let level = &world.progress.level;
    if world.progress.outcome == Outcome::Cleared {
        score(world, level, world.rank().map_or("", |rank| &**rank), date)
    } else if leads_on(world) {
        score(world, CAMPAIGN, level_title(level, world.level()), date)
    } else {
        score(world, level, "", date)
    }
}

/// The score of a campaign whose last stage has been cleared.
pub fn final_score(world: &World, date: u64) -> Score {
    score(world, CAMPAIGN, "All clear", date)
}

fn score(world: &World, board: &str, remark: &str, date: u64) -> Score {
    let progress = &world.progress;
    let content = world.content();
    let ship = content.ship(&progress.ship).filter(|_| progress.players() == 1);
    Score {
        game: content.edition(),
        board: board.into(),
        difficulty: progress.difficulty,
        points: if board == CAMPAIGN { progress.score } else { progress.level_score() },
        ship: ship.map(|info| info.ship.title).unwrap_or_default(),
        players: progress.players() as u32,
        name: Name::default(),
        remark: remark.into(),
        seed: progress.seed,
        date,
    }
}
