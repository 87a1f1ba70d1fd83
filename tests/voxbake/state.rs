//! A build that starts from the state that the last one saved.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};

use image::RgbaImage;
use voxcade_harness::Sandbox;

use crate::art::{cube, png, swatch_png};
use crate::cache::{build, entries};
use crate::project::{PACK, Project, game, settle};

/// A game that has been built, with nothing in its cache but that build's state.
fn built(manifest: &str) -> Sandbox {
    let sandbox = game("src");
    sandbox.write("src/voxbake.json", manifest);
    settle();
    build(&sandbox, "--cache cache -o other/");
    let others = entries(&sandbox);
    build(&sandbox, "--cache cache");
    others.iter().for_each(|path| fs::remove_file(path).unwrap());
    assert_eq!(entries(&sandbox).len(), 1);
    sandbox
}

#[track_caller]
fn assert_as_clean(sandbox: &Sandbox) {
    build(sandbox, "--no-cache -o clean/");
    let packs = |folder| sandbox.files(folder).into_iter().map(|path| fs::read(path).unwrap());
    assert!(packs("baked").eq(packs("clean")));
}

#[test]
#[cfg(unix)]
fn after_no_change_nothing_is_read_and_the_reply_is_the_same() {
    let sandbox = built(r#"{"rules": [{"match": "nothing"}]}"#);
    let [standing, clean] = ["--cache cache", "--no-cache"].map(|flags| {
        let mut reply = sandbox.run(&format!("voxbake build src --json {flags}")).ok().json();
        (["imported", "cached", "seconds"].map(|key| reply[key].take()), reply)
    });
    assert_eq!(standing.0[..2], [0, 4]);
    assert_eq!((&standing.1["warnings"], &standing.1), (&1.into(), &clean.1));
    sandbox.run("voxbake build src --cache cache --deny-warnings").fails(1, &["wrote no pack"]);
}

#[test]
fn an_unchanged_model_comes_from_the_last_pack() {
    for compress in [false, true] {
        let sandbox = built(&format!(r#"{{"packs": [{{"compress": {compress}}}]}}"#));
        sandbox.write("src/models/crate.vox", cube(3, 2));
        // The script is imported again too: its text is needed, and the cache has lost it.
        assert_eq!(build(&sandbox, "--cache cache"), [2, 2]);
        assert_as_clean(&sandbox);
        sandbox.write("src/sprites/spark.png", swatch_png(2, 2, [9; 4]));
        assert_eq!(build(&sandbox, "--cache cache"), [1, 3]);
        assert_as_clean(&sandbox);
    }
}

#[test]
fn a_model_can_move_to_a_pack_that_is_stored_otherwise() {
    for compress in [false, true] {
        let small = format!(r#"{{"name": "small", "include": ["prefabs/crate"], "compress": {compress}}}"#);
        let sandbox = built(&format!(r#"{{"packs": [{{"name": "main"}}, {small}]}}"#));
        let swapped = sandbox.text("src/game.json").replace(r#""mesh": "crate""#, r#""mesh": "robot""#);
        sandbox.write("src/game.json", swapped);
        build(&sandbox, "--cache cache");
        assert!(sandbox.pack("baked/small.vxpack").model("models/robot").is_ok());
        assert_as_clean(&sandbox);
    }
}

#[test]
fn a_pack_that_was_damaged_or_removed_is_not_trusted() {
    let sandbox = built("{}");
    let mut pack = File::options().write(true).open(sandbox.path(PACK)).unwrap();
    let length = pack.metadata().unwrap().len();
    pack.seek(SeekFrom::Start(length / 2)).unwrap();
    pack.write_all(&vec![7; length as usize / 2]).unwrap();
    drop(pack);
    assert_eq!(build(&sandbox, "--cache cache"), [4, 0]);
    assert_as_clean(&sandbox);
    fs::remove_file(sandbox.path(PACK)).unwrap();
    assert_eq!(build(&sandbox, "--cache cache"), [0, 4]);
    assert_as_clean(&sandbox);
}

#[test]
fn a_changed_base_pack_is_noticed() {
    let sandbox = built("{}");
    sandbox.write("mod/a.json", r#"{"prefabs": {"a": {"extends": "robot"}}}"#);
    let bake_mod = || {
        settle();
        sandbox.run(&format!("voxbake build mod --base {PACK} -o mod.vxpack")).ok();
        sandbox.read("mod.vxpack")
    };
    let before = bake_mod();
    sandbox.write("src/game.json", sandbox.text("src/game.json").replace(": 4", ": 5"));
    build(&sandbox, "");
    assert!(bake_mod() != before);
}

#[test]
fn a_sprite_that_the_cache_has_lost_is_imported_again_for_a_new_compressed_atlas() {
    let sandbox = built(r#"{"packs": [{"compress": true}]}"#);
    sandbox.write("src/sprites/new.png", swatch_png(2, 2, [9; 4]));
    assert_eq!(build(&sandbox, "--cache cache"), [3, 2]);
    assert_as_clean(&sandbox);
}

#[test]
fn an_unchanged_sprite_comes_from_the_last_atlas_whatever_happens_to_the_others() {
    let sandbox = built(r#"{"packs": [{"atlas": {"pageSize": 64, "extrude": 2}}]}"#);
    let state = entries(&sandbox);
    let save = |index: u8, [width, height]: [u32; 2], shade: u8| {
        let picture = RgbaImage::from_fn(width, height, |x, y| [x as u8, y as u8, shade, 255].into());
        sandbox.write(&format!("src/more/{index}.png"), png(&picture));
    };
    for index in 0..12 {
        save(index, [10 + 3 * u32::from(index), 20], index);
    }
    // Each time the script is imported too, since its text is needed and the cache has lost it.
    assert_eq!(build(&sandbox, "--cache cache"), [12 + 1, 3]);
    assert!(sandbox.pack(PACK).page(2).is_ok());
    // Other pixels, another size, and a copy of another picture under a new name.
    let edits = [(3, [19, 20], 100, 1), (5, [40, 41], 101, 1), (12, [10, 20], 0, 0)];
    for (index, size, shade, imports) in edits {
        for path in entries(&sandbox).iter().filter(|path| !state.contains(path)) {
            fs::remove_file(path).unwrap();
        }
        save(index, size, shade);
        assert_eq!(build(&sandbox, "--cache cache")[0], imports + 1);
        assert_as_clean(&sandbox);
    }
}
