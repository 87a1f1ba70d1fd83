//! What the game keeps in the data folder, or in a browser's storage.

pub mod copies;
mod document;
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
pub mod files;
pub mod replays;
mod scores;
mod settings;

use std::path::PathBuf;

use chrono::{DateTime, Local, Utc};
pub use document::Document;
pub use scores::{CAMPAIGN, Score, Scores};
pub use settings::{Detail, Settings};
use voxcade_sim::Content;

/// Seconds since 1970.
pub fn now() -> u64 {
    Utc::now().timestamp() as u64
}

pub fn clock_seed() -> u64 {
    Utc::now().timestamp_millis() as u64
}

/// A date in the player's time zone, in a `strftime` format.
pub fn local_date(seconds: u64, format: &str) -> String {
    let date = DateTime::from_timestamp(seconds.min(1 << 36) as i64, 0).unwrap_or_default();
    date.with_timezone(&Local).format(format).to_string()
}

/// A name from a pack as part of a file's name, which cannot lead out of its folder.
pub fn slug(name: &str) -> String {
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "untitled".to_owned() } else { slug }
}

fn saves() -> PathBuf {
    files::data_dir().join("saves")
}

/// Where a game's frozen run is. Games are told apart by their titles.
pub fn frozen_run(content: &Content) -> PathBuf {
    saves().join(slug(&content.game.title) + "_frozen.vxsave")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_slug_has_nothing_that_a_path_gives_a_meaning() {
        assert_eq!(
            ["../../Étoile 2/x.y", "C:\\_", "..", ""].map(super::slug),
            ["étoile-2-x-y", "c", "untitled", "untitled"]
        );
    }
}
