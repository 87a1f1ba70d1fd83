//! Other editors' models in a source folder, and in the commands.

use serde_json::json;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::cube;
use crate::model_files::figures;
use crate::project::{PACK, Project, names};

fn figure(name: &str) -> Vec<u8> {
    figures().into_iter().find(|(own, _)| own == name).unwrap().1
}

#[test]
fn every_format_is_baked_exported_and_inspected_as_a_vox_is() {
    let sandbox = Sandbox::default();
    for (name, bytes) in figures() {
        sandbox.write(&format!("src/{}_{name}", name.replace('.', "_")), bytes);
    }
    sandbox.run("voxbake build src -o a.vxpack --deny-warnings").ok();
    assert_eq!(names(&sandbox.pack("a.vxpack"), Kind::Model).len(), figures().len());
    sandbox.run("voxbake export src -o out --format vox").ok();
    assert_eq!(sandbox.files("out").len(), figures().len());

    let inspect = |file: &str| sandbox.run(&format!("voxbake inspect {file} --json")).ok().json();
    let mut expected = inspect("out/plain_qb_plain.vox");
    assert_eq!((&expected["voxels"], &expected["names"]), (&json!(7), &json!(["figure"])));
    expected["format"] = json!("qb");
    expected["formatName"] = json!("Qubicle");
    expected["version"] = json!(null);
    assert_eq!(inspect("src/plain_qb_plain.qb"), expected);
    assert_eq!(inspect("src/slab6_vox_slab6.vox")["formatName"], "Slab6");
}

#[test]
fn a_folder_that_baked_without_these_formats_bakes_the_same() {
    for manifest in ["{}", r#"{"rules": [{"match": "ship.{vox,qb}", "keep": true}]}"#] {
        let sandbox = Sandbox::default();
        sandbox.manifest(manifest);
        sandbox.write("models/ship.vox", cube(2, 1));
        let alone = sandbox.bake().content_hash();
        sandbox.write("models/ship.qb", figure("plain.qb"));
        sandbox.write("models/SHIP.gox", "damaged");
        sandbox.write("old/ship.cub", figure("a.cub"));
        assert_eq!(sandbox.bake().content_hash(), alone);
        sandbox.run("voxbake export models -o baked/out").ok();
        assert_eq!(sandbox.files("baked/out").len(), 1);
    }
}

#[test]
fn of_two_such_models_the_format_that_holds_more_is_baked() {
    let sandbox = Sandbox::default();
    sandbox.write("ship.qb", figure("plain.qb"));
    let alone = sandbox.bake().content_hash();
    sandbox.write("ship.binvox", figure("a.binvox"));
    assert_eq!(sandbox.bake().content_hash(), alone);
}

#[test]
fn a_damaged_model_gets_a_note_and_fails_only_a_build_that_asks_for_it() {
    let sandbox = Sandbox::default();
    sandbox.write("ship.vox", cube(2, 1));
    sandbox.write("boss.qb", &figure("plain.qb")[..60]);
    let cause = "cannot read this Qubicle file: it is cut short";
    for line in ["voxbake build --deny-warnings", "voxbake export . -o baked/out"] {
        sandbox.run(line).fails(0, &[&format!("boss.qb: note: it was skipped: {cause}")]);
    }
    assert_eq!(names(&sandbox.pack(PACK), Kind::Model), ["ship"]);

    sandbox.write(
        "game.json",
        r#"{"prefabs": {"a": {"components": [{"type": "MeshRenderer", "mesh": "boss"}]}}}"#,
    );
    sandbox.run("voxbake build").fails(1, &[&format!("boss.qb was skipped: {cause}")]);
    sandbox.write("game.json", "{}");
    sandbox.manifest(r#"{"rules": [{"match": "*.qb", "keep": true}]}"#);
    sandbox.run("voxbake build").fails(1, &[&format!("boss.qb: error: {cause}")]);
}
