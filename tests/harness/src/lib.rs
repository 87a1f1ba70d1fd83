//! What the end-to-end tests share: a folder to run the real programs in, and a display to see them on.
//!
//! Internal to Voxcade: this API may change in any release.
#![allow(clippy::unwrap_used)]

mod display;
mod sandbox;
mod wait;

use std::path::{Path, PathBuf};

pub use display::Display;
pub use sandbox::{Ran, Running, Sandbox};
pub use wait::eventually;

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A file of the first released formats.
pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/fixtures/v1/{name}"))).unwrap()
}

/// A path within the folder of public `.vox` files that `VOX_CORPUS` names.
pub fn corpus(path: &str) -> PathBuf {
    let folder = std::env::var_os("VOX_CORPUS");
    Path::new(&folder.expect("VOX_CORPUS must name the folder that holds facts.json")).join(path)
}

/// The first block of code in `language` on a Markdown page of the repository.
pub fn code_block(page: &str, language: &str) -> String {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split("```").find_map(|block| block.strip_prefix(language)).unwrap().trim().to_owned()
}

/// Checks that a file of the repository holds `expected`. With `UPDATE_GENERATED=1` it writes it instead.
#[track_caller]
pub fn assert_generated(path: &str, expected: &str) {
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(repository(path), expected).unwrap();
    }
    let found = std::fs::read_to_string(repository(path)).unwrap_or_default().replace("\r\n", "\n");
    assert!(found == expected, "{path} is out of date; run this test with UPDATE_GENERATED=1");
}
