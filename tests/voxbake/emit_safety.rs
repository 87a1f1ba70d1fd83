//! What `--emit` removes, and what it leaves alone.

use std::fs;

use serde_json::json;
use voxcade_harness::Sandbox;

use crate::art::cube;
use crate::emit::{emit, indexed, listing};
use crate::project::{PACK, Project, game};

fn with_models(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::default();
    for name in names {
        sandbox.write(&format!("src/{name}.vox"), cube(1, 1));
    }
    sandbox
}

#[test]
fn a_file_goes_with_its_source_and_those_of_others_stay() {
    let sandbox = with_models(&["kept", "props/old", "deep/er/gone", "edited"]);
    emit(&sandbox, "");
    for file in ["props/old.glb.import", "kept.glb.meta", "mine.glb", "edited.glb"] {
        sandbox.write(&format!("out/{file}"), "somebody's work");
    }
    for name in ["props/old", "deep/er/gone", "edited"] {
        fs::remove_file(sandbox.path(&format!("src/{name}.vox"))).unwrap();
    }
    assert_eq!(emit(&sandbox, "--no-cache"), [0, 2]);
    let left = ["edited.glb", "index.json", "kept.glb", "kept.glb.meta", "mine.glb", "props/old.glb.import"];
    assert_eq!(listing(&sandbox, "out"), left);
    assert!(!sandbox.path("out/deep").exists());
}

#[test]
fn a_file_that_voxbake_did_not_write_is_not_replaced() {
    let sandbox = with_models(&["a", "b"]);
    sandbox.write("out/a.glb", "made in Blender");
    sandbox.run("voxbake build src --emit out").fails(1, &["a.glb: error: this is in the way"]);
    assert_eq!(sandbox.text("out/a.glb"), "made in Blender");
    assert_eq!(indexed(&sandbox), [json!(["model", "b", ["b.glb"]])]);

    sandbox.write("site/index.json", "{}");
    sandbox.run("voxbake build src --emit site").fails(1, &["index.json: error: this is in the way"]);
    assert_eq!(listing(&sandbox, "site"), ["index.json"]);
    sandbox.run("voxbake build src --emit site/index.json").fails(1, &["cannot make this folder"]);
}

#[test]
fn a_broken_source_keeps_its_last_file() {
    let sandbox = with_models(&["a", "b"]);
    emit(&sandbox, "");
    let before = indexed(&sandbox);
    sandbox.write("src/a.vox", "half saved");
    sandbox.write("src/b.vox", cube(2, 1));
    let old = sandbox.read("out/b.glb");
    sandbox.run("voxbake build src --emit out").fails(1, &["a.vox: error"]);
    assert!(sandbox.read("out/b.glb") == old);
    sandbox.run("voxbake build src --emit out --keep-going").fails(1, &["a.vox: error"]);
    assert!(sandbox.read("out/b.glb") != old);
    assert_eq!(indexed(&sandbox), before);
    fs::remove_file(sandbox.path("src/a.vox")).unwrap();
    assert_eq!(emit(&sandbox, ""), [0, 1]);
}

#[test]
fn a_folder_among_the_sources_is_never_read_back() {
    let sandbox = game("src");
    sandbox.run("voxbake build src").ok();
    let pack = sandbox.read(PACK);
    for flags in ["--emit src/web/out", "--emit src/web/out", "", "--emit elsewhere"] {
        let reply = sandbox.run(&format!("voxbake build src --deny-warnings --json {flags}")).ok().json();
        assert_eq!(reply["skipped"], 0);
        assert!(sandbox.read(PACK) == pack);
    }
}

#[test]
fn a_folder_that_holds_sources_is_refused() {
    let sandbox = game("src");
    let before = listing(&sandbox, "src");
    sandbox.run("voxbake build src --emit src").fails(1, &["this is the source folder"]);
    sandbox.run("voxbake build ./src --emit src/models").fails(1, &["this folder holds sources"]);
    assert_eq!(listing(&sandbox, "src"), before);
    sandbox.write("src/src/a.vox", cube(1, 1));
    sandbox.run("voxbake build src --emit .").fails(1, &["would lie among the sources"]);
    assert!(!sandbox.path("src/a.glb").exists());
}

#[test]
fn names_and_a_changed_index_lead_nowhere_outside_the_folder() {
    let sandbox = Sandbox::default();
    let beep = json!({"tones": [{"duration": 0.01}]});
    sandbox.write("src/a.json", json!({"sounds": {"../up": beep, "a:b?": beep, "nul": beep}}).to_string());
    sandbox.write("notes.txt", "mine");
    let file = json!({"path": "../notes.txt", "bytes": 4, "hash": blake3::hash(b"mine").to_string()});
    let assets = json!([{"kind": "model", "name": "x", "files": [file]}]);
    sandbox
        .write("out/index.json", format!(r#"{{"generator": "voxbake", "version": 1, "assets": {assets}}}"#));
    assert_eq!(emit(&sandbox, ""), [3, 0]);
    assert_eq!(sandbox.text("notes.txt"), "mine");
    let files = listing(&sandbox, "out");
    assert_eq!([files.len(), indexed(&sandbox).len()], [4, 3]);
    assert!(files.iter().all(|file| !file.contains([':', '?']) && !file.starts_with("nul")), "{files:?}");
}

#[test]
fn two_assets_for_one_file_are_an_error() {
    let sandbox = with_models(&["rock", "rock.lod1"]);
    sandbox.write("src/voxbake.json", r#"{"rules": [{"match": "rock.vox", "lods": 1}]}"#);
    sandbox.run("voxbake build src --emit out").fails(1, &["`rock.lod1.glb` is needed for the model `rock`"]);
}

#[test]
fn the_files_of_a_build_that_was_cut_off_are_still_known() {
    let sandbox = with_models(&["a", "b"]);
    emit(&sandbox, "");
    // As if the first build had stopped before its index.
    let index: serde_json::Value = serde_json::from_slice(&sandbox.read("out/index.json")).unwrap();
    let journal = json!([index["assets"][0]["files"][0], index["assets"][1]["files"][0]]);
    sandbox.write("out/.voxbake-staging/journal.json", journal.to_string());
    sandbox.write("out/.voxbake-staging/7.tmp", "half");
    fs::remove_file(sandbox.path("out/index.json")).unwrap();
    fs::remove_file(sandbox.path("src/a.vox")).unwrap();
    sandbox.write("src/b.vox", cube(2, 1));
    assert_eq!(emit(&sandbox, ""), [1, 1]);
    assert_eq!(listing(&sandbox, "out"), ["b.glb", "index.json"]);
}
