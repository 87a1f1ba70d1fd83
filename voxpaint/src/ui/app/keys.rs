//! Following the shortcuts that are pressed.

use eframe::egui::{self, Key};

use super::App;
use crate::ui::command::{Command, Switch};
use crate::ui::keyboard::{Input, Press};
use crate::ui::{shortcuts, tool_input};

impl App {
    pub(super) fn take_shortcuts(&mut self) {
        let awaited_paste = std::mem::take(&mut self.awaits_paste);
        let inputs = self.keyboard.read(&self.context);
        let is_covered = !self.dialogs.is_empty()
            || self.command_palette.is_some()
            || egui::Popup::is_any_open(&self.context);
        for input in inputs {
            match input {
                Input::Press(press) if is_covered => self.take_quit(press),
                Input::Press(press) => self.take_press(press),
                Input::Paste(..) if is_covered => {}
                Input::Paste(text, press) => self.take_paste(&text, press, awaited_paste),
            }
        }
    }

    /// Like the close button, Quit works over a menu or a question, unless its shortcut could be typing.
    fn take_quit(&mut self, press: Press) {
        if press.modifiers.command
            && let Some(action) = shortcuts::meant_by(press, &self.settings)
            && matches!(action.command, Command::Quit)
        {
            self.command_palette = None;
            egui::Popup::close_all(&self.context);
            self.execute(action);
        }
    }

    fn take_paste(&mut self, text: &str, press: Press, was_awaited: bool) {
        self.clipboard.receive(text);
        let is_shortcut = shortcuts::meant_by(press, &self.settings)
            .is_some_and(|action| matches!(action.command, Command::Paste));
        if (was_awaited || is_shortcut) && self.task.is_none() {
            self.close_operation();
            self.clipboard.paste(&mut self.workspace);
        } else {
            self.take_press(press);
        }
    }

    fn take_press(&mut self, press: Press) {
        if self.take_shortcut(press) {
            self.context.input_mut(|input| input.consume_key(press.modifiers, press.key));
        }
    }

    /// Says whether the keys meant anything.
    fn take_shortcut(&mut self, press: Press) -> bool {
        let sheet = &mut self.panels.shortcut_sheet;
        if sheet.take_key(press.as_shortcut(), &mut self.settings, &mut self.workspace.message) {
            return true;
        }
        if press.key == Key::Escape && self.task.is_some() {
            self.cancel_task();
            return true;
        }
        if press.key == Key::Escape && self.workspace.pointer.is_dragging() {
            self.workspace.interrupt();
            return true;
        }
        if press.key == Key::Enter && self.operation.is_some() {
            return false;
        }
        let Some(action) = shortcuts::meant_by(press, &self.settings) else { return false };
        match action.command {
            // Saving in the middle of a stroke keeps the stroke.
            Command::Save => tool_input::end_stroke(&mut self.workspace),
            Command::Quit | Command::Search | Command::Toggle(Switch::Console) => {}
            _ if self.context.text_edit_focused() => return false,
            _ => {}
        }
        self.execute(action);
        true
    }
}
