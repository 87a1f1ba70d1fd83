//! Prefabs and levels: merging, inheritance and references.

use serde_json::json;
use voxcade_pack::Kind;

use crate::art::{RED, cube, robot, swatch_png};
use crate::project::{Project, definition, game, names, project};

#[test]
fn extends_merges_components_by_type_across_files() {
    let base = r#"{"prefabs": {
      "ember": {},
      "scout": {"components": [
        {"type": "HealthComponent", "maxHealth": 4, "health": 4},
        {"type": "LinearVelocity", "velocity": [0, 0, 3]},
        {"type": "TargetHandler", "radius": 1.5, "onHit": [{"prefab": "ember"}, {"prefab": "ember"}]}
      ]}}}"#;
    let derived = r#"{"prefabs": {
      "boss": {"extends": "tough", "components": [{"type": "AutoDestroy", "lifeTime": 5}]},
      "tough": {"extends": "scout", "remove": ["LinearVelocity"], "components": [
        {"type": "Health", "maxHealth": 9},
        {"type": "TargetHandler", "onHit": [{"prefab": "ember", "spawnCount": 6}]}
      ]}}}"#;
    let pack = project(&[("z/base.json", base), ("a.json", derived)]).bake();
    let expected = json!([
        {"type": "Health", "maxHealth": 9, "health": 4},
        {"type": "TargetHandler", "radius": 1.5, "onHit": [{"prefab": "ember", "spawnCount": 6}]},
        {"type": "AutoDestroy", "lifeTime": 5},
    ]);
    assert_eq!(definition(&pack, Kind::Prefab, "boss")["components"], expected);
}

#[test]
fn children_and_level_events_keep_their_overrides_and_get_full_names() {
    let prefabs = r#"{"prefabs": {
      "guns/laser": {},
      "tank": {"components": [{"type": "MeshRenderer", "mesh": "robot"}, {"type": "Animation", "clip": "wave"}],
               "children": [{"prefab": "laser", "attach": "muzzle", "components": [{"type": "Health", "maxHealth": 2}]}]},
      "heavy": {"extends": "tank"}}}"#;
    let levels = r#"{"levels": {"intro": {"events": [
      {"time": 2, "prefab": "heavy", "components": [{"type": "MeshRenderer", "mesh": "models\\robot"}]}]}}}"#;
    let sandbox = project(&[("prefabs.json", prefabs), ("levels/one.json", levels)]);
    sandbox.write("models/robot.vox", robot());
    let pack = sandbox.bake();
    let child = json!({"prefab": "guns/laser", "attach": "muzzle", "components": [{"type": "Health", "maxHealth": 2}]});
    assert_eq!(definition(&pack, Kind::Prefab, "heavy")["children"], json!([child]));
    let event = json!({"time": 2, "prefab": "heavy", "components": [{"type": "MeshRenderer", "mesh": "models/robot"}]});
    assert_eq!(definition(&pack, Kind::Level, "intro")["events"], json!([event]));
}

#[test]
fn a_last_part_must_be_unique_for_its_kind() {
    let sandbox = game(".");
    sandbox.write("sprites/crate.png", swatch_png(1, 1, RED));
    sandbox.run("voxbake check").ok();
    sandbox.write("old/crate.vox", cube(1, 1));
    sandbox
        .run("voxbake check")
        .fails(1, &["game.json:4:63: error: `crate` is ambiguous", "`models/crate`, `old/crate`"]);
}

#[test]
fn unused_assets_are_warnings_once_there_are_levels() {
    let sandbox = project(&[("prefabs.json", r#"{"prefabs": {"rock": {}}}"#)]);
    sandbox.write("spare.vox", cube(1, 1));
    sandbox.bake();
    sandbox.write("levels.json", r#"{"levels": {"intro": {}}}"#);
    sandbox.run("voxbake build").fails(0, &["spare.vox: warning: the model `spare` is unused", "1 warning"]);
    sandbox.manifest(r#"{"rules": [{"match": "spare", "keep": true}]}"#);
    assert_eq!(names(&sandbox.bake(), Kind::Model), ["spare"]);
}

#[test]
fn a_file_with_no_table_is_skipped_with_a_warning_only_if_a_key_is_nearly_one() {
    let sandbox = project(&[
        ("real.json", r#"{"prefabs": {"rock": {}}}"#),
        ("package.json", r#"{"name": "art", "paths": ["src"]}"#),
        ("list.json", "[1, 2]"),
        ("notes.json", r#"{"name": "a", "name": "b"}"#),
    ]);
    assert_eq!(sandbox.bake().entries().unwrap().len(), 1);
    sandbox.write("typo.json", r#"{"prefab": {"tree": {}}}"#);
    sandbox.write("deep/voxbake.json", r#"{"packs": []}"#);
    let warnings =
        ["typo.json:1:2: warning:", "did you mean `prefabs`?", "this manifest was skipped", "2 warnings"];
    sandbox.run("voxbake build").fails(0, &warnings);
}
