//! The Luau console.

use egui::{Key, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use voxcade_defs::EntityId;

use super::edit::edit_world;
use crate::game::Game;

const KEPT_LINES: usize = 200;
const LOG_HEIGHT: f32 = 96.0;

#[derive(Default)]
pub struct Console {
    typed: String,
    log: Vec<LogLine>,
    /// Up brings it back.
    last_run: String,
}

struct LogLine {
    text: String,
    is_error: bool,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, picked: EntityId) {
        if !self.log.is_empty() {
            let area = ScrollArea::vertical().max_height(LOG_HEIGHT).auto_shrink([false, true]);
            area.stick_to_bottom(true).show(ui, |ui| self.show_log(ui));
        }
        let field = TextEdit::singleline(&mut self.typed)
            .font(TextStyle::Monospace)
            .desired_width(f32::INFINITY)
            .id_salt("typed")
            .hint_text("Luau, such as: world.Transform(picked).scale = 2");
        let response = ui.add(field);
        let is_pressed = |key: Key| ui.input(|input| input.key_pressed(key));
        if response.has_focus() && is_pressed(Key::ArrowUp) {
            self.typed.clone_from(&self.last_run);
        } else if response.lost_focus() && is_pressed(Key::Enter) && !self.typed.trim().is_empty() {
            self.run_typed(game, picked);
            response.request_focus();
        }
    }

    fn show_log(&self, ui: &mut Ui) {
        for line in &self.log {
            let mut text = RichText::new(&line.text).monospace();
            if line.is_error {
                text = text.color(ui.visuals().error_fg_color);
            }
            ui.label(text);
        }
    }

    fn run_typed(&mut self, game: &mut Game, picked: EntityId) {
        let code = std::mem::take(&mut self.typed);
        self.log.push(LogLine { text: format!("> {code}"), is_error: false });
        match edit_world(game, |world| voxcade_sim::dev::evaluate(world, &code, picked)) {
            Ok(printed) => self.log.extend(printed.into_iter().map(|text| LogLine { text, is_error: false })),
            Err(failure) => self.log.push(LogLine { text: failure.to_string(), is_error: true }),
        }
        let excess = self.log.len().saturating_sub(KEPT_LINES);
        self.log.drain(..excess);
        self.last_run = code;
    }
}
