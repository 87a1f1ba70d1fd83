//! The program on a desktop: its command line, and what it prints.

mod arguments;
mod bench;
mod headless;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command, Start};
use clap::CommandFactory;
use serde_json::{Value, json};
use voxcade_files::printable;
use voxcade_sim::{Setup, World};

use crate::app::App;
use crate::dev::{self, Dev};
use crate::failure::Failure;
use crate::notices::notice_about;
use crate::packs::{PackSource, Packs};
use crate::platform::{self, files};
use crate::run::{self, Run};
use crate::session::Source;
use crate::window;

/// What a command prints, for people and with `--json`.
#[derive(Default)]
struct Report {
    text: String,
    json: Value,
}

pub fn main() -> ExitCode {
    voxcade_render::silence_wayland();
    let json = std::env::args_os().any(|argument| argument == "--json");
    let (code, report) = match Arguments::read().map(dispatch) {
        Ok(Ok(report)) => (0, report),
        Ok(Err(failure)) => {
            let message = failure.to_string();
            writeln!(std::io::stderr(), "error: {}", printable(&message)).ok();
            (1, Report { json: json!({"error": message}), ..Report::default() })
        }
        Err(error) if error.use_stderr() => {
            error.print().ok();
            (
                error.exit_code() as u8,
                Report { json: json!({"error": error.to_string()}), ..Report::default() },
            )
        }
        // The help or the version.
        Err(help) if std::io::stdout().is_terminal() => (u8::from(help.print().is_err()), Report::default()),
        Err(help) => (0, Report { text: help.to_string(), json: Value::Null }),
    };
    let text = if json && !report.json.is_null() { format!("{}\n", report.json) } else { report.text };
    if let Err(error) = voxcade_files::write_stdout(text) {
        writeln!(std::io::stderr(), "error: {error}").ok();
        return ExitCode::from(code.max(1));
    }
    ExitCode::from(code)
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
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "voxcade", &mut script);
            let text = String::from_utf8_lossy(&script).into_owned();
            Ok(Report { json: json!({"text": text}), text })
        }
        Some(Command::Replay { file, headless, from }) => {
            let playback = run::open_replay(&file, &files::read(&file)?, &packs, from)?;
            if headless {
                return headless::verify(playback, &file);
            }
            let source = Source::Recorded(Box::new(playback));
            window::open(|| App::new(packs, Some(source)), None).map(|()| Report::default())
        }
    }
}

/// Opens the window: on the title screen, unless the call says what to play.
fn play(packs: Packs, start: &Start, is_dev: bool) -> Result<Report, Failure> {
    let packs = if is_dev { dev::watched(packs) } else { packs };
    let dev = is_dev.then(|| Box::new(Dev::new(&packs)) as Box<dyn window::Overlay>);
    let mut source = None;
    if is_dev || *start != Start::default() {
        let mut run = begin(&packs, start, platform::clock_seed())?;
        run.is_dev = is_dev;
        source = Some(Source::Live(Box::new(run)));
    } else {
        // A bad pack is a better thing to hear of than a missing display.
        packs.load()?.find_level(None)?;
    }
    window::open(|| App::new(packs, source), dev).map(|()| Report::default())
}

/// The run that the options ask for.
fn begin(packs: &Packs, start: &Start, default_seed: u64) -> Result<Run, Failure> {
    let mut run = match &start.load {
        Some(path) => {
            let run = Run::resume(path, &files::read(path)?, packs)?;
            let progress = &run.world.progress;
            if start.level.as_ref().is_some_and(|level| **level != *progress.level)
                || start.seed.is_some_and(|seed| seed != progress.seed)
                || start.difficulty.is_some_and(|difficulty| difficulty != progress.difficulty)
            {
                let cause = "a save has its own level, seed and difficulty, so those given are not used";
                notice_about(path, cause);
            }
            run
        }
        None => {
            let content = if start.ship.is_some() {
                packs.load_with_hangar(&Default::default())
            } else {
                packs.load()
            }?;
            let setup = Setup {
                level: content.find_level(start.level.as_deref())?,
                seed: start.seed.unwrap_or(default_seed),
                difficulty: start.difficulty.unwrap_or_default(),
                ship: start.ship.as_deref().map_or(Ok(Default::default()), |ship| content.find_ship(ship))?,
                ..Setup::default()
            };
            Run::new(World::new(content, &setup)?)
        }
    };
    run.autopilot = start.autopilot;
    run.write_to(start.save.clone(), start.record.clone())?;
    Ok(run)
}
