//! `voxbake`: bakes a folder of art and JSON into packs. One file a command.

#[cfg(target_os = "linux")]
mod allocator;
mod arguments;
mod build;
mod cache;
mod codegen;
mod contents;
mod diff;
mod emit;
mod export;
mod init;
mod inspect;
mod outputs;
mod reply;
mod report;
mod schema;
mod set;
mod ship;
mod summary;
mod threads;
mod voxelize;
mod watch;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use reply::{Console, Reply};
use watch::Stopped;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return reply::wrong_call(&error),
    };
    let console = Console::new(arguments.json, arguments.github, arguments.quiet);
    let is_small_job = matches!(&arguments.command, Command::Export(export) if export::is_small(export));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if is_small_job {
        allocator::use_one_heap();
    }
    if let Err(error) = threads::start(&arguments, is_small_job) {
        return console.finish(Reply::from(error));
    }
    let reply = match arguments.command {
        Command::Build(build) => Ok(build::run(&build.sources, Some(&build.output), &console)),
        Command::Check(sources) => Ok(build::run(&sources, None, &console)),
        Command::Watch(build) => match watch::run(&build, &console) {
            Stopped::CannotWatch(error) => Err(error),
            Stopped::LostOutput(error) => return reply::report_lost_output(error),
        },
        Command::Set(set) => set::run(set),
        Command::Init { dir, template } => init::run(&dir, template),
        Command::Ship(ship) => Ok(ship::run(&ship, &console)),
        Command::Inspect { file, voxelize } => inspect::run(&file, voxelize.settings()),
        Command::Diff { old, new, exit_code } => diff::run(&old, &new, exit_code),
        Command::Export(export) => match export::Destination::of(&export) {
            Ok(destination) => export::run(&export, destination),
            Err(message) => {
                return reply::wrong_call(
                    &Arguments::command().error(clap::error::ErrorKind::InvalidValue, message),
                );
            }
        },
        Command::Schema(schema) => schema::run(schema),
        Command::Codegen { lang, input, output, base } => codegen::run(lang, input, output.as_deref(), base),
        Command::Cache { action, cache } => cache::run(&action, cache),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "voxbake", &mut script);
            Reply::document(String::from_utf8_lossy(&script).into_owned(), None, None)
        }
    };
    console.finish(reply.unwrap_or_else(Reply::from))
}
