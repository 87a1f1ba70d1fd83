//! The game. It never calls the editor, so the linker leaves that out of it, and out of every shipped game.

#![windows_subsystem = "windows"]

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    game::main()
}

// For the functions that the page calls.
#[cfg(target_family = "wasm")]
use game as _;

/// The page calls `start` once it has the pack.
#[cfg(target_family = "wasm")]
fn main() {}
