//! What a panel says.

use crate::stage::colors::Rgba;
use crate::text::Text;

/// The keys in a row of a keyboard on the screen.
pub const KEY_COLUMNS: usize = 10;

#[derive(Default)]
pub struct Panel {
    pub heading: String,
    /// A rank, drawn very large.
    pub badge: String,
    pub lines: Vec<Line>,
    pub rows: Vec<Row>,
    /// How many of the first rows are the keys of a keyboard, and stand side by side.
    pub key_count: usize,
    pub selected: usize,
    /// Said of the selected row, or of the keys.
    pub hint: String,
    pub place: Place,
}

pub enum Line {
    Text(String),
    Golden(String),
    /// A line of a table, with the first cell on the left and the others on the right of their columns.
    Cells(Vec<String>),
    GoldenCells(Vec<String>),
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Whether left and right step the value.
    pub is_stepped: bool,
    /// Of its label, if that stands for a player.
    pub color: Option<Rgba>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Middle,
    /// Beneath the logo, and beside the field if there is room.
    Low,
    /// On the right, or at the bottom of an upright picture, to leave room for what it speaks of.
    Aside,
}

impl Panel {
    /// The rows that are no keys.
    pub(super) fn plain_rows(&self) -> &[Row] {
        &self.rows[self.key_count..]
    }

    pub fn translate(&mut self, text: &Text) {
        let mut texts = vec![&mut self.heading, &mut self.hint];
        for line in &mut self.lines {
            match line {
                Line::Text(own) | Line::Golden(own) => texts.push(own),
                Line::Cells(cells) | Line::GoldenCells(cells) => texts.extend(cells),
            }
        }
        for row in &mut self.rows[self.key_count..] {
            texts.extend([&mut row.label, &mut row.value]);
        }
        for own in texts {
            *own = text.get(own).to_owned();
        }
    }
}
