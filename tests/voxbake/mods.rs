//! Mods, whose references may point into a base pack.

use serde_json::json;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::cube;
use crate::project::{Project, definition, game, names};

const BUILD: &str = "voxbake build mod --base game.vxpack -o mod.vxpack";

fn modded(definitions: &str) -> Sandbox {
    let sandbox = game("src");
    sandbox.run("voxbake build src -o game.vxpack").ok();
    sandbox.write("mod/mod.json", definitions);
    sandbox
}

#[test]
fn a_mod_extends_and_replaces_what_is_in_its_base_and_copies_no_asset() {
    let sandbox = modded(
        r#"{"prefabs": {
          "robot": {"extends": "robot", "components": [{"type": "Health", "maxHealth": 9}, {"type": "Animation", "clip": "wave"}]},
          "gold": {"extends": "crate"}},
        "levels": {"bonus": {"events": [{"prefab": "spark", "sound": "pew"}, {"prefab": "gold"}]}}}"#,
    );
    sandbox.write("mod/models/crate.vox", cube(3, 2));
    sandbox.run("voxbake build mod").fails(1, &["no prefab named `crate`", "no sound named `pew`"]);
    sandbox.run(&format!("{BUILD} --deny-warnings")).ok();
    let pack = sandbox.pack("mod.vxpack");
    assert_eq!(names(&pack, Kind::Prefab), ["gold", "robot"]);
    assert_eq!(names(&pack, Kind::Model), ["models/crate"]);
    assert!(names(&pack, Kind::Sprite).is_empty() && names(&pack, Kind::Sound).is_empty());
    let components = json!([
        {"type": "MeshRenderer", "mesh": "models/robot"},
        {"type": "Health", "maxHealth": 9},
        {"type": "Animation", "clip": "wave"},
    ]);
    assert_eq!(definition(&pack, Kind::Prefab, "robot")["components"], components);
}

#[test]
fn references_are_checked_against_the_base() {
    let sandbox = modded(
        r#"{"prefabs": {"a": {"extends": "robto"}, "Crate": {},
                        "b": {"extends": "robot", "components": [{"type": "Animation", "clip": "lif"}]}}}"#,
    );
    let errors = [
        "did you mean `robot`?",
        "did you mean `lift`?",
        "`Crate` and `crate`, in the base pack, differ only by case",
    ];
    sandbox.run(BUILD).fails(1, &errors);
}

#[test]
fn the_base_must_be_a_pack_and_is_never_overwritten() {
    let sandbox = modded(r#"{"prefabs": {"a": {}}}"#);
    let before = sandbox.read("game.vxpack");
    sandbox.run("voxbake build mod --base game.vxpack -o game.vxpack").fails(1, &["an input of the build"]);
    assert!(sandbox.read("game.vxpack") == before);
    sandbox.run("voxbake build mod --base src/game.json").fails(1, &["game.json: error: not a Voxcade pack"]);
}
