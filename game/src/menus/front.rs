//! The screens that lead into a game.

use glam::{EulerRot, Quat, vec2};
use voxcade_defs::Name;

use super::command::Command;
use super::menu::{Context, Cursor, LIST_LENGTH, Menu};
use super::setting::{Setting, chosen_ship};
use crate::campaign::{self, Mission};
use crate::platform::{IS_BROWSER, site};
use crate::stage::{Exhibit, Line, Place};
use crate::store::Board;
use crate::store::saves::SavedRun;
use crate::words::level_title;

/// Lines of the credits that are shown at once.
const CREDIT_LINES: usize = 18;

fn to_hangar(level: &Name, alone: bool) -> Command {
    Command::Hangar(Mission { level: level.clone(), alone, ships: Vec::new() })
}

pub fn title(saves: &[SavedRun], context: &Context) -> Menu {
    let game = &context.content.game;
    let name = if game.title.is_empty() { "Voxcade" } else { &game.title };
    let mut menu = Menu::new("title", if game.logo.is_empty() { name } else { "" });
    menu.panel.place = Place::Low;
    let nod = 0.06 * (context.clock * 0.9).sin() - 0.3;
    let sway = 0.07 * (context.clock * 0.6).sin();
    menu.exhibit = Some(Exhibit {
        mesh: (*game.logo).clone(),
        middle: vec2(0.5, 0.12),
        room: vec2(0.8, 0.185),
        headroom: if game.logo.is_empty() { 0.0 } else { 0.21 },
        turn: Quat::from_euler(EulerRot::XYZ, nod, sway, 0.0),
        seconds: context.clock,
    });

    if let Some(latest) = saves.first() {
        menu.row("Continue", Command::Resume(latest.path.clone()));
    }
    if saves.len() > 1 {
        menu.row("Saved games", Command::SavedGames);
    }
    let stages = campaign::stages(context.content);
    if let Some((first, _)) = stages.first() {
        menu.row("New game", to_hangar(first, false));
    }
    if stages.len() > 1 {
        menu.row("Stage select", Command::Stages);
    }
    if let Some(endless) = campaign::endless(context.content) {
        menu.row("Endless", to_hangar(endless, true));
    }
    menu.row("High scores", Command::Scores);
    menu.row("Replays", Command::Replays);
    if IS_BROWSER {
        menu.row("Files", Command::Files);
    }
    menu.row("Settings", Command::Settings);
    if !game.credits.is_empty() {
        menu.row("Credits", Command::Credits);
    }
    if site::has_update() {
        menu.row("Update the game", Command::UpdateSite);
    }
    if !IS_BROWSER {
        menu.row("Quit", Command::Quit);
    }
    menu
}

pub fn hangar(mission: &Mission, context: &Context) -> Menu {
    let ship = chosen_ship(context.content, context.settings);
    let has_ships = ship.is_some();
    let mut menu = if has_ships { Menu::new("hangar", "HANGAR") } else { Menu::new("new game", "NEW GAME") };
    if let Some(chosen) = ship {
        menu.setting("Ship", Setting::Ship, context);
        menu.panel.place = Place::Aside;
        menu.panel.hint = chosen.ship.description.to_string();
        menu.sideways = Some(Command::Step(Setting::Ship));
        menu.exhibit = Some(Exhibit {
            mesh: (*chosen.renderer.mesh).clone(),
            middle: if context.is_upright { vec2(0.5, 0.3) } else { vec2(0.27, 0.5) },
            room: if context.is_upright { vec2(0.7, 0.3) } else { vec2(0.3, 0.55) },
            headroom: 0.0,
            turn: Quat::from_rotation_x(-0.85) * Quat::from_rotation_z(context.clock * 0.7),
            seconds: context.clock,
        });
    }
    menu.setting("Difficulty", Setting::Difficulty, context);
    menu.select_next_row();
    menu.row(if has_ships { "Launch" } else { "Start" }, Command::Launch(mission.clone()));
    if context.content.game.coop.players.len() > 1 {
        menu.row("Play together", Command::Lobby(mission.clone()));
    }
    menu.row("Back", Command::Back);
    menu.preview = Some(mission.level.clone());
    menu
}

pub fn stage_select(cursor: Cursor, context: &Context) -> Menu {
    let mut menu = Menu::new("stage select", "STAGES");
    menu.setting("Difficulty", Setting::Difficulty, context);
    let stages = campaign::stages(context.content);
    for &(name, level) in menu.paged(&stages, LIST_LENGTH, cursor) {
        if cursor.row.unwrap_or(menu.panel.selected) == menu.commands.len() {
            menu.panel.hint = level.description.to_string();
            menu.preview = Some(name.clone());
        }
        let board = context.scores.board(Board {
            game: &context.content.edition(),
            level: name,
            difficulty: context.settings.difficulty,
            players: 1,
        });
        let best = board.first().map_or("-".to_owned(), |best| format!("{} {}", best.points, best.remark));
        menu.row_with_value(level_title(name, level), best.trim_end(), to_hangar(name, true));
    }
    menu.row("Back", Command::Back);
    menu.panel.place = Place::Aside;
    menu
}

pub fn credits(cursor: Cursor, context: &Context) -> Menu {
    let mut menu = Menu::new("credits", "CREDITS");
    for line in menu.paged(&context.content.game.credits, CREDIT_LINES, cursor) {
        let line = context.text.get(line);
        match line.strip_prefix('#') {
            Some(heading) => menu.panel.lines.push(Line::Golden(heading.trim().to_owned())),
            None => menu.text(line),
        }
    }
    menu.row("Back", Command::Back);
    menu
}
