//! Replays and saves travel both ways.

use serde_json::Value;
use voxcade_harness::Sandbox;

use crate::other::{self, copy_in};

#[track_caller]
fn assert_same_report(sandbox: &Sandbox, line: &str) -> Value {
    let report = sandbox.run(line).ok().json();
    assert_eq!(other::run(sandbox, line).ok().json(), report, "{line}");
    report
}

#[test]
fn every_level_that_is_recorded_here_plays_to_the_same_end_there() {
    let sandbox = Sandbox::default();
    let levels = assert_same_report(&sandbox, "voxcade levels --json");
    let levels = levels["levels"].as_array().unwrap();
    assert!(levels.len() >= 7);
    for level in levels {
        let name = level["name"].as_str().unwrap();
        let line = format!("voxcade sim --level {name} --autopilot --ticks 12000 --record run --json");
        let report = sandbox.run(&line).ok().json();
        assert_eq!(other::run(&sandbox, "voxcade replay run --headless --json").ok().json(), report);
    }
}

#[test]
fn what_is_recorded_and_saved_there_goes_on_here() {
    let sandbox = Sandbox::default();
    let line = "voxcade sim --autopilot --players 2 --ticks 1500 --record run --save halfway --json";
    let report = other::run(&sandbox, line).ok().json();
    assert_eq!(sandbox.run("voxcade replay run --headless --json").ok().json(), report);
    let resumed = assert_same_report(&sandbox, "voxcade sim --load halfway --autopilot --ticks 300 --json");
    assert_eq!(resumed["tick"], 1800);
}

#[test]
fn the_fixtures_play_to_the_same_ends() {
    for folder in ["tests/fixtures/v1", "tests/fixtures/co-op"] {
        let sandbox = Sandbox::default();
        copy_in(&sandbox, folder, "old");
        for call in ["replay old/run.vxreplay --headless", "sim --load old/halfway.vxsave --ticks 300"] {
            assert_same_report(&sandbox, &format!("voxcade {call} --pack old/game.vxpack --json"));
        }
    }
}
