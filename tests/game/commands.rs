//! `sim` and `levels`: their reports and exit codes.

use serde_json::json;
use voxcade_harness::Sandbox;

use crate::project::{GALLERY, assert_one_error, baked, busy};

#[test]
fn levels_lists_the_campaign_in_order_and_then_the_rest() {
    let sandbox = baked(GALLERY);
    let level = |name, campaign, title| json!({"name": name, "campaign": campaign, "title": title});
    let levels = [level("range", true, ""), level("doom", true, "The end"), level("bare", false, "")];
    assert_eq!(
        sandbox.run("voxcade levels --pack game.vxpack --json").ok().json(),
        json!({"levels": levels})
    );
    let text = sandbox.run("voxcade --pack game.vxpack levels").ok().stdout;
    assert!(text.lines().map(|line| line.split(' ').next().unwrap()).eq(["range", "doom", "bare"]));
}

#[test]
fn sim_runs_the_first_level_for_some_ticks_or_to_its_end() {
    let sandbox = baked(GALLERY);
    let sim =
        |options: &str| sandbox.run(&format!("voxcade sim --pack game.vxpack --json {options}")).ok().json();
    let mut idle = sim("--ticks 90");
    assert!(u64::from_str_radix(idle["stateHash"].take().as_str().unwrap(), 16).is_ok());
    let pack = sandbox.run("voxbake inspect game.vxpack --json").ok().json()["contentHash"].take();
    let expected = json!({"packs": [pack], "level": "range", "tick": 90, "outcome": "running", "score": 0, "lives": 1, "players": [{"score": 0, "lives": 1}], "deaths": 0, "rank": null, "stateHash": null, "live": {"ship": 1, "target": 7}});
    assert_eq!(idle, expected);
    let won = sim("--autopilot");
    assert_eq!(won["outcome"], "cleared");
    assert_eq!(won["score"], 700);
    let lost = sim("--level doom --ticks 999");
    assert_eq!(lost["outcome"], "lost");
    assert_eq!(lost["tick"], 61);
    assert_eq!(sim("--level bare")["tick"], 1);
}

#[test]
fn the_default_seed_is_fixed_and_seed_and_difficulty_change_the_run() {
    let sandbox = busy();
    let hash = |options: &str| {
        let call = format!("voxcade sim --pack busy.vxpack --autopilot --ticks 200 --json {options}");
        sandbox.run(&call).ok().json()["stateHash"].take()
    };
    let usual = hash("");
    assert_eq!(hash("--sync-test"), usual);
    assert_ne!(hash("--seed 2"), usual);
    assert_ne!(hash("--difficulty hard"), usual);
}

#[test]
fn a_level_without_a_player_runs_as_a_scene() {
    let sandbox = baked(
        r#"{
      "prefabs": {
        "cinder": {"components": [{"type": "AutoDestroyComponent", "lifeTime": 0.5}]},
        "raider": {"components": [
          {"type": "MeshRenderer", "mesh": "walker", "litAmount": 1},
          {"type": "LinearVelocity", "velocity": [0, 0, 2]},
          {"type": "Health", "maxHealth": 3, "health": 3},
          {"type": "TargetHandler", "radius": 1.1, "colliderMask": 1,
           "onHit": [{"prefab": "cinder", "spawnCount": 4, "bulletVelocityFactor": [-0.2, -0.4],
                      "minRandomVelocityRange": [-2, -2, -2], "maxRandomVelocityRange": [2, 2, 2]}],
           "onDestroy": [{"prefab": "cinder", "spawnCount": 50}]},
          {"type": "AutoDestroy", "lifeTime": 4}]},
        "heavy-raider": {"extends": "raider", "components": [{"type": "Health", "maxHealth": 8, "health": 8}]}
      },
      "levels": {"opening": {"events": [
        {"time": 0, "message": "Incoming", "prefab": "raider", "position": [-4, 0, -11]},
        {"time": 3, "prefab": "heavy-raider", "position": [4, 0, -11], "rotation": [0, 180, 0]}]}}
    }"#,
    );
    let sim = |options: &str| {
        let report = sandbox.run(&format!("voxcade sim --pack game.vxpack --json {options}")).ok().json();
        json!([report["tick"], report["outcome"], report["live"]])
    };
    assert_eq!(sim("--ticks 60"), json!([60, "running", {"raider": 1}]));
    assert_eq!(sim("--ticks 200"), json!([200, "running", {"raider": 1, "heavy-raider": 1}]));
    assert_eq!(sim("--ticks 600"), json!([600, "running", {}]));
    assert_eq!(sim(""), json!([420, "running", {}]));
}

#[test]
fn a_wrong_call_exits_2_and_bad_content_exits_1_and_both_print_json() {
    let sandbox = baked(GALLERY);
    for (call, phrase) in [
        ("sim --difficulty nightmare", "possible values"),
        ("sim --ticks many", "--ticks"),
        ("extract", "--output"),
        ("--level doom sim", "go after `sim`"),
        ("sim --pack game.vxpack --save ./game.vxpack", "`--pack` and `--save` name the same file"),
        ("sim --load a --record a", "`--load` and `--record` name the same file"),
    ] {
        let report = sandbox.run(&format!("voxcade {call} --json")).fails(2, &[phrase]).json();
        assert!(report["error"].as_str().unwrap().contains(phrase));
    }
    let report =
        assert_one_error(sandbox.run("voxcade sim --pack game.vxpack --level dom --json"), &[]).json();
    assert_eq!(report, json!({"error": "there is no level named `dom`; did you mean `doom`?"}));
    assert_one_error(baked("{}").run("voxcade sim --pack game.vxpack"), &["there is no level to play"]);
}

#[test]
fn a_new_project_bakes_and_plays() {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init .").ok();
    sandbox.run("voxbake build").ok();
    let report = sandbox.run("voxcade sim --pack baked/main.vxpack --autopilot --json").ok().json();
    assert_eq!(report["outcome"], "cleared");
}

#[test]
fn several_pilots_play_the_shooter_and_their_replay_verifies() {
    let sandbox = Sandbox::default();
    let line = "voxcade sim --players 3 --autopilot --ticks 400 --record run.vxreplay --json";
    let end = sandbox.run(line).ok().json();
    let scores: Vec<_> =
        end["players"].as_array().unwrap().iter().map(|own| own["score"].as_u64().unwrap()).collect();
    assert!(scores.len() == 3 && !scores.contains(&0), "{end}");
    assert_eq!(scores.iter().sum::<u64>(), end["score"]);
    assert_eq!(sandbox.run("voxcade replay run.vxreplay --headless --json").ok().json(), end);
    sandbox.run("voxcade sim --players 5").fails(2, &["--players"]);
}
