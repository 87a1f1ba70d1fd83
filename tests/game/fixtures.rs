//! Files that a release wrote still open, and still give the run that they gave.

use serde_json::Value;
use voxcade_harness::{Sandbox, repository};

/// Checks the replay and the save in a folder of fixtures, and returns a sandbox that has them.
fn check(folder: &str) -> Sandbox {
    let fixture = |name: &str| std::fs::read(repository(&format!("tests/fixtures/{folder}/{name}"))).unwrap();
    let sandbox = Sandbox::default();
    for name in ["game.vxpack", "run.vxreplay", "halfway.vxsave"] {
        sandbox.write(name, fixture(name));
    }
    for (call, expected) in [
        ("replay run.vxreplay --headless", "end.json"),
        ("sim --load halfway.vxsave --ticks 0", "halfway.json"),
    ] {
        let report = sandbox.run(&format!("voxcade {call} --pack game.vxpack --json")).ok().json();
        let expected: Value = serde_json::from_slice(&fixture(expected)).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(report[key], *value, "{call}: {key}");
        }
    }
    sandbox
}

#[test]
fn a_run_of_two_with_rigs_and_walls_reaches_its_recorded_state() {
    check("co-op");
}

#[test]
fn the_first_formats_reach_their_recorded_state() {
    let sandbox = check("v1");
    let resumed =
        sandbox.run("voxcade sim --load halfway.vxsave --ticks 600 --pack game.vxpack --json").ok().json();
    assert_eq!(resumed["tick"], 2100);
}
