//! What a panel says.

use crate::stage::colors::Rgba;
use crate::text::Text;

#[derive(Default)]
pub struct Panel {
    pub heading: String,
    /// A rank, drawn very large.
    pub badge: String,
    pub lines: Vec<Line>,
    pub rows: Vec<Row>,
    /// How many of the first rows are the keys of a keyboard, and stand side by side.
    pub key_count: usize,
    /// How many of those stand in a row.
    pub key_columns: usize,
    pub selected: usize,
    /// The pixels by which a finger has scrolled it.
    pub scroll: f32,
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

    /// How many keys stand across and down.
    pub fn key_grid(&self) -> [usize; 2] {
        let columns = self.key_columns.max(1);
        [columns, self.key_count.div_ceil(columns)]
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
