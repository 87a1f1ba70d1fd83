//! The folders within the data folder.

use std::path::PathBuf;

use crate::platform::files::data_dir;

pub fn saves() -> PathBuf {
    data_dir().join("saves")
}

pub fn replays() -> PathBuf {
    data_dir().join("replays")
}

pub fn pack_copies() -> PathBuf {
    data_dir().join("packs")
}

pub fn hangar() -> PathBuf {
    data_dir().join("hangar")
}

/// A name from a pack as part of a file's name, which cannot lead out of its folder.
pub fn slug(name: &str) -> String {
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "untitled".to_owned() } else { slug }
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
