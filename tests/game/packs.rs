//! Layered packs, and packs that cannot be played.

use serde_json::json;
use voxcade_harness::{Sandbox, fixture};

use crate::project::{GALLERY, assert_one_error, baked, busy};

#[test]
fn later_packs_override_earlier_ones_by_name() {
    let sandbox = baked(GALLERY);
    for points in [1, 2] {
        let target = json!({"extends": "target", "components": [{"type": "Score", "points": points}]});
        sandbox.write("mod/mod.json", json!({"prefabs": {"target": target}}).to_string());
        sandbox.run(&format!("voxbake build mod --base game.vxpack -o {points}.vxpack")).ok();
    }
    let score = |packs: &str| {
        sandbox.run(&format!("voxcade sim --autopilot --json {packs}")).ok().json()["score"].take()
    };
    assert_eq!(score("--pack game.vxpack --pack 1.vxpack --pack 2.vxpack"), 14);
    assert_eq!(score("--pack game.vxpack --pack 2.vxpack --mod 1.vxpack"), 7);
    assert_eq!(score("--pack 1.vxpack --pack game.vxpack"), 700);
    assert_one_error(
        sandbox.run("voxcade sim --pack 1.vxpack"),
        &["1.vxpack", "the model `walker`", "a mod needs its base pack"],
    );
}

#[test]
fn the_extracted_pack_plays_as_the_embedded_one_and_a_mod_adds_to_it() {
    let sandbox = Sandbox::default();
    let report = sandbox.run("voxcade extract -o out/own.vxpack --json").ok().json();
    assert_eq!(report, json!({"file": "out/own.vxpack", "bytes": sandbox.read("out/own.vxpack").len()}));
    let sim = |packs: &str| sandbox.run(&format!("voxcade sim --autopilot --ticks 300 {packs}")).ok().stdout;
    assert_eq!(sim(""), sim("--pack out/own.vxpack"));
    sandbox.write("mod/mod.json", r#"{"levels": {"zz-extra": {}}}"#);
    sandbox.run("voxbake build mod -o mod.vxpack").ok();
    let levels = |packs: &str| sandbox.run(&format!("voxcade levels {packs}")).ok().stdout;
    assert_eq!(levels("--mod mod.vxpack"), levels("") + &levels("--pack mod.vxpack"));
}

#[test]
fn a_missing_truncated_damaged_or_foreign_pack_gives_one_message() {
    let sandbox = busy();
    let mut pack = fixture("game.vxpack");
    let middle = pack.len() / 2;
    sandbox.write("short.vxpack", &pack[..middle]);
    for byte in &mut pack[middle..][..256] {
        *byte ^= 1;
    }
    sandbox.write("changed.vxpack", pack);
    sandbox.write("foreign.vxpack", fixture("source/walker.vox"));
    for (name, phrase) in [
        ("missing", "cannot read it"),
        ("short", "truncated"),
        ("changed", "damaged"),
        ("foreign", "not a Voxcade pack"),
    ] {
        for call in ["--pack", "sim --pack", "levels --pack", "sim --pack busy.vxpack --mod"] {
            let ran = assert_one_error(
                sandbox.run(&format!("voxcade {call} {name}.vxpack")),
                &[&format!("{name}.vxpack: "), phrase],
            );
            assert_eq!(ran.stdout, "");
        }
    }
}
