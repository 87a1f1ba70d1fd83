//! The screens that interrupt or end a game.

use voxcade_sim::{Outcome, World};

use super::command::Command;
use super::menu::{Context, Menu};
use crate::campaign;
use crate::controls::Device;
use crate::failure::Failure;
use crate::platform::IS_BROWSER;
use crate::stage::Line;
use crate::text::Text;
use crate::words::duration;

/// The most characters of an error that are shown.
const FAULT_LENGTH: usize = 900;

fn add_place(menu: &mut Menu, place: Option<usize>, context: &Context) {
    let text = match place {
        None => return,
        Some(1) => "A new high score!".to_owned(),
        Some(place) => context.text.fill("Number {place} in the high scores", &[("place", &place)]),
    };
    menu.panel.lines.push(Line::Golden(text));
}

/// It comes last, so that one who hurries on is not held up.
fn add_signing(menu: &mut Menu, context: &Context) {
    match context.last_entry {
        None => {}
        Some(entry) if entry.name.is_empty() => menu.row("Enter a name", Command::Signing),
        Some(entry) => {
            menu.row(&context.text.fill("Name: {name}", &[("name", &entry.name)]), Command::Signing)
        }
    }
}

pub fn pause(context: &Context) -> Menu {
    let mut menu = Menu::new("paused", "PAUSED");
    menu.hints(context);
    menu.row("Resume", Command::Back);
    menu.row("Restart", Command::Restart);
    if context.players > 1 {
        menu.row("Players", Command::Players);
    }
    menu.row("Settings", Command::Settings);
    menu.row("Save and leave", Command::Title);
    if !IS_BROWSER {
        menu.row("Save and quit", Command::Quit);
    }
    menu
}

/// The results of a level that has ended, with no rows.
pub fn outcome(world: &World, text: &Text) -> Menu {
    let progress = &world.progress;
    let is_cleared = progress.outcome == Outcome::Cleared;
    let mut menu =
        if is_cleared { Menu::new("cleared", "STAGE CLEAR") } else { Menu::new("lost", "GAME OVER") };
    menu.fact("Stage score", progress.level_score());
    menu.fact("Destroyed", progress.tally.kills);
    if world.content().game.chain_time > 0.0 {
        menu.fact("Longest chain", progress.tally.best_chain);
    }
    menu.fact("Lives lost", progress.tally.deaths);
    menu.fact("Time", duration(progress.tick as usize));
    if progress.carried.score > 0 {
        menu.fact("Total score", progress.score);
    }
    if progress.players() > 1 {
        for (standing, number) in world.standings().zip(1..) {
            menu.fact(&text.fill("Player {number}", &[("number", &number)]), standing.score);
        }
    }
    if is_cleared {
        menu.panel.badge = world.rank().map(ToString::to_string).unwrap_or_default();
        let higher = world.level().ranks.iter().filter(|rank| u64::from(rank.score) > progress.level_score());
        if let Some(next) = higher.min_by_key(|rank| rank.score) {
            menu.fact(&text.fill("Rank {rank} needs", &[("rank", &next.name)]), next.score);
        }
    }
    menu
}

/// `is_saved` is whether the title screen will offer to continue the run.
pub fn after_level(world: &World, place: Option<usize>, is_saved: bool, context: &Context) -> Menu {
    let mut menu = outcome(world, context.text);
    add_place(&mut menu, place, context);
    let is_cleared = world.progress.outcome == Outcome::Cleared;
    if is_cleared && campaign::leads_on(world) {
        let is_last = campaign::next_stage(world.content(), &world.progress.level).is_none();
        menu.row(if is_last { "Onward" } else { "Next stage" }, Command::Advance);
        menu.row("Save and leave", Command::Title);
        add_signing(&mut menu, context);
        return menu;
    }
    let continues = campaign::continues_left(world);
    if !is_cleared && continues > 0 {
        menu.row(&context.text.fill("Continue ({count} left)", &[("count", &continues)]), Command::Continue);
    }
    menu.row(if is_cleared { "Play it again" } else { "Try again" }, Command::Restart);
    if is_saved {
        menu.row("Save and leave", Command::Title);
    } else {
        menu.row("Title", Command::Title);
        if matches!(context.device, Device::Keyboard | Device::Mouse) {
            menu.panel.hint = "R starts the stage again at once".to_owned();
        }
    }
    add_signing(&mut menu, context);
    menu
}

pub fn finale(score: u64, place: Option<usize>, context: &Context) -> Menu {
    let mut menu = Menu::new("the end", "THE END");
    menu.fact("Final score", score);
    add_place(&mut menu, place, context);
    if !context.content.game.credits.is_empty() {
        menu.row("Credits", Command::Credits);
    }
    menu.row("High scores", Command::Scores);
    menu.row("Title", Command::Title);
    add_signing(&mut menu, context);
    menu
}

pub fn fault(fault: &Failure) -> Menu {
    let mut menu = Menu::new("stopped", "THE GAME HAS STOPPED");
    menu.text(String::from_iter(fault.to_string().chars().take(FAULT_LENGTH)));
    menu.row("Title", Command::Title);
    menu.row("Try again", Command::Restart);
    menu
}
