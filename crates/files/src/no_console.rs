//! What `console.rs` is on systems that treat windowed programs like any other.

use std::process::Command;

pub fn attach() {}

pub fn show_if_unseen(_title: &str, _error: &str) {}

pub fn hide(command: &mut Command) -> &mut Command {
    command
}
