//! In place of `site.rs` on a desktop, whose files lie in a folder that the player can open.

pub fn offer_files(_files: Vec<(String, Vec<u8>)>, _words: &str) {}

pub fn pick_files(_words: &str) {}

pub fn has_update() -> bool {
    false
}

pub fn take_update() {}
