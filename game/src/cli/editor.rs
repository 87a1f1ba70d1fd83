//! `--edit`. The editor is a program of its own, since `voxbake ship` hands out copies of this one.

use std::io;
use std::process::Command;

use super::arguments::Arguments;
use super::report::Report;
use crate::failure::Failure;
use crate::platform;

const PROGRAM: &str = "voxcade-editor";

/// Runs the editor's program with this one's arguments.
pub fn hand_over(_: Arguments) -> Result<Report, Failure> {
    if platform::is_shipped() {
        return Err(Failure::new("a shipped game has no editor"));
    }
    let program = voxcade_files::program(PROGRAM);
    let cause = become_program(Command::new(&program).args(std::env::args_os().skip(1)));
    let help = "the release archive has it, and cargo builds and installs it with `game`'s default features";
    Err(Failure::in_file(&program, format!("cannot start it: {cause}; {help}")))
}

/// It returns only if the program cannot be started.
#[cfg(unix)]
fn become_program(command: &mut Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

#[cfg(not(unix))]
fn become_program(command: &mut Command) -> io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(cause) => cause,
    }
}

#[cfg(edit)]
pub fn open(Arguments { edit, packs, start, .. }: Arguments) -> Result<Report, Failure> {
    use voxcade_editor::{Editor, Options, Player};

    let dir = edit.unwrap_or_default();
    let mut editor = Editor::open(Options {
        dir,
        base: packs.pack,
        cache: voxcade_files::cache_dir(),
        level: start.level,
    })?;
    let usual = editor.player();
    editor.set_player(Player {
        seed: start.seed.unwrap_or(usual.seed),
        difficulty: start.difficulty.unwrap_or(usual.difficulty),
        players: start.players.map_or(usual.players, usize::from),
        ..usual
    });
    crate::edit::open(editor)?;
    Ok(Report::default())
}
