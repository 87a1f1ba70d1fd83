//! A pack's bytes depend on its sources alone, and a build that goes wrong does no harm.

use std::process::Stdio;

use voxcade_harness::{Running, Sandbox, eventually};
use voxcade_pack::Kind;

use crate::art::{model, swatch_png, vox_of};
use crate::project::{PACK, Project, game, game_files, names};

#[test]
fn threads_location_file_order_and_the_cache_change_no_byte() {
    let sandbox = Sandbox::default();
    let mut files: Vec<_> = game_files().into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect();
    for index in 0..20 {
        files
            .push((format!("more/{index}.png"), swatch_png(3 + u32::from(index % 3), 4, [index, 0, 0, 255])));
        files.push((format!("more/{index}.vox"), vox_of(model([4; 3], |[x, y, z]| (x * index + y * z) % 5))));
    }
    let rules = r#"{"packs": [{"compress": true}], "rules": [{"match": "robot", "render": [{"size": 8, "directions": 4}]}]}"#;
    files.push(("voxbake.json".to_owned(), rules.into()));
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("a/{name}"), bytes));
    files.iter().rev().for_each(|(name, bytes)| sandbox.write(&format!(".hidden/baked/é/{name}"), bytes));
    sandbox.run("voxbake build a -j 1 --no-cache").ok();
    let reference = sandbox.read(PACK);
    for (index, line) in ["a -j 2 --no-cache", "./a/ -j 16", "a -j 3", ".hidden/baked/é --no-cache", "a/../a"]
        .iter()
        .enumerate()
    {
        sandbox.run(&format!("voxbake build {line} -o {index}.vxpack")).ok();
        assert!(sandbox.read(&format!("{index}.vxpack")) == reference, "{line}");
    }
    voxcade_harness::Ran::from(sandbox.command("voxbake build -o absolute.vxpack").arg(sandbox.path("a")))
        .ok();
    assert!(sandbox.read("absolute.vxpack") == reference);
}

#[test]
fn a_failed_build_leaves_the_previous_pack() {
    let sandbox = game(".");
    let before = sandbox.bake().content_hash();
    sandbox.write("models/crate.vox", "VOX ");
    sandbox.run("voxbake build").fails(1, &["Failed, and wrote no pack"]);
    assert_eq!((sandbox.pack(PACK).content_hash(), sandbox.files("baked").len()), (before, 1));
}

#[test]
fn keep_going_leaves_out_bad_assets_and_what_needs_them() {
    let sandbox = game(".");
    sandbox.write("models/crate.vox", "VOX ");
    let reply = sandbox
        .run("voxbake build --keep-going --json")
        .fails(1, &["crate.vox: error", "2 definitions left out"])
        .json();
    assert_eq!(
        reply["leftOut"],
        serde_json::json!([{"kind": "prefab", "name": "crate"}, {"kind": "level", "name": "intro"}])
    );
    let pack = sandbox.pack(PACK);
    assert_eq!(names(&pack, Kind::Model), ["models/robot"]);
    assert_eq!(names(&pack, Kind::Prefab), ["robot", "spark"]);
}

#[test]
fn a_killed_build_leaves_a_whole_pack_and_a_sound_cache() {
    let sandbox = game("assets-src");
    let old = sandbox.bake().to_vec().unwrap();
    for index in 0..8 {
        sandbox.write(&format!("assets-src/{index}.luau"), format!("-- {index}").repeat(250_000));
    }
    sandbox.run("voxbake build --no-cache -o new.vxpack").ok();
    let new = sandbox.read("new.vxpack");
    // While the cache fills, and then as soon as anything stirs beside the pack.
    for (round, (folder, files)) in
        [("cache0", 1), ("cache1", 4), ("cache2", 9), ("baked", 2)].into_iter().enumerate()
    {
        sandbox.write(PACK, &old);
        let line = format!("voxbake build --cache cache{round}");
        let mut build = Running(sandbox.command(&line).stderr(Stdio::null()).spawn().unwrap());
        while sandbox.files(folder).len() < files && build.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        build.0.kill().unwrap();
        eventually("the build to end", || build.0.try_wait().unwrap());
        let left = sandbox.read(PACK);
        assert!(left == old || left == new, "round {round} left {} bytes", left.len());
        sandbox.run(&line).ok();
        assert!(sandbox.read(PACK) == new, "round {round}");
    }
}

#[cfg(unix)]
#[test]
fn a_pack_is_replaced_and_never_written_in_place() {
    let sandbox = game(".");
    let before = sandbox.bake().content_hash();
    let in_use = voxcade_pack::Pack::open(sandbox.path(PACK)).unwrap();
    sandbox.write("scripts/spin.luau", "return { speed = 2 }");
    assert_ne!(sandbox.bake().content_hash(), before);
    assert_eq!(in_use.text(Kind::Script, "scripts/spin").unwrap(), "return {\n}\n");
}
