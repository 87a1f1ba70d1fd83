//! Paths as people have them, on every system.

use std::fs::File;

use voxcade_harness::{Ran, Sandbox};
use voxcade_pack::{Kind, Pack};

use crate::art::cube;
use crate::project::{PACK, Project, game, names};

const FOLDER: &str = "Mein Spiel (größer) 宇宙";

#[test]
fn full_paths_with_spaces_and_accents_give_the_same_pack() {
    let sandbox = game(FOLDER);
    let plain = game("src");
    plain.run("voxbake build src").ok();
    // On Windows the first has a drive letter, and the second starts with `\\?\` too.
    for folder in [sandbox.path(FOLDER), sandbox.path(FOLDER).canonicalize().unwrap()] {
        let pack = folder.join("baked").join("fertig ü.vxpack");
        let mut build = sandbox.command("voxbake build");
        build.arg(&folder).arg("-o").arg(&pack);
        build.arg("--cache").arg(sandbox.path("my caché"));
        build.arg("--emit").arg(sandbox.path("für Godot"));
        Ran::from(&mut build).ok();
        assert!(std::fs::read(&pack).unwrap() == plain.read(PACK));
        assert!(sandbox.path("für Godot/index.json").exists());
        std::fs::remove_file(pack).unwrap();
    }
}

#[test]
fn a_source_lies_deeper_than_the_260_characters_of_old_windows() {
    let sandbox = Sandbox::default();
    let name = format!("{}ship", "a rather long name for a folder/".repeat(10));
    sandbox.write(&format!("src/{name}.vox"), cube(1, 1));
    sandbox.run("voxbake build src --emit out").ok();
    assert_eq!(names(&sandbox.pack(PACK), Kind::Model), [&*name]);
    assert!(sandbox.path(&format!("out/{name}.glb")).exists());
}

#[test]
fn a_pack_is_replaced_under_a_program_that_has_it_open() {
    let sandbox = Sandbox::default();
    sandbox.write("src/a.vox", cube(1, 1));
    sandbox.run("voxbake build src --emit out").ok();
    let open = Pack::open(sandbox.path(PACK)).unwrap();
    let _emitted = File::open(sandbox.path("out/a.glb")).unwrap();
    let before = sandbox.read("out/a.glb");
    sandbox.write("src/a.vox", cube(2, 1));
    sandbox.run("voxbake build src --emit out").ok();
    let side = |pack: &Pack| pack.model("a").map(|model| model.bounds[1][0] - model.bounds[0][0]).unwrap();
    assert_eq!([side(&open), side(&sandbox.pack(PACK))], [1, 2]);
    assert!(sandbox.read("out/a.glb") != before);
}

#[test]
fn a_file_with_the_name_of_a_device_is_written_or_refused_but_never_lost() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", cube(1, 1));
    for name in ["nul.glb", "aux.glb", "CON.glb", "com1.glb"] {
        let export = sandbox.run(&format!("voxbake export a.vox -o {name}"));
        if cfg!(windows) && export.code != Some(0) {
            export.fails(1, &[name, "keeps this name for a device"]);
        } else {
            export.ok();
            assert!(sandbox.read(name).starts_with(b"glTF"));
        }
    }
}

#[test]
fn packs_can_be_sent_nowhere() {
    let sandbox = game("src");
    sandbox.write("src/voxbake.json", r#"{"packs": [{"name": "one"}, {"name": "two"}]}"#);
    sandbox
        .run(if cfg!(windows) { "voxbake build src -o nul" } else { "voxbake build src -o /dev/null" })
        .ok();
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}
