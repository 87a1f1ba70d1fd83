//! `voxcade`: plays packs in a window or a browser, or runs them without either.
//!
//! `app` is the whole game with no window of its own. `window` feeds it events and shows what `stage`
//! makes of it. `cli` and `web` are the two ways in.

mod app;
mod audio;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod controls;
#[cfg(not(target_family = "wasm"))]
mod dev;
mod menus;
mod notices;
mod packs;
mod run;
mod stage;
mod store;
#[cfg(target_family = "wasm")]
mod web;
mod window;

/// What stops the game, in words for the player.
#[derive(Debug)]
pub struct Failure(String);

impl Failure {
    /// A failure that is about a file.
    fn in_file(path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cli::main()
}

/// The page calls `web::start` once it has the pack.
#[cfg(target_family = "wasm")]
fn main() {}
