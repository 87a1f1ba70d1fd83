//! The Luau console.

use egui::{Key, RichText, ScrollArea, TextEdit, Ui};
use voxcade_defs::EntityId;

use super::edit::edit_world;
use crate::game::Game;

const KEPT_LINES: usize = 200;

#[derive(Default)]
pub struct Console {
    typed: String,
    /// What was typed and printed, each with whether it is an error.
    log: Vec<(String, bool)>,
    /// The last line that was run, which Up brings back.
    last: String,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, picked: EntityId) {
        if !self.log.is_empty() {
            ScrollArea::vertical().max_height(96.0).auto_shrink([false, true]).stick_to_bottom(true).show(
                ui,
                |ui| {
                    for (line, is_error) in &self.log {
                        let text = RichText::new(line).monospace();
                        ui.label(if *is_error { text.color(ui.visuals().error_fg_color) } else { text });
                    }
                },
            );
        }
        let field = TextEdit::singleline(&mut self.typed)
            .font(egui::TextStyle::Monospace)
            .desired_width(f32::INFINITY);
        let field =
            ui.add(field.id_salt("typed").hint_text("Luau, such as: world.Transform(picked).scale = 2"));
        if field.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowUp)) {
            self.typed.clone_from(&self.last);
        } else if field.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.typed.trim().is_empty()
        {
            self.last = std::mem::take(&mut self.typed);
            self.log.push((format!("> {}", self.last), false));
            match edit_world(game, |world| voxcade_sim::dev::evaluate(world, &self.last, picked)) {
                Ok(lines) => self.log.extend(lines.into_iter().map(|line| (line, false))),
                Err(error) => self.log.push((error.to_string(), true)),
            }
            self.log.drain(..self.log.len().saturating_sub(KEPT_LINES));
            field.request_focus();
        }
    }
}
