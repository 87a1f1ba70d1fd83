//! `voxcade`: plays packs in a window, or runs them without one.

mod arguments;
mod audio;
mod controls;
mod headless;
mod packs;
mod run;
mod stage;
mod window;

use std::io::Write;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use serde_json::{Value, json};
use voxcade_files::printable;

/// What stops the game, in words for the player.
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

/// What a command prints, for people and with `--json`.
#[derive(Default)]
pub struct Report {
    text: String,
    json: Value,
}

/// Tells the player something that does not stop the game.
fn notice(message: &str) {
    writeln!(std::io::stderr(), "note: {}", printable(message)).ok();
}

fn main() -> ExitCode {
    voxcade_render::silence_wayland();
    let json = std::env::args_os().any(|argument| argument == "--json");
    let (code, report) = match Arguments::read().map(dispatch) {
        Ok(Ok(report)) => (0, report),
        Ok(Err(Failure(message))) => {
            writeln!(std::io::stderr(), "error: {}", printable(&message)).ok();
            (1, Report { json: json!({"error": message}), ..Report::default() })
        }
        Err(error) => {
            error.print().ok();
            (
                error.exit_code() as u8,
                Report {
                    json: if error.use_stderr() { json!({"error": error.to_string()}) } else { Value::Null },
                    ..Report::default()
                },
            )
        }
    };
    let text = if json && !report.json.is_null() { format!("{}\n", report.json) } else { report.text };
    // A reader that has gone away, as `head` does, is no failure.
    std::io::stdout().write_all(text.as_bytes()).ok();
    ExitCode::from(code)
}

fn dispatch(Arguments { command, packs, start, .. }: Arguments) -> Result<Report, Failure> {
    match command {
        None => window::play(run::Run::start(&packs, &start, run::clock_seed())?),
        Some(Command::Levels) => headless::levels(&packs),
        Some(Command::Sim(sim)) => headless::sim(&packs, &sim),
        Some(Command::Extract { output }) => headless::extract(&output),
        Some(Command::Replay { file, headless, from }) => {
            let playback = run::open_replay(&file, &packs, from)?;
            if headless { headless::verify(playback, &file) } else { window::watch(playback) }
        }
    }
}
