//! High scores and replays.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use voxcade_defs::{Name, Role};
use voxcade_sim::{Content, Outcome};

use super::{Command, Context, LIST_LENGTH, Menu, Open, Setting, difficulty_name, duration, level_title};
use crate::stage::Line;
use crate::store::replays::Summary;
use crate::store::{CAMPAIGN, local_date};

/// The name and the title of each board.
fn boards(content: &Content) -> Vec<(&str, &str)> {
    let levels = content.levels().into_iter().filter(|(_, level)| level.role != Role::Ending);
    [(CAMPAIGN, "Campaign")]
        .into_iter()
        .chain(levels.map(|(name, level)| (&**name, level_title(name, level))))
        .collect()
}

pub fn scores(open: &Open, context: &Context) -> Menu {
    let (mut menu, boards) = (Menu::new("high scores", "HIGH SCORES"), boards(context.content));
    let (board, title) = boards[open.page % boards.len()];
    let scores = context.scores.board(&context.content.game.title, board, context.settings.difficulty);
    for place in 0..LIST_LENGTH {
        let cells = scores.get(place).map_or(
            ["-".to_owned(), String::new(), String::new(), String::new()],
            |score| {
                [
                    score.points.to_string(),
                    score.remark.to_string(),
                    score.ship.to_string(),
                    local_date(score.date, "%Y-%m-%d"),
                ]
            },
        );
        menu.page.lines.push(Line::Cells([(place + 1).to_string()].into_iter().chain(cells).collect()));
    }
    menu.entry("Board", title, Command::Turn { pages: boards.len() });
    menu.setting("Difficulty", Setting::Difficulty, context);
    menu.row("Back", Command::Back);
    menu
}

fn title_of(level: &Name, content: &Content) -> String {
    let levels = content.levels();
    levels
        .iter()
        .find(|(name, _)| *name == level)
        .map_or(&**level, |(name, level)| level_title(name, level))
        .to_owned()
}

fn file_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn replays(
    replays: &[(PathBuf, OnceCell<Result<Summary, String>>)],
    open: &Open,
    context: &Context,
) -> Menu {
    let mut menu = Menu::new("replays", "REPLAYS");
    for (path, summary) in menu.paged(replays, LIST_LENGTH, open) {
        let (label, value) = match summary.get_or_init(|| Summary::read(path)) {
            Ok(Summary { header, ticks, end }) => (
                format!(
                    "{}  {}",
                    local_date(header.date, "%b %d %H:%M"),
                    title_of(&header.level, context.content)
                ),
                format!("{}  {}", end.score, duration(*ticks)),
            ),
            Err(_) => (file_name(path), "unreadable".to_owned()),
        };
        menu.entry(&label, &value, Command::Replay(path.clone()));
    }
    if replays.is_empty() {
        menu.page.lines.push(Line::Text("Every run that you play is kept here.".to_owned()));
    }
    menu.row("Back", Command::Back);
    menu
}

pub fn replay(path: &Path, summary: &Result<Summary, String>, context: &Context) -> Menu {
    let mut menu = Menu::new("replay", "REPLAY");
    match summary {
        Ok(Summary { header, ticks, end }) => {
            let ending = match end.outcome {
                Outcome::Running => "Unfinished",
                Outcome::Cleared => "Cleared",
                Outcome::Lost => "Game over",
            };
            let facts = [
                ("Stage", title_of(&header.level, context.content)),
                ("Played", local_date(header.date, "%Y-%m-%d %H:%M")),
                ("Difficulty", difficulty_name(header.difficulty)),
                ("Length", duration(*ticks)),
                ("Score", end.score.to_string()),
                ("Result", ending.to_owned()),
            ];
            menu.page.lines.extend(facts.map(|(name, value)| Line::Cells(vec![name.to_owned(), value])));
            menu.row("Watch", Command::Watch(path.to_owned()));
        }
        Err(cause) => menu.page.lines.extend([Line::Golden(file_name(path)), Line::Text(cause.clone())]),
    }
    menu.row("Delete", Command::AskToDelete(path.to_owned()));
    menu.row("Back", Command::Back);
    menu
}

pub fn delete(path: &Path) -> Menu {
    let mut menu = Menu::new("delete a replay", "DELETE IT?");
    menu.page.lines.push(Line::Text(file_name(path)));
    menu.row("Keep it", Command::Back);
    menu.row("Delete it", Command::Delete(path.to_owned()));
    menu
}
