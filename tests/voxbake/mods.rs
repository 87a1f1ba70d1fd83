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

const BASE: &str = r#"{
  "game": {"title": "Base", "continues": 5, "credits": ["a", "b"], "menuSounds": {"step": "pew", "back": "pew"}},
  "levels": {"main": {"title": "Main", "order": 1, "fogDepth": 7, "events": [{"prefab": "robot"}]}}}"#;

fn patched(definitions: &str) -> Sandbox {
    let sandbox = modded(definitions);
    sandbox.write("src/base.json", BASE);
    sandbox.run("voxbake build src -o game.vxpack").ok();
    sandbox
}

#[test]
fn the_game_and_levels_merge_objects_replace_lists_and_drop_what_is_removed() {
    let sandbox = patched(
        r#"{"game": {"extends": "game", "credits": ["c"], "menuSounds": {"accept": "pew"}, "hard": {"fireRate": 2},
                     "remove": ["continues", "menuSounds.back"]},
            "levels": {
              "main": {"extends": "main", "title": "More", "append": ["events"], "events": [{"prefab": "crate"}]},
              "side": {"extends": "main", "remove": ["order"], "events": [{"prefab": "spark"}]}}}"#,
    );
    let ran = sandbox.run(&format!("{BUILD} --deny-warnings --json"));
    let ran = ran.fails(0, &["replaces the base's level `main`, game `game`"]);
    assert_eq!(
        ran.json()["replaces"],
        json!([{"kind": "level", "name": "main"}, {"kind": "game", "name": "game"}])
    );
    let pack = sandbox.pack("mod.vxpack");
    let mut game = definition(&pack, Kind::Game, "game");
    let hard = game.as_object_mut().unwrap().remove("hard").unwrap();
    assert_eq!([&hard["fireRate"], &hard["bulletSpeed"]], [&json!(2), &json!(1.25)]);
    assert_eq!(
        game,
        json!({"title": "Base", "credits": ["c"], "menuSounds": {"step": "pew", "accept": "pew"}})
    );
    assert_eq!(
        definition(&pack, Kind::Level, "main"),
        json!({"title": "More", "order": 1, "fogDepth": 7, "events": [{"prefab": "robot"}, {"prefab": "crate"}]})
    );
    assert_eq!(
        definition(&pack, Kind::Level, "side"),
        json!({"title": "More", "fogDepth": 7, "events": [{"prefab": "spark"}]})
    );
}

#[test]
fn a_mod_that_drops_settings_of_the_game_is_warned() {
    let sandbox = patched(r#"{"game": {"credits": ["c"]}}"#);
    let phrases =
        ["mod.json:1:2: warning", "drops its `continues`, `menuSounds`, `title`", r#""extends": "game""#];
    sandbox.run(BUILD).fails(0, &phrases);
    sandbox
        .write("mod/mod.json", r#"{"game": {"title": "", "continues": 1, "credits": [], "menuSounds": {}}}"#);
    sandbox.run(&format!("{BUILD} --deny-warnings")).ok();
}

#[test]
fn a_patch_needs_a_base_a_line_of_descent_and_real_keys() {
    let sandbox = patched(
        r#"{"game": {"extends": "game", "remove": ["menuSounds.stpe"], "append": ["credit"]},
            "levels": {"a": {"extends": "b"}, "b": {"extends": "a"}, "c": {"extends": "mian"}}}"#,
    );
    sandbox.run(BUILD).fails(
        1,
        &[
            "did you mean `step`?",
            "did you mean `credits`?",
            "inheritance cycle: a → b → a",
            "did you mean `main`?",
        ],
    );
    sandbox.run("voxbake check mod").fails(1, &["give that pack with `--base`"]);
}
