//! Finding any action by typing some of its words.

use eframe::egui::{self, Key, Modifiers, RichText, Ui};

use super::actions::{Action, MENUS};
use super::shortcuts::shortcut_text;
use super::style::{ACCENT, named};
use crate::files::settings::Settings;
use crate::script::Generator;

const WIDTH: f32 = 460.0;
const MAX_ROWS: usize = 12;

pub enum Found {
    Action(&'static Action),
    Generator(Generator),
}

struct Row {
    menu: &'static str,
    label: String,
    help: &'static str,
    found: Found,
}

pub struct CommandPalette {
    generators: Vec<Generator>,
    query: String,
    /// The row that Enter takes.
    marked: usize,
}

pub enum Picked {
    Found(Found),
    Nothing,
}

impl Row {
    /// Lower is better. None unless it has every word, if only in its menu or its help.
    fn rank(&self, query: &str) -> Option<usize> {
        let label = self.label.to_lowercase();
        let rest = format!("{} {}", self.menu, self.help).to_lowercase();
        let rank_of = |word: &str| match label.find(word) {
            Some(0) => Some(0),
            Some(_) => Some(1),
            None => rest.contains(word).then_some(4),
        };
        query.to_lowercase().replace("color", "colour").split_whitespace().map(rank_of).sum()
    }
}

impl CommandPalette {
    pub fn new(generators: Vec<Generator>) -> Self {
        Self { generators, query: String::new(), marked: 0 }
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (menu, groups) in MENUS {
            for action in groups.iter().copied().flatten().filter(|action| action.is_listed()) {
                rows.push(Row {
                    menu,
                    label: action.label.to_owned(),
                    help: action.help,
                    found: Found::Action(action),
                });
            }
        }
        for generator in self.generators.iter().cloned() {
            let label = voxcade_files::printable(&format!("Generate {}…", generator.name));
            rows.push(Row { menu: "Part", label, help: "", found: Found::Generator(generator) });
        }
        rows.retain(|row| row.rank(&self.query).is_some());
        rows.sort_by_key(|row| row.rank(&self.query));
        rows.truncate(MAX_ROWS);
        rows
    }

    /// None while it stays open.
    pub fn show(&mut self, context: &egui::Context, settings: &Settings) -> Option<Picked> {
        let id = egui::Id::unique("command palette");
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        let modal = egui::Modal::new(id).area(area).show(context, |ui| self.contents(ui, settings));
        if modal.should_close() { Some(Picked::Nothing) } else { modal.inner.map(Picked::Found) }
    }

    fn contents(&mut self, ui: &mut Ui, settings: &Settings) -> Option<Found> {
        ui.set_width(WIDTH);
        let presses = |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        self.marked = (self.marked + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp));
        let is_entered = presses(Key::Enter) > 0;
        let field = egui::TextEdit::singleline(&mut self.query).desired_width(f32::INFINITY);
        let field = named(ui.add(field.hint_text("Type what you want to do")), "Command");
        field.request_focus();
        if field.changed() {
            self.marked = 0;
        }

        let rows = self.rows();
        self.marked = self.marked.min(rows.len().saturating_sub(1));
        match rows.get(self.marked) {
            Some(row) => ui.add(
                egui::Label::new(RichText::new(format!("{}   {}", row.menu, row.help)).weak()).truncate(),
            ),
            None => ui.weak("Nothing is called that."),
        };
        let mut found = None;
        for (place, row) in rows.into_iter().enumerate() {
            let keys = if let Found::Action(action) = row.found {
                shortcut_text(action, settings)
            } else {
                String::new()
            };
            let button = egui::Button::selectable(place == self.marked, &row.label)
                .right_text(RichText::new(keys).color(ACCENT))
                .min_size(egui::vec2(WIDTH, 22.0));
            if ui.add(button).clicked() || (is_entered && place == self.marked) {
                found = Some(row.found);
            }
        }
        found
    }
}
