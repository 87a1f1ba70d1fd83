//! Getting files into a browser and out of it.

use std::path::PathBuf;

use serde_json::json;

use super::command::Command;
use super::menu::{Context, Cursor, LIST_LENGTH, Menu};
use crate::store::hangar;
use crate::text::Text;

pub fn files(context: &Context) -> Menu {
    let mut menu = Menu::new("files", "FILES");
    menu.text("Open a file, or choose one to download.");
    menu.row("Open a file", Command::PickFiles);
    menu.row("Saved games", Command::SavedGames);
    menu.row("Replays", Command::Replays);
    if !context.content.ships().is_empty() {
        menu.row("Ships", Command::Ships);
    }
    menu.row("Back", Command::Back);
    menu
}

pub fn ships(packs: &[PathBuf], cursor: Cursor) -> Menu {
    let mut menu = Menu::new("ships", "SHIPS");
    for path in menu.paged(packs, LIST_LENGTH, cursor) {
        menu.row_with_value(&hangar::name_of(path), "Download", Command::Download(path.clone()));
    }
    if packs.is_empty() {
        menu.text("Ships that you open from a file are kept here.");
        menu.row("Open a file", Command::PickFiles);
    }
    menu.row("Back", Command::Back);
    menu
}

/// What the page's dialog says when it offers `count` files, as JSON.
pub fn download_words(count: usize, text: &Text) -> String {
    let remark = if count > 1 { "On another device, the first file needs the others too." } else { "" };
    words("Download", remark, "", text)
}

/// What the page's dialog says when it asks for files, as JSON.
pub fn pick_words(text: &Text) -> String {
    words("Open a file", "A replay, a saved game, a ship or a mod.", "Choose a file", text)
}

fn words(heading: &str, remark: &str, action: &str, text: &Text) -> String {
    let words = json!({
        "heading": text.get(heading),
        "remark": text.get(remark),
        "action": text.get(action),
        "close": text.get("Close"),
    });
    words.to_string()
}
