//! The program on a desktop: its command line, and what it prints.

mod against;
mod arguments;
mod bench;
mod editor;
mod headless;
mod report;
mod start;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command, Start};
use report::Report;
use serde_json::{Value, json};
use start::start_run;
use voxcade_files::{console, printable};

use crate::app::App;
use crate::failure::Failure;
use crate::packs::{PackSource, Packs};
use crate::platform::{self, files};
use crate::run::open_replay;
use crate::session::Source;
use crate::window::{self, Overlay};

struct Exit {
    code: u8,
    report: Report,
}

/// What `--edit` does with the arguments.
type OpenEditor = fn(Arguments) -> Result<Report, Failure>;

/// The program `voxcade`.
pub fn main() -> ExitCode {
    run(editor::hand_over)
}

/// The program `voxcade-editor`.
#[cfg(edit)]
pub fn main_with_editor() -> ExitCode {
    run(editor::open)
}

fn run(open_editor: OpenEditor) -> ExitCode {
    console::attach();
    voxcade_render::silence_wayland();
    // A wrong call has no parsed arguments, and is still reported in JSON.
    let wants_json = std::env::args_os().any(|argument| argument == "--json");
    let exit = match Arguments::read() {
        Ok(arguments) if arguments.edit.is_some() => exit_for(open_editor(arguments).inspect_err(show)),
        Ok(arguments) if arguments.command.is_none() => exit_for(dispatch(arguments).inspect_err(show)),
        Ok(arguments) => exit_for(dispatch(arguments)),
        Err(mistake) if mistake.use_stderr() => wrong_call(&mistake),
        Err(help) => help_or_version(&help),
    };
    if let Err(error) = voxcade_files::write_stdout(exit.report.into_output(wants_json)) {
        writeln!(io::stderr(), "error: {error}").ok();
        return ExitCode::from(exit.code.max(1));
    }
    ExitCode::from(exit.code)
}

/// For someone who waits for a window, and may have no console.
fn show(failure: &Failure) {
    console::show_if_unseen(platform::shipped_name().unwrap_or("voxcade"), &failure.to_string());
}

fn exit_for(result: Result<Report, Failure>) -> Exit {
    match result {
        Ok(report) => Exit { code: 0, report },
        Err(failure) => {
            let message = failure.to_string();
            writeln!(io::stderr(), "error: {}", printable(&message)).ok();
            Exit { code: 1, report: Report::error(&message) }
        }
    }
}

fn wrong_call(mistake: &clap::Error) -> Exit {
    mistake.print().ok();
    Exit { code: mistake.exit_code() as u8, report: Report::error(&mistake.to_string()) }
}

fn help_or_version(help: &clap::Error) -> Exit {
    if !io::stdout().is_terminal() {
        return Exit { code: 0, report: Report { text: help.to_string(), json: Value::Null } };
    }
    let code = if help.print().is_ok() { 0 } else { 1 };
    Exit { code, report: Report::default() }
}

fn dispatch(Arguments { command, packs, start, dev, .. }: Arguments) -> Result<Report, Failure> {
    let packs = Packs {
        base: packs.pack.into_iter().map(PackSource::File).collect(),
        mods: packs.mods.into_iter().map(PackSource::File).collect(),
    };
    match command {
        None => play(packs, &start, dev),
        Some(Command::Levels) => headless::levels(&packs),
        Some(Command::Sim(sim)) => headless::sim(&packs, &sim),
        Some(Command::Bench(bench)) => bench::run(&packs, &bench),
        Some(Command::Extract { output, flight }) => headless::extract(&output, flight),
        Some(Command::Completions { shell }) => Ok(completions(shell)),
        Some(Command::Replay { file, against, .. }) if !against.is_empty() => {
            against::run(packs, &file, against)
        }
        Some(Command::Replay { file, headless, from, .. }) => replay(packs, &file, from, headless),
    }
}

/// Opens the window: on the title screen, unless the call says what to play.
fn play(mut packs: Packs, start: &Start, is_dev: bool) -> Result<Report, Failure> {
    let overlay = if is_dev { Some(dev_overlay(&mut packs)?) } else { None };
    let mut source = None;
    if is_dev || *start != Start::default() {
        let mut run = start_run(&packs, start, platform::clock_seed())?;
        run.is_dev = is_dev;
        source = Some(Source::Live(Box::new(run)));
    } else {
        // A bad pack is a better thing to be told of than a missing display.
        packs.load()?.find_level(None)?;
    }
    window::open(|| App::new(packs, source), overlay)?;
    Ok(Report::default())
}

#[cfg(dev)]
fn dev_overlay(packs: &mut Packs) -> Result<Box<dyn Overlay>, Failure> {
    crate::dev::default_to_watched_pack(packs);
    Ok(Box::new(crate::dev::Dev::new(packs)))
}

#[cfg(not(dev))]
fn dev_overlay(_: &mut Packs) -> Result<Box<dyn Overlay>, Failure> {
    Err(Failure::new("this build has no `--dev`; `scripts/play --dev` or cargo's default features add it"))
}

fn replay(packs: Packs, file: &Path, from: usize, is_headless: bool) -> Result<Report, Failure> {
    let playback = open_replay(file, &files::read(file)?, &packs, from)?;
    if is_headless {
        return headless::verify(playback, file);
    }
    let source = Source::Recorded(Box::new(playback));
    window::open(|| App::new(packs, Some(source)), None)?;
    Ok(Report::default())
}

fn completions(shell: clap_complete::Shell) -> Report {
    let mut script = Vec::new();
    let mut command = Arguments::description();
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    let text = String::from_utf8_lossy(&script).into_owned();
    Report { json: json!({"text": text}), text }
}
