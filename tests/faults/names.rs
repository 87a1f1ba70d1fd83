//! Names in a stranger's pack or manifest stay text, and lead no write out of the chosen folder.

use serde_json::{Value, json};
use voxcade_harness::{Sandbox, fixture};
use voxcade_pack::{Blob, Kind, Pack, PackWriter};

const ODD: &str = "a\"\\\n\u{1b}[2J";

/// The fixture with more models and levels, each under one of `names`, which its parts and title have too.
fn pack_with(names: &[&str]) -> Vec<u8> {
    let sound = Pack::from_vec(fixture("game.vxpack")).unwrap();
    let mut writer = PackWriter::default();
    for entry in sound.entries().unwrap() {
        writer.add(entry.kind, &entry.name, Blob::new(sound.bytes(entry.kind, &entry.name).unwrap().into()));
    }
    for &name in names {
        let mut model = sound.model("walker").unwrap();
        model.parts.iter_mut().for_each(|part| part.name = name.to_owned());
        model.clips[0].name = name.to_owned();
        writer.add(Kind::Model, name, model.encode());
        writer.add(Kind::Level, name, Blob::new(json!({"order": 0, "title": name}).to_string().into()));
    }
    writer.finish().unwrap()
}

fn listing(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn no_name_leads_a_write_out_of_the_chosen_folder() {
    let sandbox = Sandbox::default();
    let absolute = sandbox.path("absolute");
    sandbox.write("a.vxpack", pack_with(&["../up", "in/../../up", absolute.to_str().unwrap(), "..", ""]));
    for format in ["glb", "obj"] {
        let line = format!("voxbake export a.vxpack -o deep/out --format {format}");
        sandbox.run(&line).fails(1, &["`../up` is not a path within", "`in/../../up`", "absolute`"]);
        assert!(sandbox.path(&format!("deep/out/walker.{format}")).exists());
    }
    for name in ["../up", "..", absolute.to_str().unwrap()] {
        sandbox.write("src/voxbake.json", json!({"packs": [{"name": "a"}, {"name": name}]}).to_string());
        sandbox.run("voxbake build src -o deep/out/").fails(1, &["a pack's name is its file's name"]);
    }
    assert_eq!(listing(&sandbox, ""), ["a.vxpack", "deep", "src"]);
    assert_eq!(listing(&sandbox, "deep"), ["out"]);
}

#[test]
fn names_stay_text_in_the_terminal_and_in_gltf() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vxpack", pack_with(&[ODD]));
    sandbox.write("b.vxpack", fixture("game.vxpack"));
    sandbox.run("voxbake export a.vxpack -o out --format glb").ok();
    sandbox.run("voxbake export a.vxpack -o out --format vox").ok();
    std::fs::rename(sandbox.path(&format!("out/{ODD}.vox")), sandbox.path("a.vox")).unwrap();
    for line in [
        "voxbake inspect a.vxpack",
        "voxbake inspect a.vox",
        "voxbake diff b.vxpack a.vxpack",
        "voxcade levels --pack a.vxpack",
        "voxcade sim --pack a.vxpack --ticks 1",
    ] {
        let ran = sandbox.run(line);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(r"\n\u{1b}[2J") && !said.contains('\u{1b}'), "{line}: {said}");
    }
    let glb = sandbox.read(&format!("out/{ODD}.glb"));
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let document: Value = serde_json::from_slice(&glb[20..][..length]).unwrap();
    assert_eq!([&document["nodes"][0]["name"], &document["animations"][0]["name"]], [ODD; 2]);
}
