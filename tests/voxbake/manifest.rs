//! Several packs from one tree, with their patterns, compression and budgets.

use voxcade_pack::Kind;

use crate::art::cube;
use crate::project::{PACK, Project, game, names};

#[test]
fn packs_hold_what_their_patterns_match_and_what_that_needs() {
    let sandbox = game(".");
    sandbox.manifest(
        r#"{"packs": [
          {"name": "core", "include": ["prefabs/robot"]},
          {"name": "stage", "include": ["levels/intro"], "base": "core"},
          {"name": "art", "include": ["*.VOX", "sprites/"], "exclude": ["models/c*"]}
        ]}"#,
    );
    sandbox.run("voxbake build -o out/first.bin --deny-warnings").ok();
    let contents = |file: &str| {
        let entries = sandbox.pack(file).entries().unwrap().into_iter();
        entries.filter(|entry| entry.kind.is_asset()).map(|entry| entry.name).collect::<Vec<_>>()
    };
    assert_eq!(contents("out/first.bin"), ["models/robot", "robot"]);
    let stage = ["models/crate", "sprites/spark", "pew", "scripts/spin", "crate", "spark", "intro"];
    assert_eq!(contents("out/stage.vxpack"), stage);
    assert_eq!(contents("out/art.vxpack"), ["models/robot", "sprites/spark"]);
    sandbox.run("voxbake build -o out/art.vxpack").fails(1, &["two packs would be written to this file"]);
}

#[test]
fn a_pack_cannot_exclude_what_it_needs() {
    let sandbox = game(".");
    sandbox.manifest(r#"{"packs": [{"name": "full"}, {"name": "demo", "exclude": ["*.png"]}]}"#);
    sandbox
        .run("voxbake build")
        .fails(1, &["game.json:5:5", "`sprites/spark`, which the pack `demo` excludes"]);
    sandbox.manifest(r#"{"packs": [{"exclude": ["*.png"]}]}"#);
    sandbox.run("voxbake build").fails(1, &["no sprite named `spark`", "excludes sprites/spark.png"]);
}

#[test]
fn files_that_are_ignored_or_that_every_pack_excludes_are_not_read() {
    let sandbox = game(".");
    let clean = sandbox.bake().content_hash();
    sandbox.write("wip/crate.vox", cube(3, 1));
    sandbox.write("wip/torn.png", "");
    sandbox.write("wip/draft.json", "{");
    for manifest in [r#"{"ignore": ["wip"]}"#, r#"{"packs": [{"exclude": ["wip/**"]}]}"#] {
        sandbox.manifest(manifest);
        assert_eq!(sandbox.bake().content_hash(), clean);
    }
}

#[test]
fn patterns_that_match_nothing_are_warnings() {
    let sandbox = game(".");
    sandbox.manifest(
        "{\"packs\": [{\"include\": [\"models\",\n\"sprits\"]}], \"rules\": [{\"match\":\n\"*.gif\"}]}",
    );
    let warnings = [
        "json:2:1: warning: this pattern matches nothing",
        "json:3:1: warning: this rule matches no file",
        "2 warnings",
    ];
    sandbox.run("voxbake build").fails(0, &warnings);
}

#[test]
fn a_compressed_pack_is_smaller_and_holds_the_same() {
    let sandbox = game(".");
    let plain = sandbox.bake();
    sandbox.manifest(r#"{"packs": [{"compress": true}]}"#);
    let small = sandbox.bake();
    assert!(small.size() < plain.size() * 2 / 3, "{} of {}", small.size(), plain.size());
    for entry in plain.entries().unwrap() {
        assert_eq!(
            small.bytes(entry.kind, &entry.name).unwrap(),
            plain.bytes(entry.kind, &entry.name).unwrap()
        );
    }
}

#[test]
fn budgets_fail_the_build_once_they_are_passed() {
    let sandbox = voxcade_harness::Sandbox::default();
    sandbox.write("a.vox", cube(1, 1));
    sandbox.write("b.vox", cube(2, 1));
    let size = sandbox.bake().size();
    let cases = [
        (
            r#"{"packs": [{"budget": {"triangles": LIMIT}}]}"#,
            24,
            "the pack `main` has 24 triangles, over its budget of 23",
        ),
        (r#"{"packs": [{"budget": {"bytes": LIMIT}}]}"#, size, "bytes, over its budget"),
        (
            r#"{"rules": [{"match": "b", "budget": {"triangles": LIMIT}}]}"#,
            12,
            "b.vox: error: it has 12 triangles",
        ),
    ];
    for (manifest, used, message) in cases {
        sandbox.manifest(&manifest.replace("LIMIT", &used.to_string()));
        sandbox.bake();
        sandbox.manifest(&manifest.replace("LIMIT", &(used - 1).to_string()));
        sandbox.run("voxbake build").fails(1, &[message]);
        assert_eq!(names(&sandbox.pack(PACK), Kind::Model), ["a", "b"]);
    }
    sandbox.manifest(r#"{"rules": [{"match": "a", "budget": {"bytes": 10}}]}"#);
    sandbox.run("voxbake build").fails(1, &["a.vox: error: it has", "bytes, over its budget of 10"]);
}
