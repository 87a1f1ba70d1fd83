//! `voxpaint`: opens the painter, or runs a script without a window.

#![windows_subsystem = "windows"]

use std::error::Error;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use voxcade_files::{console, printable, write_stdout};
use voxpaint::export::export;
use voxpaint::files::{self, Loaded};
use voxpaint::script::Console;
use voxpaint::{Editor, ui};

/// A voxel painter and animator for game assets.
#[derive(Parser)]
#[command(name = "voxpaint", version)]
struct Arguments {
    /// The model or polygon mesh to open. In the window, one that does not exist yet is made on the first save
    file: Option<PathBuf>,
    /// Run a Luau script without a window
    #[arg(long, value_name = "FILE.luau", requires = "output")]
    script: Option<PathBuf>,
    /// Where the script's result goes: a .vox, .gox or .qb file, an export to .glb, .obj, .png, .gif or .webp, or a ship as .vxpack
    #[arg(short, long, value_name = "OUT.vox", requires = "script")]
    output: Option<PathBuf>,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
}

fn main() -> ExitCode {
    console::attach();
    voxcade_render::silence_wayland();
    let result = match Arguments::try_parse() {
        Ok(arguments) => run(arguments),
        Err(mistake) if mistake.use_stderr() || std::io::stdout().is_terminal() => mistake.exit(),
        Err(help) => write_stdout(help.to_string()).map_err(Into::into),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say("error", &error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn say(level: &str, message: &str) {
    writeln!(std::io::stderr(), "{level}: {}", printable(message)).ok();
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    if let Some(shell) = arguments.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "voxpaint", &mut script);
        return Ok(write_stdout(script)?);
    }
    match (&arguments.script, &arguments.output) {
        (Some(script), Some(output)) => run_script(script, arguments.file.as_deref(), output),
        _ => ui::open_window(arguments.file)
            .inspect_err(|error| console::show_if_unseen("voxpaint", &error.to_string())),
    }
}

fn run_script(script: &Path, input: Option<&Path>, output: &Path) -> Result<(), Box<dyn Error>> {
    let source = files::read_text(script)?;
    let Loaded { document, warnings } = match input {
        Some(path) => files::open(path)?,
        None => Loaded::default(),
    };
    for warning in &warnings {
        say("warning", warning);
    }
    let mut editor = Editor::new(document);
    let mut console = Console::default();
    let result = console.run(&mut editor, &script.to_string_lossy(), &source);
    let printed = console.output.iter().try_for_each(|line| write_stdout(format!("{line}\n")));
    // Saving may need the memory that the script had.
    drop(console);
    result?;
    if let Some(notice) = editor.notice {
        say("warning", notice);
    }
    let losses = files::losses(&editor.document, output);
    export(&editor.document, output)?;
    if !losses.is_empty() {
        say("warning", &format!("{}: writing it has lost {}", output.display(), losses.join("; ")));
    }
    Ok(printed?)
}
