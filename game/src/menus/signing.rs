//! Putting a name to a high score, by typing or from a keyboard on the screen.

use super::command::Command;
use super::menu::Menu;
use crate::stage::Line;

/// Four rows of the screen's keyboard.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&-.";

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
