//! The command line.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use voxcade_defs::{Choice, Difficulty, Field};

use crate::platform;

const KEYS: &str =
    "Keys: arrows or WASD move, Space fires, Shift dashes, X bombs, P or Esc pauses, F11 fills the screen.";

/// Plays a game in voxels. With no command, it opens a window: on the title screen,
/// or in play if an option says what to play.
#[derive(Parser)]
#[command(name = "voxcade", version, after_help = KEYS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub packs: PackOptions,
    #[command(flatten)]
    pub start: Start,
    /// Take up the packs again whenever they change, and offer the developer overlay on F1
    #[arg(long)]
    pub dev: bool,
    /// Open the level editor on a folder of sources; with `--pack`, it is a mod of those packs
    #[arg(long, value_name = "DIR", conflicts_with_all = ["dev", "mods", "ship", "autopilot", "load", "save", "record"])]
    pub edit: Option<PathBuf>,
    /// Print one JSON document on standard output, also on failure
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Args)]
pub struct PackOptions {
    /// A pack to play instead of the embedded one; later packs override earlier ones by name
    #[arg(long, global = true, value_name = "FILE")]
    pub pack: Vec<PathBuf>,
    /// A pack to lay over the others, or over the embedded one
    #[arg(long = "mod", global = true, value_name = "FILE")]
    pub mods: Vec<PathBuf>,
}

#[derive(Args, Default, PartialEq)]
pub struct Start {
    /// The level [default: the first]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// The generator's seed [default: fixed without a window, else from the clock]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The difficulty [default: normal]
    #[arg(long, value_parser = difficulty())]
    pub difficulty: Option<Difficulty>,
    /// The ship, by its prefab's name [default: the level's own]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<String>,
    /// How many play at once [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub players: Option<u8>,
    /// Let the autopilot play
    #[arg(long)]
    pub autopilot: bool,
    /// Resume a save, with its own level, seed and difficulty
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Save the run to a file when it stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Record a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the levels in playing order
    Levels,
    /// Run without a window, as fast as it can
    Sim(Sim),
    /// Write out the embedded pack, for modding
    Extract {
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Write the mod with the painter's test flights instead
        #[arg(long)]
        flight: bool,
    },
    /// Play a recording and check its state hashes
    Replay {
        file: PathBuf,
        /// Check it without a window
        #[arg(long)]
        headless: bool,
        /// Start this many ticks in
        #[arg(long, value_name = "TICKS", default_value_t = 0)]
        from: usize,
        /// Play its inputs on this pack instead, from the level's start and unchecked; later ones override earlier ones
        #[arg(long, value_name = "PACK", requires = "headless", conflicts_with = "from")]
        against: Vec<PathBuf>,
    },
    /// Play a recording without a window, and time its simulation and drawing
    Bench(Bench),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Bench {
    pub file: PathBuf,
    /// Start this many ticks in
    #[arg(long, value_name = "TICKS", default_value_t = 0)]
    pub from: usize,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<usize>,
    /// The picture's width
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(1..))]
    pub width: u32,
    /// The picture's height
    #[arg(long, default_value_t = 720, value_parser = clap::value_parser!(u32).range(1..))]
    pub height: u32,
    /// Use the low quality setting
    #[arg(long)]
    pub low: bool,
    /// Add 100,000 cubes of debris and 5,000 shots to every frame
    #[arg(long)]
    pub stress: bool,
}

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    pub start: Start,
    /// Stop after this many more ticks, at 60 a second [default: when the level ends, or after an hour of play]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Let the autopilot choose its move only every so many ticks, so that it is hit as a person would be
    #[arg(long, value_name = "TICKS", default_value_t = 1, requires = "autopilot", value_parser = clap::value_parser!(u32).range(1..))]
    pub reflex: u32,
    /// Write a PNG of the last tick
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Save and restore the world at every tick, and stop if that changes anything
    #[arg(long)]
    pub sync_test: bool,
}

impl Arguments {
    /// A shipped game has its own name, and its own keys.
    pub fn description() -> clap::Command {
        match platform::shipped_name() {
            Some(name) => Self::command().name(name).after_help(None).mut_arg("edit", |edit| edit.hide(true)),
            None => Self::command(),
        }
    }

    /// The program's arguments, unless they make a wrong call.
    pub fn read() -> Result<Self, clap::Error> {
        let arguments = Self::from_arg_matches(&Self::description().try_get_matches()?)?;
        match arguments.conflict() {
            Some(message) => Err(Self::description().error(ErrorKind::ArgumentConflict, message)),
            None => Ok(arguments),
        }
    }

    fn conflict(&self) -> Option<String> {
        if self.command.is_some() && self.dev {
            return Some("`--dev` goes with no command".to_owned());
        }
        if self.command.is_some() && self.edit.is_some() {
            return Some("`--edit` goes with no command".to_owned());
        }
        if self.command.is_some() && self.start != Start::default() {
            return Some("options such as `--level` go after `sim`, or with no command".to_owned());
        }
        let files = self.named_files();
        for (index, first) in files.iter().enumerate() {
            if let Some(second) = files[index + 1..].iter().find(|second| second.would_replace(first)) {
                let path = first.path.display();
                return Some(format!(
                    "`{}` and `{}` name the same file, {path}",
                    first.option, second.option
                ));
            }
        }
        None
    }

    /// The inputs, then the outputs.
    fn named_files(&self) -> Vec<NamedFile<'_>> {
        let mut start = &self.start;
        let mut screenshot = &None;
        if let Some(Command::Sim(sim)) = &self.command {
            start = &sim.start;
            screenshot = &sim.screenshot;
        }
        let options = [
            ("--pack", self.packs.pack.as_slice()),
            ("--mod", self.packs.mods.as_slice()),
            ("--load", start.load.as_slice()),
            ("--save", start.save.as_slice()),
            ("--record", start.record.as_slice()),
            ("--screenshot", screenshot.as_slice()),
        ];
        let mut files = Vec::new();
        for (option, paths) in options {
            for path in paths {
                // Any number of outputs can go to a device such as /dev/null.
                if path.is_file() || !path.exists() {
                    files.push(NamedFile { option, path });
                }
            }
        }
        files
    }
}

struct NamedFile<'a> {
    option: &'static str,
    path: &'a Path,
}

impl NamedFile<'_> {
    fn would_replace(&self, other: &Self) -> bool {
        let must_differ = match self.option {
            "--record" | "--screenshot" => true,
            // A save may replace the one that it was resumed from.
            "--save" => other.option != "--load",
            _ => false,
        };
        must_differ && self.resolved() == other.resolved()
    }

    fn resolved(&self) -> Option<PathBuf> {
        self.path.canonicalize().or_else(|_| std::path::absolute(self.path)).ok()
    }
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    let words = Difficulty::WORDS.iter().map(|(word, _)| *word);
    PossibleValuesParser::new(words).map(|word| Difficulty::from_value(&word.into()).unwrap_or_default())
}
