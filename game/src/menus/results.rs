//! The screens that interrupt or end a game.

use voxcade_defs::Role;
use voxcade_sim::{Outcome, World};

use super::{Command, Context, Menu, duration, next_stage};
use crate::stage::{Line, Page};

/// The most characters of an error that are shown.
const FAULT_LENGTH: usize = 900;

fn fact(name: &str, value: impl ToString) -> Line {
    Line::Cells(vec![name.to_owned(), value.to_string()])
}

fn placing(place: Option<usize>) -> Option<Line> {
    place.map(|place| {
        Line::Golden(if place == 1 {
            "A new high score!".to_owned()
        } else {
            format!("Number {place} in the high scores")
        })
    })
}

/// Whether a level is played as part of the campaign.
pub fn leads_on(world: &World) -> bool {
    !world.progress.carried.alone && world.level().order.is_some()
}

fn continues_left(world: &World) -> u32 {
    let allowed = if world.level().role == Role::Endless { 0 } else { world.content().game.continues };
    allowed.saturating_sub(world.progress.carried.continues)
}

pub fn pause(context: &Context) -> Menu {
    let mut menu = Menu::new("paused", "PAUSED");
    menu.page.lines.extend(
        ["Move", "Fire", "Dash", "Bomb"].iter().zip(context.labels).map(|(name, key)| fact(name, key)),
    );
    menu.row("Resume", Command::Back);
    menu.row("Restart", Command::Retry);
    menu.row("Settings", Command::Settings);
    menu.row("Save and leave", Command::Title);
    if cfg!(not(target_family = "wasm")) {
        menu.row("Save and quit", Command::Quit);
    }
    menu
}

/// The results of a level that has ended.
pub fn outcome(world: &World) -> Page {
    let (progress, is_cleared) = (&world.progress, world.progress.outcome == Outcome::Cleared);
    let mut lines = vec![
        fact("Stage score", progress.level_score()),
        fact("Destroyed", progress.tally.kills),
        fact("Longest chain", progress.tally.best_chain),
        fact("Ships lost", progress.tally.deaths),
        fact("Time", duration(progress.tick as usize)),
    ];
    lines.extend((progress.carried.score > 0).then(|| fact("Total score", progress.score)));
    let ahead = world
        .level()
        .ranks
        .iter()
        .filter(|rank| is_cleared && u64::from(rank.score) > progress.level_score());
    lines.extend(
        ahead
            .min_by_key(|rank| rank.score)
            .map(|rank| fact(&format!("Rank {} needs", rank.name), rank.score)),
    );
    Page {
        heading: if is_cleared { "STAGE CLEAR" } else { "GAME OVER" }.to_owned(),
        badge: world.rank().filter(|_| is_cleared).map(ToString::to_string).unwrap_or_default(),
        lines,
        ..Page::default()
    }
}

pub fn after_level(world: &World, place: Option<usize>) -> Menu {
    let (progress, is_cleared) = (&world.progress, world.progress.outcome == Outcome::Cleared);
    let mut menu =
        Menu { name: if is_cleared { "cleared" } else { "lost" }, page: outcome(world), ..Menu::default() };
    menu.page.lines.extend(placing(place));
    if is_cleared && leads_on(world) {
        let is_last = next_stage(world.content(), &progress.level).is_none();
        menu.row(if is_last { "Onward" } else { "Next stage" }, Command::Advance);
        menu.row("Save and leave", Command::Title);
        return menu;
    } else if !is_cleared && continues_left(world) > 0 {
        menu.row(&format!("Continue ({} left)", continues_left(world)), Command::Continue);
    }
    menu.row(if is_cleared { "Play it again" } else { "Try again" }, Command::Retry);
    menu.row("Title", Command::Title);
    menu.page.hint = "R starts the stage again at once".to_owned();
    menu
}

pub fn finale(score: u64, place: Option<usize>) -> Menu {
    let mut menu = Menu::new("the end", "THE END");
    menu.page.lines.extend([Some(fact("Final score", score)), placing(place)].into_iter().flatten());
    menu.row("Credits", Command::Credits);
    menu.row("High scores", Command::Scores);
    menu.row("Title", Command::Title);
    menu
}

pub fn fault(fault: &str) -> Menu {
    let mut menu = Menu::new("stopped", "THE GAME HAS STOPPED");
    menu.page.lines.push(Line::Text(fault.chars().take(FAULT_LENGTH).collect()));
    menu.row("Title", Command::Title);
    menu.row("Try again", Command::Retry);
    menu
}
