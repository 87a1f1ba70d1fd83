//! The screens that lead into a game.

use glam::{EulerRot, Quat, vec2};
use voxcade_defs::{Level, Name, Role};
use voxcade_sim::Content;

use super::{Command, Context, LIST_LENGTH, Menu, Open, Setting, level_title};
use crate::stage::{Exhibit, Line, Place};

/// Lines of the credits that are shown at once.
const CREDIT_LINES: usize = 18;

fn with_role(content: &Content, role: Role) -> Vec<(&Name, &Level)> {
    content.levels().into_iter().filter(|(_, level)| level.role == role).collect()
}

/// The campaign in order, then the other levels that can be chosen.
fn stages(content: &Content) -> Vec<(&Name, &Level)> {
    with_role(content, Role::Stage)
}

fn endless(content: &Content) -> Option<&Name> {
    Some(with_role(content, Role::Endless).first()?.0)
}

pub fn ending(content: &Content) -> Option<&Name> {
    Some(with_role(content, Role::Ending).first()?.0)
}

/// The stage of the campaign that follows `level`.
pub fn next_stage<'a>(content: &'a Content, level: &Name) -> Option<&'a Name> {
    let campaign = stages(content).into_iter().filter(|(_, level)| level.order.is_some());
    campaign.map(|(name, _)| name).skip_while(|name| *name != level).nth(1)
}

pub fn title(frozen: &[bool], Context { content, clock, .. }: &Context) -> Menu {
    let (game, stages) = (&content.game, stages(content));
    let name = if game.title.is_empty() { "Voxcade" } else { &game.title };
    let mut menu = Menu::new("title", if game.logo.is_empty() { name } else { "" });
    menu.page.place = Place::Low;
    menu.exhibit = Some(Exhibit {
        mesh: (*game.logo).clone(),
        middle: vec2(0.5, 0.17),
        room: vec2(0.8, 0.2),
        turn: Quat::from_euler(
            EulerRot::XYZ,
            0.06 * (clock * 0.9).sin() - 0.3,
            0.07 * (clock * 0.6).sin(),
            0.0,
        ),
        seconds: *clock,
    });
    let hangar = |level: &Name, alone| Command::Hangar { level: level.clone(), alone };
    let rows = [
        ("Continue", frozen.first().map(|&alone| Command::Thaw { alone })),
        (
            if frozen.last() == Some(&true) { "Saved stage" } else { "Saved game" },
            frozen.get(1).map(|&alone| Command::Thaw { alone }),
        ),
        ("New game", stages.first().map(|(name, _)| hangar(name, false))),
        ("Stage select", (stages.len() > 1).then_some(Command::Stages)),
        ("Endless", endless(content).map(|name| hangar(name, true))),
        ("High scores", Some(Command::Scores)),
        ("Replays", Some(Command::Replays)),
        ("Settings", Some(Command::Settings)),
        ("Credits", (!game.credits.is_empty()).then_some(Command::Credits)),
        ("Quit", cfg!(not(target_family = "wasm")).then_some(Command::Quit)),
    ];
    rows.into_iter()
        .filter_map(|(label, command)| Some((label, command?)))
        .for_each(|(label, command)| menu.row(label, command));
    menu
}

pub fn hangar(level: &Name, alone: bool, context: &Context) -> Menu {
    let mut menu = Menu::new("hangar", "HANGAR");
    if let Some(chosen) = Setting::ship(context.content, context.settings) {
        menu.setting("Ship", Setting::Ship, context);
        (menu.page.place, menu.page.hint) = (Place::Aside, chosen.ship.description.to_string());
        menu.sideways = Some(Command::Step(Setting::Ship));
        menu.exhibit = Some(Exhibit {
            mesh: (*chosen.renderer.mesh).clone(),
            middle: if context.is_upright { vec2(0.5, 0.3) } else { vec2(0.27, 0.5) },
            room: if context.is_upright { vec2(0.7, 0.3) } else { vec2(0.3, 0.55) },
            turn: Quat::from_rotation_x(-0.85) * Quat::from_rotation_z(context.clock * 0.7),
            seconds: context.clock,
        });
    }
    menu.setting("Difficulty", Setting::Difficulty, context);
    menu.page.selected = menu.commands.len();
    menu.row("Launch", Command::Launch { level: level.clone(), alone });
    menu.row("Back", Command::Back);
    menu.preview = Some(level.clone());
    menu
}

pub fn stage_select(open: &Open, context: &Context) -> Menu {
    let (mut menu, stages) = (Menu::new("stage select", "STAGES"), stages(context.content));
    menu.setting("Difficulty", Setting::Difficulty, context);
    for &(name, level) in menu.paged(&stages, LIST_LENGTH, open) {
        let board = context.scores.board(&context.content.game.title, name, context.settings.difficulty);
        let best = board.first().map_or("-".to_owned(), |best| format!("{} {}", best.points, best.remark));
        if open.selected.unwrap_or(menu.page.selected) == menu.commands.len() {
            (menu.page.hint, menu.preview) = (level.description.to_string(), Some(name.clone()));
        }
        menu.entry(
            level_title(name, level),
            best.trim_end(),
            Command::Hangar { level: name.clone(), alone: true },
        );
    }
    menu.row("Back", Command::Back);
    menu.page.place = Place::Aside;
    menu
}

pub fn credits(open: &Open, context: &Context) -> Menu {
    let mut menu = Menu::new("credits", "CREDITS");
    for line in menu.paged(&context.content.game.credits, CREDIT_LINES, open) {
        let heading = line.strip_prefix('#').map(|heading| Line::Golden(heading.trim().to_owned()));
        menu.page.lines.push(heading.unwrap_or_else(|| Line::Text(line.to_string())));
    }
    menu.row("Back", Command::Back);
    menu
}
