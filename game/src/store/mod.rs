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
use voxcade_sim::{Content, Header};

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

/// Where a game's campaign is frozen, or a level that is played `alone`. Games are told apart by their titles.
pub fn frozen_run(content: &Content, alone: bool) -> PathBuf {
    saves().join(slug(&content.game.title) + if alone { "_stage.vxsave" } else { "_campaign.vxsave" })
}

/// For each frozen run of a game, the latest first, whether it is of a level alone.
pub fn frozen_runs(content: &Content) -> Vec<bool> {
    let date = |alone| Some(Header::read(&files::read(&frozen_run(content, alone)).ok()?).ok()?.date);
    let mut runs =
        Vec::from_iter([false, true].into_iter().filter(|&alone| files::exists(&frozen_run(content, alone))));
    runs.sort_by_key(|&alone| std::cmp::Reverse(date(alone)));
    runs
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
