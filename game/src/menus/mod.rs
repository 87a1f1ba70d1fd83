//! What each screen shows and offers. `app` carries out what is chosen.

mod front;
mod options;
mod records;
mod results;

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

pub use front::{ending, next_stage};
pub use options::Setting;
pub use results::leads_on;
#[cfg(not(target_family = "wasm"))]
pub use results::outcome;
use voxcade_defs::{Choice, Difficulty, Level, Name};
use voxcade_sim::{Content, TICK_RATE, World};

use crate::controls::Action;
use crate::stage::{Exhibit, Page, Row};
use crate::store::replays::Summary;
use crate::store::{Scores, Settings};

/// Rows of a list that are shown at once.
const LIST_LENGTH: usize = 10;

pub enum Screen {
    /// With the frozen runs, as [`crate::store::frozen_runs`] gives them.
    Title {
        frozen: Vec<bool>,
    },
    /// The choice of ship and difficulty for a level, which leads to the next unless it is `alone`.
    Hangar {
        level: Name,
        alone: bool,
    },
    Stages,
    Scores,
    /// Each is read when it is first shown.
    Replays(Vec<(PathBuf, OnceCell<Result<Summary, String>>)>),
    Replay(PathBuf, Box<Result<Summary, String>>),
    Delete(PathBuf),
    Settings,
    Bindings,
    /// It waits for an action's new key.
    Rebind(Action),
    Credits,
    Pause,
    /// A level is over, with the score's place on its board.
    Outcome(Box<World>, Option<usize>),
    /// The campaign is over, with its score and that score's place.
    Finale(u64, Option<usize>),
    Fault(String),
}

/// What a row does.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Hangar { level: Name, alone: bool },
    Stages,
    Scores,
    Replays,
    Replay(PathBuf),
    AskToDelete(PathBuf),
    Settings,
    Bindings,
    Rebind(Action),
    Credits,
    Back,
    Turn { pages: usize },
    Step(Setting),
    UsualBindings,
    Launch { level: Name, alone: bool },
    Thaw { alone: bool },
    Watch(PathBuf),
    Delete(PathBuf),
    Advance,
    Continue,
    Retry,
    Title,
    Quit,
}

/// A screen that is open.
pub struct Open {
    pub screen: Screen,
    /// The chosen row, once the player has chosen one.
    pub selected: Option<usize>,
    /// Which part of a long list it shows.
    pub page: usize,
}

/// What the screens read.
pub struct Context<'a> {
    pub content: &'a Arc<Content>,
    pub settings: &'a Settings,
    pub scores: &'a Scores,
    /// What stands for moving, firing, dashing and bombing.
    pub labels: &'a [String; 4],
    /// Seconds since the game started.
    pub clock: f32,
    pub is_upright: bool,
}

/// A screen as it is now.
#[derive(Default)]
pub struct Menu {
    /// What the window's title calls it.
    pub name: &'static str,
    pub page: Page,
    /// One for each row.
    pub commands: Vec<Command>,
    /// What left and right do on a row that has no value to step.
    pub sideways: Option<Command>,
    pub exhibit: Option<Exhibit>,
    /// The level to show behind it.
    pub preview: Option<Name>,
}

impl Menu {
    fn new(name: &'static str, heading: &str) -> Self {
        Self { name, page: Page { heading: heading.to_owned(), ..Page::default() }, ..Self::default() }
    }

    fn entry(&mut self, label: &str, value: &str, command: Command) {
        let is_stepped = matches!(command, Command::Step(_) | Command::Turn { .. });
        self.page.rows.push(Row { label: label.to_owned(), value: value.to_owned(), is_stepped });
        self.commands.push(command);
    }

    fn row(&mut self, label: &str, command: Command) {
        self.entry(label, "", command);
    }

    /// The part of a list that is on the open page, with a row to turn it if there are more.
    fn paged<'a, T>(&mut self, items: &'a [T], length: usize, open: &Open) -> &'a [T] {
        let pages = items.len().div_ceil(length);
        let page = open.page.min(pages.saturating_sub(1));
        if pages > 1 {
            self.entry("Page", &format!("{} of {pages}", page + 1), Command::Turn { pages });
            self.sideways = Some(Command::Turn { pages });
        }
        self.page.selected = self.commands.len();
        items.chunks(length).nth(page).unwrap_or_default()
    }

    pub fn command(&self) -> Option<&Command> {
        self.commands.get(self.page.selected)
    }
}

impl Open {
    pub fn new(screen: Screen) -> Self {
        Self { screen, selected: None, page: 0 }
    }

    pub fn menu(&self, context: &Context) -> Menu {
        let mut menu = match &self.screen {
            Screen::Title { frozen } => front::title(frozen, context),
            Screen::Hangar { level, alone } => front::hangar(level, *alone, context),
            Screen::Stages => front::stage_select(self, context),
            Screen::Credits => front::credits(self, context),
            Screen::Scores => records::scores(self, context),
            Screen::Replays(replays) => records::replays(replays, self, context),
            Screen::Replay(path, summary) => records::replay(path, summary, context),
            Screen::Delete(path) => records::delete(path),
            Screen::Settings => options::settings(context),
            Screen::Bindings => options::bindings(context),
            Screen::Rebind(action) => options::rebind(*action),
            Screen::Pause => results::pause(context),
            Screen::Outcome(world, place) => results::after_level(world, *place),
            Screen::Finale(score, place) => results::finale(*score, *place),
            Screen::Fault(fault) => results::fault(fault),
        };
        let last = menu.commands.len().saturating_sub(1);
        menu.page.selected = self.selected.unwrap_or(menu.page.selected).min(last);
        menu
    }
}

/// Ticks as minutes and seconds.
pub fn duration(ticks: usize) -> String {
    let seconds = ticks / TICK_RATE as usize;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn level_title<'a>(name: &'a Name, level: &'a Level) -> &'a str {
    if level.title.is_empty() { name } else { &level.title }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn difficulty_name(difficulty: Difficulty) -> String {
    capitalised(difficulty.word())
}
