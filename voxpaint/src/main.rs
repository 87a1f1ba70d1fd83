//! `voxpaint`: opens the painter, or runs a script without a window.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use voxcade_files::printable;
use voxpaint::{Document, Editor, files, script::Console, ui};

/// A voxel painter and animator for game assets.
#[derive(Parser)]
#[command(name = "voxpaint", version)]
struct Arguments {
    /// The .vox file to open. In the window, one that does not exist yet is made on the first save
    file: Option<PathBuf>,
    /// Run a Luau script without a window
    #[arg(long, value_name = "FILE.luau", requires = "output")]
    script: Option<PathBuf>,
    /// Where the script's result goes: a .vox file, an export to .glb, .obj or .png, or a ship as .vxpack
    #[arg(short, long, value_name = "OUT.vox", requires = "script")]
    output: Option<PathBuf>,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
}

fn main() -> ExitCode {
    voxcade_render::silence_wayland();
    let arguments = Arguments::parse();
    if let Some(shell) = arguments.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "voxpaint", &mut script);
        // A reader that has gone away, as `head` does, is no failure.
        std::io::stdout().write_all(&script).ok();
        return ExitCode::SUCCESS;
    }
    let result = match (&arguments.script, &arguments.output) {
        (Some(script), Some(output)) => run_script(script, arguments.file.as_deref(), output),
        _ => ui::open_window(arguments.file),
    };
    result.map_or_else(
        |message| {
            writeln!(std::io::stderr(), "error: {}", printable(&message)).ok();
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run_script(script: &Path, input: Option<&Path>, output: &Path) -> Result<(), String> {
    let source = files::read_text(script)?;
    let (document, warnings) = input.map_or_else(|| Ok((Document::default(), Vec::new())), files::open)?;
    warnings.iter().for_each(|warning| drop(writeln!(std::io::stderr(), "warning: {}", printable(warning))));
    let (mut editor, mut console) = (Editor::new(document), Console::default());
    let result = console.run(&mut editor, &script.to_string_lossy(), &source);
    console.output.iter().for_each(|line| drop(writeln!(std::io::stdout(), "{line}")));
    result.map_err(|error| error.to_string())?;
    editor.notice.iter().for_each(|notice| drop(writeln!(std::io::stderr(), "warning: {notice}")));
    files::export(&editor.document, output)
}
