//! The Luau console.

use std::path::Path;

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

use super::file_commands::Errand;
use super::{App, named};
use crate::files;
use crate::script::{Console, FUNCTIONS};

#[derive(Default)]
pub struct State {
    pub is_open: bool,
    /// Whether it has been shown since it was opened. The first time, it takes the keyboard.
    pub has_shown: bool,
    console: Console,
    input: String,
    entered: Vec<String>,
    /// How far back among what was entered the Up key has gone.
    back: usize,
}

impl App {
    fn run_script(&mut self, name: &str, source: &str) {
        self.interrupt();
        let result =
            self.console.console.run(&mut self.editor, name, source).map_err(|error| error.to_string());
        self.console.console.output.extend(result.clone().err());
        self.report(result);
    }

    pub(super) fn run_script_file(&mut self, path: &Path) -> Result<(), String> {
        let source = files::read_text(path)?;
        self.console.is_open = true;
        self.run_script(&path.to_string_lossy(), &source);
        Ok(())
    }

    pub(super) fn console_panel(&mut self, ui: &mut Ui) {
        egui::Panel::bottom("console input").show_separator_line(false).show(ui, |ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                if ui.button("Run a file…").clicked() {
                    self.ask(Errand::Script);
                }
                if ui.button("Help").clicked() {
                    self.console.console.output.extend(FUNCTIONS.iter().map(|function| {
                        format!("vox.{}({})  {}", function.name, function.parameters, function.help)
                    }));
                }
                self.console_input(ui);
            });
        });
        let (lines, height) =
            (&self.console.console.output, ui.text_style_height(&egui::TextStyle::Monospace));
        egui::ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            lines.len(),
            |ui, rows| {
                lines[rows].iter().for_each(|line| {
                    drop(
                        ui.add(
                            egui::Label::new(egui::RichText::new(line.replace('\n', " ")).monospace())
                                .extend()
                                .selectable(true),
                        ),
                    )
                });
            },
        );
    }

    fn console_input(&mut self, ui: &mut Ui) {
        let state = &mut self.console;
        let hint = "vox.sphere(0, 0, 6, 5)   -- Enter runs, Shift+Enter adds a line";
        let field = egui::TextEdit::multiline(&mut state.input)
            .code_editor()
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .hint_text(hint);
        let field = field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let field = named(ui.add(field), "Script");
        if !std::mem::replace(&mut state.has_shown, true) {
            field.request_focus();
        }
        let pressed = |key: Key| {
            field.has_focus() && ui.input(|input| input.key_pressed(key) && !input.modifiers.shift)
        };
        if (pressed(Key::ArrowUp) || pressed(Key::ArrowDown))
            && (state.input.is_empty() || state.entered.contains(&state.input))
        {
            state.back = if pressed(Key::ArrowUp) {
                (state.back + 1).min(state.entered.len())
            } else {
                state.back.saturating_sub(1)
            };
            state.input = state.entered.get(state.entered.len() - state.back).cloned().unwrap_or_default();
        }
        if pressed(Key::Enter) && !state.input.trim().is_empty() {
            let source = std::mem::take(&mut state.input);
            state.console.output.push(format!("> {source}"));
            state.entered.push(source.clone());
            state.back = 0;
            self.run_script("console", &source);
        }
    }
}
