//! Shortcuts as the settings write them, and as people read them.

use eframe::egui::{Key, KeyboardShortcut, Modifiers};

use super::actions::{self, Action, MENUS};
use super::keyboard::Press;
use crate::files::settings::Settings;

/// `Ctrl` stands for Command on a Mac.
fn parse(text: &str) -> Option<KeyboardShortcut> {
    let has = |modifier: &str| text.split('+').any(|word| word == modifier);
    let modifiers =
        Modifiers { command: has("Ctrl"), shift: has("Shift"), alt: has("Alt"), ..Modifiers::NONE };
    let key = Key::from_name(text.rsplit('+').next()?)?;
    Some(KeyboardShortcut::new(modifiers, key))
}

pub fn written(modifiers: Modifiers, key: &str) -> String {
    let mut text = String::new();
    for (is_held, name) in
        [(modifiers.command, "Ctrl+"), (modifiers.shift, "Shift+"), (modifiers.alt, "Alt+")]
    {
        if is_held {
            text += name;
        }
    }
    text + key
}

/// A shortcut as people read it.
fn spelled(text: &str) -> String {
    let Some(KeyboardShortcut { modifiers, logical_key: key }) = parse(text) else { return String::new() };
    let symbol = key.symbol_or_name();
    let is_legible = symbol.is_ascii() && !matches!(symbol, "," | ".");
    written(modifiers, if is_legible { symbol } else { key.name() })
}

/// Keys that the artist has given to one action are no other's, even if they are its usual ones.
fn keys_of<'a>(action: &'a Action, settings: &'a Settings) -> &'a str {
    match settings.keys.get(action.id) {
        Some(keys) => keys,
        None if settings.keys.values().any(|keys| parse(keys) == parse(action.keys)) => "",
        None => action.keys,
    }
}

pub fn shortcut_text(action: &Action, settings: &Settings) -> String {
    let text = spelled(keys_of(action, settings));
    if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd") } else { text }
}

pub fn bound_to(shortcut: KeyboardShortcut, settings: &Settings) -> Option<&'static Action> {
    let wanted = parse(&written(shortcut.modifiers, shortcut.logical_key.name()));
    actions::all().find(|action| parse(keys_of(action, settings)) == wanted)
}

pub fn meant_by(press: Press, settings: &Settings) -> Option<&'static Action> {
    press.meanings().into_iter().find_map(|shortcut| bound_to(shortcut, settings))
}

/// The usual shortcuts, as tables in Markdown.
pub fn shortcut_page() -> String {
    let mut page = String::new();
    for (menu, groups) in MENUS {
        page += &format!("\n## {menu}\n\n| action | keys | notes |\n| --- | --- | --- |\n");
        for action in groups.iter().copied().flatten() {
            page += &format!("| {} | {} | {} |\n", action.label, spelled(action.keys), action.help);
        }
    }
    page
}
