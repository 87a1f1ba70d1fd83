//! A standard output that is full.

use std::fs::File;

use voxcade_harness::{Ran, Sandbox};

#[test]
fn a_full_standard_output_is_a_failure_of_the_game_and_the_painter() {
    let sandbox = Sandbox::default();
    sandbox.write("hello.luau", "print('hello') vox.brush(0, 0, 0)");
    for call in [
        "voxcade levels",
        "voxcade sim --ticks 1 --json",
        "voxcade completions bash",
        "voxcade --help",
        "voxcade --version",
        "voxpaint --script hello.luau -o hello.vox",
        "voxpaint --completions bash",
        "voxpaint --help",
    ] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        Ran::from(sandbox.command(call).stdout(full)).fails(1, &["standard output"]);
        assert!(!sandbox.run(call).ok().stdout.is_empty(), "{call}");
    }
}
