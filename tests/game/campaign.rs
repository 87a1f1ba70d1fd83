//! The embedded game can be won and lost.

use voxcade_harness::Sandbox;

#[test]
fn the_autopilot_clears_the_first_level_on_easy() {
    let report = Sandbox::default().run("voxcade sim --autopilot --difficulty easy --json").ok().json();
    assert!(report["outcome"] == "cleared" && report["score"].as_u64() > Some(0), "{report}");
}

#[test]
fn an_idle_player_loses_the_first_level() {
    let report = Sandbox::default().run("voxcade sim --json").ok().json();
    assert!(report["outcome"] == "lost" && report["lives"] == 0, "{report}");
}
