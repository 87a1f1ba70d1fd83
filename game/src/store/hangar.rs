//! The folder of ships that the player has added.

use std::path::{Path, PathBuf};

use super::paths::{self, slug};
use crate::platform::files;

/// Digits of a pack's hash in the name of its file, which keep two ships of one name apart.
const DIGITS: usize = 8;

pub fn list() -> Vec<PathBuf> {
    files::list(&paths::hangar(), "vxpack")
}

/// Where the pack that came in the file `source` is kept.
pub fn path_for(source: &Path, hash: &str) -> PathBuf {
    paths::hangar().join(format!("{}-{hash:.DIGITS$}.vxpack", slug(&name_of(source))))
}

/// A file's name, without the digits that a hangar has given it.
pub fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_hash = |word: &str| word.len() == DIGITS && word.chars().all(|digit| digit.is_ascii_hexdigit());
    match stem.rsplit_once('-') {
        Some((name, ending)) if is_hash(ending) => name.to_owned(),
        _ => stem.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ship_keeps_its_name_from_one_hangar_to_the_next() {
        let first = path_for(Path::new("Red Kite-2.vxpack"), "0123abcd4567");
        assert_eq!(first, paths::hangar().join("red-kite-2-0123abcd.vxpack"));
        assert_eq!(path_for(&first, "0123abcd4567"), first);
        assert_eq!(name_of(&first), "red-kite-2");
    }
}
