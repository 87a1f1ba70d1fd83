//! Renaming a row of a list in its place.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, Key, Ui};

use super::style::{ROW, named};

pub struct Renaming<Row> {
    row: Option<Row>,
    text: String,
    has_shown: bool,
}

impl<Row> Default for Renaming<Row> {
    fn default() -> Self {
        Self { row: None, text: String::new(), has_shown: false }
    }
}

impl<Row: PartialEq> Renaming<Row> {
    pub fn begin(&mut self, row: Row, name: &str) {
        *self = Self { row: Some(row), text: name.to_owned(), has_shown: false };
    }

    pub fn is_of(&self, row: &Row) -> bool {
        self.row.as_ref() == Some(row)
    }

    /// Returns the new name once the field is left, unless that is with Esc.
    pub fn field(&mut self, ui: &mut Ui, width: f32) -> Option<String> {
        let field = egui::TextEdit::singleline(&mut self.text).align(egui::Align2::LEFT_CENTER);
        let field = named(ui.add_sized([width, ROW], field), "New name");
        if !self.has_shown {
            self.has_shown = true;
            field.request_focus();
            let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), field.id);
        } else if !field.has_focus() {
            self.row = None;
            return (!ui.input(|input| input.key_pressed(Key::Escape))).then(|| self.text.clone());
        }
        None
    }
}
