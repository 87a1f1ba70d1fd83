//! Every stage of the embedded game can be won and lost.

use serde_json::Value;
use voxcade_harness::Sandbox;

fn stages(sandbox: &Sandbox, options: &str) -> Vec<String> {
    let levels = sandbox.run(&format!("voxcade levels --json {options}")).ok().json();
    let campaign = levels["levels"].as_array().unwrap().iter().filter(|level| level["campaign"] == true);
    campaign.map(|level| level["name"].as_str().unwrap().to_owned()).collect()
}

fn sim(sandbox: &Sandbox, options: &str) -> Value {
    sandbox.run(&format!("voxcade sim --json {options}")).ok().json()
}

#[test]
fn the_autopilot_clears_every_stage_on_easy_and_the_recordings_verify() {
    let sandbox = Sandbox::default();
    let stages = stages(&sandbox, "");
    assert_eq!(stages.len(), 5);
    for stage in stages {
        let report = sim(&sandbox, &format!("--level {stage} --autopilot --difficulty easy --record run"));
        assert!(report["outcome"] == "cleared" && report["rank"].is_string(), "{report}");
        assert_eq!(sandbox.run("voxcade replay run --headless --json").ok().json(), report);
    }
}

#[test]
fn the_bonus_stage_is_outside_the_campaign_and_is_cleared_with_a_rank() {
    let sandbox = Sandbox::default();
    assert!(!stages(&sandbox, "").contains(&"regatta".to_owned()));
    let report = sim(&sandbox, "--level regatta --autopilot");
    assert!(report["outcome"] == "cleared" && report["rank"].is_string(), "{report}");
}

#[test]
fn an_idle_player_loses_every_stage_and_the_endless_mode_on_normal() {
    let sandbox = Sandbox::default();
    for level in stages(&sandbox, "").into_iter().chain(["endless".to_owned()]) {
        let report = sim(&sandbox, &format!("--level {level}"));
        assert!(
            report["outcome"] == "lost" && report["lives"] == 0 && report["deaths"].as_u64() > Some(0),
            "{report}"
        );
    }
}

#[test]
fn the_ending_is_a_scene_that_ends() {
    let report = sim(&Sandbox::default(), "--level ending");
    assert!(
        report["outcome"] == "running" && (600..3600).contains(&report["tick"].as_u64().unwrap()),
        "{report}"
    );
}

#[test]
fn each_ship_can_be_chosen_and_a_wrong_name_lists_them() {
    let sandbox = Sandbox::default();
    for ship in ["player", "player-stiletto", "player-manta"] {
        let report = sim(&sandbox, &format!("--ship {ship} --autopilot --ticks 300"));
        assert!(report["live"][ship] == 1 && report["score"].as_u64() > Some(0), "{report}");
    }
    sandbox.run("voxcade sim --ship beetle").fails(1, &["no ship named `beetle`", "`player-manta`"]);
}

#[test]
fn the_same_tree_bakes_a_demo_of_the_first_stage() {
    let sandbox = Sandbox::default();
    let mut build = sandbox.command("voxbake build --deny-warnings -o packs/full.vxpack");
    voxcade_harness::Ran::from(build.arg(voxcade_harness::repository("assets-src"))).ok();
    assert_eq!(stages(&sandbox, "--pack packs/demo.vxpack"), stages(&sandbox, "")[..1]);
    let [mut demo, mut full] = ["demo", "full"]
        .map(|pack| sim(&sandbox, &format!("--pack packs/{pack}.vxpack --autopilot --ticks 900")));
    assert_ne!(demo["packs"].take(), full["packs"].take());
    assert_eq!(demo, full);
}
