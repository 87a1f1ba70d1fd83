//! Calls of the other system's programs.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use voxcade_harness::{Ran, Sandbox};

pub fn program(name: &str) -> PathBuf {
    let folder = env::var_os("OTHER_PROGRAMS").expect("scripts/test-windows and scripts/test-arm run this");
    let path = PathBuf::from(folder).join(name);
    if path.exists() { path } else { path.with_extension("exe") }
}

/// Like [`Sandbox::command`].
pub fn command(sandbox: &Sandbox, line: &str) -> Command {
    let runner = env::var("OTHER_RUNNER").unwrap();
    let mut runner = runner.split_whitespace();
    let mut words = line.split_whitespace();
    let mut command = Command::new(runner.next().unwrap());
    command.args(runner).arg(program(words.next().unwrap())).args(words);
    command.current_dir(sandbox.path("")).env("VOXCADE_DATA_DIR", sandbox.data_dir());
    command.env_remove("DISPLAY");
    command
}

pub fn run(sandbox: &Sandbox, line: &str) -> Ran {
    Ran::from(&mut command(sandbox, line))
}

/// Copies a folder of the repository into the sandbox.
pub fn copy_in(sandbox: &Sandbox, folder: &str, name: &str) {
    let from = voxcade_harness::repository(folder);
    Ran::from(Command::new("cp").arg("-R").arg(from).arg(sandbox.path(name))).ok();
}

/// Runs a call on both systems, with a folder for each in the place of `OUT`, and compares what they wrote.
#[track_caller]
pub fn assert_same_files(sandbox: &Sandbox, line: &str) {
    sandbox.run(&line.replace("OUT", "ours")).ok();
    run(sandbox, &line.replace("OUT", "theirs")).ok();
    let mut diff = Command::new("diff");
    let compared = Ran::from(diff.args(["-rq", "ours", "theirs"]).current_dir(sandbox.path("")));
    assert_eq!(compared.code, Some(0), "{line}\n{}{}", compared.stdout, compared.stderr);
}
