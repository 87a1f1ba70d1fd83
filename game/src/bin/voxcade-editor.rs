//! The game with the level editor in it. `voxcade --edit` starts it, with its own arguments.

#![windows_subsystem = "windows"]

#[cfg(edit)]
fn main() -> std::process::ExitCode {
    game::main_with_editor()
}

/// A browser has no editor.
#[cfg(not(edit))]
fn main() {}
