//! Putting a name to a high score, by typing or from a keyboard on the screen.

use super::command::Command;
use super::menu::{Context, Menu};
use crate::controls::Device;
use crate::stage::Line;

/// With the space, forty keys.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&-.";

/// Ten keys are more than an upright phone has room for, if a finger is to hit them.
pub fn key_columns(context: &Context) -> usize {
    if context.device == Device::Touch && context.is_upright { 5 } else { 10 }
}

pub fn signing(name: &str) -> Menu {
    let mut menu = Menu::new("name", "YOUR NAME");
    menu.panel.lines.push(Line::Golden(format!("{name}_")));
    for letter in LETTERS.chars() {
        menu.row(&letter.to_string(), Command::Type(letter));
    }
    menu.row("_", Command::Type(' '));
    menu.panel.key_count = menu.commands.len();
    menu.row("Erase", Command::Erase);
    menu.row("Done", Command::Sign);
    menu
}
