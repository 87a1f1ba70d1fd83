//! Running a program under restrictions.

use std::process::Command;

use voxcade_harness::{Ran, Sandbox};

/// Runs `line` as the last words of `wrapper`, a program that runs another.
pub fn under(sandbox: &Sandbox, wrapper: &str, line: &str) -> Ran {
    let (inner, mut words) = (sandbox.command(line), wrapper.split_whitespace());
    let mut command = Command::new(words.next().unwrap());
    command.args(words).arg(inner.get_program()).args(inner.get_args()).current_dir(sandbox.path(""));
    for (name, value) in inner.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    // Each thread reserves address space, and the number of cores must not decide a test.
    Ran::from(command.env("RAYON_NUM_THREADS", "1").env("MALLOC_ARENA_MAX", "1"))
}
