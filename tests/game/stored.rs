//! Saves and replays, from one process to the next.

use serde_json::json;

use crate::project::{GALLERY, assert_one_error, baked, busy};

const SIM: &str = "voxcade sim --pack busy.vxpack --autopilot --json";

#[test]
fn a_run_that_is_saved_and_resumed_in_new_processes_equals_the_unbroken_run() {
    let sandbox = busy();
    let unbroken = sandbox.run(&format!("{SIM} --seed 9 --difficulty hard --ticks 900")).ok().json();
    sandbox.run(&format!("{SIM} --seed 9 --difficulty hard --ticks 0 --save run")).ok();
    let legs = [1, 60, 333, 7, 499]
        .map(|ticks| sandbox.run(&format!("{SIM} --load run --save run --ticks {ticks}")).ok());
    let [.., last_leg] = legs;
    assert_eq!(last_leg.json(), unbroken);
    assert_eq!(last_leg.stderr, "");
}

#[test]
fn a_replay_reports_what_its_run_did_from_the_start_the_middle_or_a_save() {
    let sandbox = busy();
    let first = sandbox.run(&format!("{SIM} --ticks 700 --record first --save run")).ok().json();
    let second = sandbox.run(&format!("{SIM} --ticks 100 --load run --record second")).ok().json();
    let replay = |options: &str| {
        sandbox.run(&format!("voxcade replay --headless --json --pack busy.vxpack {options}")).ok().json()
    };
    assert_eq!(replay("first"), first);
    assert_eq!(replay("first --from 650"), first);
    assert_eq!(replay("second"), second);
}

#[cfg(target_os = "linux")]
#[test]
fn each_byte_of_a_recording_is_written_once() {
    let sandbox = busy();
    // This one writes the copy of the pack.
    sandbox.run(&format!("{SIM} --ticks 1 --record run")).ok();
    let game = sandbox.command(&format!("{SIM} --ticks 900 --record run"));
    // A shell's count of written bytes takes in those of a child that has ended.
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#""$@" && cat /proc/$$/io >&2"#, "sh"]).arg(game.get_program()).args(game.get_args());
    shell.current_dir(sandbox.path("")).env("VOXCADE_DATA_DIR", sandbox.data_dir());
    let ran = voxcade_harness::Ran::from(&mut shell).ok();
    let written = ran.stderr.lines().find_map(|line| line.strip_prefix("wchar: ")).unwrap();
    assert_eq!(written.parse(), Ok(sandbox.read("run").len() + ran.stdout.len()));
}

#[test]
fn a_recording_that_was_cut_off_plays_up_to_the_cut() {
    let sandbox = busy();
    sandbox.run(&format!("{SIM} --ticks 300 --record whole")).ok();
    let whole = sandbox.read("whole");
    sandbox.write("cut", &whole[..whole.len() - 100]);
    let ran = sandbox
        .run("voxcade replay cut --headless --json --pack busy.vxpack")
        .fails(0, &["note: cut: the recording was cut off"]);
    assert_eq!(ran.json(), sandbox.run(&format!("{SIM} --ticks 300")).ok().json());
}

#[test]
fn a_damaged_save_or_replay_gets_one_message_and_is_left_in_place() {
    let sandbox = busy();
    sandbox.run(&format!("{SIM} --ticks 100 --record replay --save save")).ok();
    for (name, call) in [("save", "sim --load bad --save bad"), ("replay", "replay bad --headless")] {
        let mut changed = sandbox.read(name);
        let short = changed[..40].to_vec();
        let middle = changed.len() / 2;
        changed[middle] ^= 4;
        for (bytes, phrase) in
            [(changed, "is damaged"), (short, "is truncated"), (b"some text".into(), "not a Voxcade")]
        {
            sandbox.write("bad", &bytes);
            assert_one_error(sandbox.run(&format!("voxcade {call} --pack busy.vxpack")), &["bad: ", phrase]);
            assert!(sandbox.read("bad") == bytes);
        }
    }
}

#[test]
fn the_game_keeps_a_copy_of_the_pack_and_says_when_even_that_is_gone() {
    let sandbox = busy();
    let report = sandbox.run(&format!("{SIM} --ticks 100 --record replay --save save")).ok().json();
    let calls = [
        ("save", "voxcade sim --load save --save save --ticks 0 --json"),
        ("replay", "voxcade replay replay --headless --json"),
    ];
    for (_, call) in calls {
        assert_eq!(sandbox.run(call).fails(0, &["the copy that the game kept"]).json(), report);
    }
    std::fs::remove_dir_all(sandbox.data_dir()).unwrap();
    for (name, call) in calls {
        let before = sandbox.read(name);
        assert_one_error(sandbox.run(call), &[name, "it needs the pack", "--pack"]);
        assert!(sandbox.read(name) == before);
    }
}

#[test]
fn a_pack_that_a_save_was_not_made_with_is_left_out_with_a_note() {
    let sandbox = busy();
    let report = sandbox.run("voxcade sim --ticks 10 --save save --json").ok().json();
    let ran = sandbox.run("voxcade sim --load save --ticks 0 --mod busy.vxpack --json");
    assert_eq!(ran.fails(0, &["note: save: it was not made with busy.vxpack"]).json(), report);
}

#[test]
fn runaway_content_leaves_the_save_as_it_was_and_a_replay_of_how_it_got_there() {
    let sandbox = baked(
        r#"{"prefabs": {"weed": {}}, "levels": {"garden": {"events": [
      {"time": 0.5, "prefab": "weed", "count": 100000}, {"time": 0.5, "prefab": "weed", "count": 100000}, {"time": 0.5, "prefab": "weed"}]}}}"#,
    );
    sandbox.write("save", "older");
    let ran = sandbox.run("voxcade sim --pack game.vxpack --save save --record replay");
    assert_one_error(ran, &["tick 31", "the prefab `weed`", "limit of 200000 entities"]);
    assert_eq!(sandbox.read("save"), b"older");
    assert_eq!(
        sandbox.run("voxcade replay replay --pack game.vxpack --headless --json").ok().json()["tick"],
        30
    );
}

#[test]
fn a_replay_names_the_packs_that_it_played_and_can_be_played_against_others() {
    let sandbox = baked(GALLERY);
    let bake = |call: &str| {
        let packs = &sandbox.run(&format!("voxbake build {call} --json")).ok().json()["packs"];
        json!([packs[0]["contentHash"]])
    };
    let old_packs = bake("src -o old.vxpack");
    let recorded = sandbox.run("voxcade sim --pack old.vxpack --autopilot --record run --json").ok().json();
    assert_eq!([&recorded["score"], &recorded["packs"]], [&json!(700), &old_packs]);
    sandbox.write("src/game.json", GALLERY.replace(r#""Score"}"#, r#""Score", "points": 3}"#));
    let new_packs = bake("src -o new.vxpack");
    let replay = |options: &str| sandbox.run(&format!("voxcade replay run --headless --json {options}"));
    assert_eq!(replay("--pack new.vxpack").ok().json(), recorded);
    assert_eq!(replay("--against old.vxpack").ok().json(), recorded);

    // The recording's own pack is not needed.
    std::fs::remove_dir_all(sandbox.data_dir()).unwrap();
    let played = replay("--against new.vxpack").ok().json();
    assert_eq!([&played["score"], &played["packs"]], [&json!(21), &new_packs]);
    assert_eq!([&played["outcome"], &played["tick"]], [&recorded["outcome"], &recorded["tick"]]);

    let tougher = json!({"extends": "target", "components": [{"type": "Health", "maxHealth": 1000}]});
    sandbox.write("mod/mod.json", json!({"prefabs": {"target": tougher}}).to_string());
    bake("mod --base new.vxpack -o mod.vxpack");
    for options in ["--against new.vxpack --against mod.vxpack", "--pack new.vxpack --against mod.vxpack"] {
        assert_eq!(replay(options).ok().json()["outcome"], "running");
    }
}

#[test]
fn against_refuses_a_resumed_recording_and_content_without_the_level() {
    let sandbox = baked(GALLERY);
    sandbox.run("voxcade sim --pack game.vxpack --ticks 10 --save save --record first").ok();
    sandbox.run("voxcade sim --pack game.vxpack --ticks 10 --load save --record second").ok();
    sandbox.write("src/game.json", GALLERY.replace(r#""range""#, r#""ranges""#));
    sandbox.run("voxbake build src -o new.vxpack").ok();
    let against =
        |replay: &str| sandbox.run(&format!("voxcade replay {replay} --headless --against new.vxpack"));
    assert_one_error(against("first"), &["first: ", "did you mean `ranges`"]);
    assert_one_error(against("second"), &["second: ", "from tick 10"]);
    sandbox.run("voxcade replay first --against new.vxpack").fails(2, &["--headless"]);
}
