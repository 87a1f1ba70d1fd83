//! High scores, saved games and replays.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use voxcade_defs::{Difficulty, Name, Role};
use voxcade_sim::{Content, Header, Outcome};

use super::command::Command;
use super::menu::{Context, Cursor, LIST_LENGTH, Menu};
use super::setting::{neighbour, step_difficulty};
use crate::failure::Failure;
use crate::platform::IS_BROWSER;
use crate::run::ReplaySummary;
use crate::stage::Line;
use crate::store::saves::{SaveKind, SavedRun};
use crate::store::{Board, CAMPAIGN, Score};
use crate::words::{choice_name, duration, local_date, title_of};

/// The board that is looked at. Its difficulty is its own, and not that of the next game.
pub struct ScoreBoard {
    name: Name,
    difficulty: Difficulty,
    players: u32,
    /// The score to point out.
    latest: Option<Score>,
}

/// A replay, which is read when it is first shown.
pub struct ReplayEntry {
    path: PathBuf,
    summary: OnceCell<Result<Box<ReplaySummary>, Failure>>,
}

fn board_names(content: &Content) -> Vec<Name> {
    let levels = content.levels().into_iter().filter(|(_, level)| level.role != Role::Ending);
    [CAMPAIGN.into()].into_iter().chain(levels.map(|(name, _)| name.clone())).collect()
}

impl ScoreBoard {
    /// The board of the latest score, or else the campaign's at `difficulty`.
    pub fn at(latest: Option<&Score>, difficulty: Difficulty, content: &Content) -> Self {
        match latest {
            Some(score) if score.game == content.edition() && board_names(content).contains(&score.board) => {
                Self {
                    name: score.board.clone(),
                    difficulty: score.difficulty,
                    players: score.players,
                    latest: Some(score.clone()),
                }
            }
            _ => Self { name: CAMPAIGN.into(), difficulty, players: 1, latest: None },
        }
    }

    pub fn step(&mut self, step: i32, content: &Content) {
        if let Some(name) = neighbour(&board_names(content), |name| *name == self.name, step) {
            self.name = name.clone();
        }
    }

    pub fn step_difficulty(&mut self, step: i32) {
        self.difficulty = step_difficulty(self.difficulty, step);
    }

    pub fn step_players(&mut self, step: i32, content: &Content) {
        let counts: Vec<u32> = (1..=content.game.coop.players.len() as u32).collect();
        self.players = neighbour(&counts, |&count| count == self.players, step).copied().unwrap_or(1);
    }
}

impl ReplayEntry {
    pub fn new(path: PathBuf) -> Self {
        Self { path, summary: OnceCell::new() }
    }

    fn summary(&self, context: &Context) -> &Result<Box<ReplaySummary>, Failure> {
        self.summary
            .get_or_init(|| ReplaySummary::read(&self.path, context.packs, context.content).map(Box::new))
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn scores(board: &ScoreBoard, context: &Context) -> Menu {
    let mut menu = Menu::new("high scores", "HIGH SCORES");
    let scores = context.scores.board(Board {
        game: &context.content.edition(),
        level: &board.name,
        difficulty: board.difficulty,
        players: board.players,
    });
    for index in 0..LIST_LENGTH {
        let place = (index + 1).to_string();
        let Some(score) = scores.get(index) else {
            menu.panel.lines.push(Line::Cells(vec![place, "-".to_owned()]));
            continue;
        };
        let cells = vec![
            place,
            score.points.to_string(),
            // The space keeps a name from being taken for a text to translate.
            format!(" {}", score.name),
            score.remark.to_string(),
            score.ship.to_string(),
            local_date(score.date, "%Y-%m-%d"),
        ];
        let is_latest = board.latest.as_ref().is_some_and(|latest| latest.is_same(score));
        menu.panel.lines.push(if is_latest { Line::GoldenCells(cells) } else { Line::Cells(cells) });
    }
    let title =
        if &*board.name == CAMPAIGN { "Campaign".to_owned() } else { title_of(&board.name, context.content) };
    if !context.content.mods().is_empty() {
        menu.panel.hint = "A game with mods has boards of its own.".to_owned();
    }
    menu.row_with_value("Board", &title, Command::StepBoard);
    menu.row_with_value("Difficulty", &choice_name(board.difficulty), Command::StepBoardDifficulty);
    if context.content.game.coop.players.len() > 1 {
        menu.row_with_value("Players", &board.players.to_string(), Command::StepBoardPlayers);
    }
    menu.row("Back", Command::Back);
    menu
}

/// How a save or a replay is named in a list.
fn date_and_stage(header: &Header, context: &Context) -> String {
    let title = title_of(&header.level, context.content);
    format!("{}  {}", local_date(header.date, "%Y-%m-%d %H:%M"), context.text.get(&title))
}

pub fn saved_games(saves: &[SavedRun], cursor: Cursor, context: &Context) -> Menu {
    let mut menu = Menu::new("saved games", "SAVED GAMES");
    for saved in menu.paged(saves, LIST_LENGTH, cursor) {
        let command = Command::SavedGame(saved.path.clone());
        let kind = if saved.kind == SaveKind::Campaign { "Campaign" } else { "Single stage" };
        match &saved.header {
            Some(header) => menu.row_with_value(&date_and_stage(header, context), kind, command),
            None => menu.row_with_value(&file_name(&saved.path), "Unreadable", command),
        }
    }
    if saves.is_empty() {
        menu.text("A run that you leave is kept here.");
    }
    menu.row("Back", Command::Back);
    menu
}

/// Says which run a save is of.
pub fn describe_save(menu: &mut Menu, saved: &SavedRun, context: &Context) {
    let Some(header) = &saved.header else {
        return menu.text(
            context.text.fill("The file {name} cannot be read.", &[("name", &file_name(&saved.path))]),
        );
    };
    menu.fact("Stage", title_of(&header.level, context.content));
    if header.players > 1 {
        menu.fact("Players", header.players);
    }
    menu.fact("Difficulty", choice_name(header.difficulty));
    menu.fact("Saved", local_date(header.date, "%Y-%m-%d %H:%M"));
}

fn add_download(menu: &mut Menu, path: &Path) {
    if IS_BROWSER {
        menu.row("Download", Command::Download(path.to_owned()));
    }
}

pub fn saved_game(saved: &SavedRun, context: &Context) -> Menu {
    let mut menu = Menu::new("saved game", "SAVED GAME");
    describe_save(&mut menu, saved, context);
    menu.row("Continue", Command::Resume(saved.path.clone()));
    add_download(&mut menu, &saved.path);
    menu.row("Delete", Command::DeleteSave(saved.path.clone()));
    menu.row("Back", Command::Back);
    menu
}

fn final_score(summary: &ReplaySummary) -> String {
    summary.end.as_ref().map_or("?".to_owned(), |end| end.score.to_string())
}

pub fn replays(replays: &[ReplayEntry], cursor: Cursor, context: &Context) -> Menu {
    let mut menu = Menu::new("replays", "REPLAYS");
    for entry in menu.paged(replays, LIST_LENGTH, cursor) {
        let command = Command::Replay(entry.path.clone());
        match entry.summary(context) {
            Ok(summary) => {
                let value = format!("{}  {}", final_score(summary), duration(summary.ticks));
                menu.row_with_value(&date_and_stage(&summary.header, context), &value, command);
            }
            Err(_) => menu.row_with_value(&file_name(&entry.path), "Unreadable", command),
        }
    }
    if replays.is_empty() {
        menu.text("Every run that you play is kept here.");
    }
    menu.row("Back", Command::Back);
    menu
}

pub fn replay(entry: &ReplayEntry, context: &Context) -> Menu {
    let mut menu = Menu::new("replay", "REPLAY");
    match entry.summary(context) {
        Ok(summary) => {
            let result = match summary.end.as_ref().map(|end| end.outcome) {
                None | Some(Outcome::Running) => "Unfinished",
                Some(Outcome::Cleared) => "Cleared",
                Some(Outcome::Lost) => "Game over",
            };
            menu.fact("Stage", title_of(&summary.header.level, context.content));
            menu.fact("Played", local_date(summary.header.date, "%Y-%m-%d %H:%M"));
            menu.fact("Difficulty", choice_name(summary.header.difficulty));
            menu.fact("Length", duration(summary.ticks));
            menu.fact("Score", final_score(summary));
            menu.fact("Result", result);
            menu.row("Watch", Command::Watch(entry.path.clone()));
        }
        Err(cause) => {
            menu.panel.lines.push(Line::Golden(file_name(&entry.path)));
            menu.text(cause);
        }
    }
    add_download(&mut menu, &entry.path);
    menu.row("Delete", Command::DeleteReplay(entry.path.clone()));
    menu.row("Back", Command::Back);
    menu
}
