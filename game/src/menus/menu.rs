//! A screen as it is now: a panel, and a command for each of its rows.
//!
//! Screens are written in English, and the whole panel is then translated. Only a text with fields in it, or
//! one that is joined to another, is looked up where it is made.

use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_sim::Content;

use super::command::Command;
use super::setting::Setting;
use crate::controls::{Bindings, Device, Hint, Seats};
use crate::packs::Packs;
use crate::stage::{Exhibit, Line, Panel, Row};
use crate::store::{Score, Scores, Settings};
use crate::text::Text;

/// Rows of a list that are shown at once.
pub const LIST_LENGTH: usize = 10;

/// What the screens read.
pub struct Context<'a> {
    pub content: &'a Arc<Content>,
    pub packs: &'a Packs,
    pub settings: &'a Settings,
    pub scores: &'a Scores,
    /// The last result, if it is on a board.
    pub last_entry: Option<&'a Score>,
    pub text: &'a Text,
    /// Of the game that is shown, which a saved run may have an older version of.
    pub bindings: Bindings<'a>,
    pub hints: Vec<Hint>,
    pub seats: &'a Seats,
    /// How many play what is shown.
    pub players: usize,
    /// `None` where the game cannot fill the screen.
    pub fullscreen: Option<bool>,
    /// Seconds since the game started.
    pub clock: f32,
    pub is_upright: bool,
    /// What the player last used. No text names a key or a button that it lacks.
    pub device: Device,
}

/// Where the player is on a screen.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// `None` until the player has chosen a row.
    pub row: Option<usize>,
    /// Which part of a long list is shown.
    pub page: usize,
    /// The pixels by which a finger has scrolled it.
    pub scroll: f32,
}

#[derive(Default)]
pub struct Menu {
    /// What the window's title calls it.
    pub name: &'static str,
    pub panel: Panel,
    /// One for each row.
    pub commands: Vec<Command>,
    /// What left and right do on a row that has no value to step.
    pub sideways: Option<Command>,
    pub exhibit: Option<Exhibit>,
    /// The level to show behind it.
    pub preview: Option<Name>,
}

impl Menu {
    pub fn new(name: &'static str, heading: &str) -> Self {
        Self { name, panel: Panel { heading: heading.to_owned(), ..Panel::default() }, ..Self::default() }
    }

    pub fn text(&mut self, text: impl ToString) {
        self.panel.lines.push(Line::Text(text.to_string()));
    }

    pub fn fact(&mut self, name: &str, value: impl ToString) {
        self.panel.lines.push(Line::Cells(vec![name.to_owned(), value.to_string()]));
    }

    /// How to play, with what the player holds.
    pub fn hints(&mut self, context: &Context) {
        for hint in context.hints.iter().filter(|hint| hint.is_shown) {
            self.fact(&hint.title, &hint.keys);
        }
    }

    pub fn row(&mut self, label: &str, command: Command) {
        self.row_with_value(label, "", command);
    }

    pub fn row_with_value(&mut self, label: &str, value: &str, command: Command) {
        let is_stepped = command.is_stepped();
        self.panel.rows.push(Row {
            label: label.to_owned(),
            value: value.to_owned(),
            is_stepped,
            color: None,
        });
        self.commands.push(command);
    }

    pub fn setting(&mut self, label: &str, setting: Setting, context: &Context) {
        self.row_with_value(label, &setting.value(context.settings, context.content), Command::Step(setting));
    }

    /// Makes the screen open on the row that is added next.
    pub fn select_next_row(&mut self) {
        self.panel.selected = self.commands.len();
    }

    /// The part of a list that is on the cursor's page, with a row to turn it if there are more.
    pub fn paged<'a, T>(&mut self, items: &'a [T], length: usize, cursor: Cursor) -> &'a [T] {
        let pages = items.len().div_ceil(length);
        let page = cursor.page.min(pages.saturating_sub(1));
        if pages > 1 {
            self.row_with_value("Page", &format!("{} / {pages}", page + 1), Command::TurnPage { pages });
            self.sideways = Some(Command::TurnPage { pages });
        }
        self.select_next_row();
        items.chunks(length).nth(page).unwrap_or_default()
    }

    pub fn selected_command(&self) -> Option<&Command> {
        self.commands.get(self.panel.selected)
    }
}
