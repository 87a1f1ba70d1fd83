//! The Luau console.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

use super::style::named;
use crate::script::{self, ConsoleThread};

pub enum ConsoleRequest {
    Line(String),
    File,
}

#[derive(Default)]
pub struct ConsolePanel {
    pub is_open: bool,
    /// Whether it has been shown since it was opened. The first time, it takes the keyboard.
    has_shown: bool,
    pub thread: ConsoleThread,
    pub output: Vec<String>,
    input: String,
    entered: Vec<String>,
    /// How far back among what was entered the Up key has gone.
    back: usize,
}

impl ConsolePanel {
    /// Nothing is run unless the window `is_idle`.
    pub fn show(&mut self, ui: &mut Ui, is_idle: bool) -> Option<ConsoleRequest> {
        if !self.is_open {
            self.has_shown = false;
            return None;
        }
        let mut request = None;
        egui::Panel::bottom("console").default_size(150.0).resizable(true).show(ui, |ui| {
            egui::Panel::bottom("console input").show_separator_line(false).show(ui, |ui| {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                    if ui.add_enabled(is_idle, egui::Button::new("Run a file…")).clicked() {
                        request = Some(ConsoleRequest::File);
                    }
                    if ui.button("Help").clicked() {
                        self.output.extend(script::help());
                    }
                    if let Some(line) = self.input_field(ui, is_idle) {
                        request = Some(ConsoleRequest::Line(line));
                    }
                });
            });
            self.output(ui);
        });
        request
    }

    fn output(&self, ui: &mut Ui) {
        let lines = &self.output;
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        let area = egui::ScrollArea::both().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, height, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                let text = egui::RichText::new(line.replace('\n', " ")).monospace();
                ui.add(egui::Label::new(text).extend().selectable(true));
            }
        });
    }

    fn input_field(&mut self, ui: &mut Ui, is_idle: bool) -> Option<String> {
        let field = egui::TextEdit::multiline(&mut self.input)
            .code_editor()
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .hint_text("vox.sphere(0, 0, 6, 5)   -- Enter runs, Shift+Enter adds a line")
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let field = named(ui.add(field), "Script");
        if !self.has_shown {
            self.has_shown = true;
            field.request_focus();
        }
        let pressed = |key: Key| {
            field.has_focus() && ui.input(|input| input.key_pressed(key) && !input.modifiers.shift)
        };
        // The arrows leave alone a line that has been typed and not run.
        if self.input.is_empty() || self.entered.contains(&self.input) {
            if pressed(Key::ArrowUp) {
                self.recall((self.back + 1).min(self.entered.len()));
            } else if pressed(Key::ArrowDown) {
                self.recall(self.back.saturating_sub(1));
            }
        }
        if is_idle && pressed(Key::Enter) && !self.input.trim().is_empty() {
            let source = std::mem::take(&mut self.input);
            self.output.push(format!("> {source}"));
            self.entered.push(source.clone());
            self.back = 0;
            return Some(source);
        }
        None
    }

    fn recall(&mut self, back: usize) {
        self.back = back;
        self.input = self.entered.get(self.entered.len() - back).cloned().unwrap_or_default();
    }
}
