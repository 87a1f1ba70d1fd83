//! Files as people save them give the same pack as clean ones.

use unicode_normalization::UnicodeNormalization;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;
use voxcade_voxel::{Clip, Node, vox};

use crate::art::{RED, model, scene, swatch_png};
use crate::project::{PACK, Project, game, names};

const MANIFEST: &str = "{\n\"rules\": [{\"match\": \"café\", \"mesh\": \"optimal\"}]\n}\n";

/// A project with odd names, all of whose text and names go through `spell`, and its text files `save`.
fn baked(spell: fn(&str) -> String, save: fn(String) -> Vec<u8>) -> Vec<u8> {
    let definitions = r##"{
"game": {"title": "Déjà vu"},
"prefabs": {"été": {"components": [
  {"type": "MeshRenderer", "mesh": "café/#1 crème"},
  {"type": "Animation", "clip": "tourné"},
  {"type": "Script", "script": "spin"}
]}}
}"##;
    let sandbox = Sandbox::default();
    let mut scene = scene(vec![model([1; 3], |_| 1)], vec![Node::shape(0)]);
    scene.set_clips(&[Clip::new(spell("tourné"), 0, 0, 1.0, true)]);
    sandbox.write(&spell("café/#1 crème.vox"), vox::write(&scene));
    sandbox.write(&spell("my star.png"), swatch_png(1, 1, RED));
    sandbox.write("spin.luau", save("-- é\nreturn {}\n".to_owned()));
    sandbox.write("game.json", save(spell(definitions)));
    sandbox.write("voxbake.json", save(spell(MANIFEST)));
    assert_eq!(names(&sandbox.bake(), Kind::Model), ["café/#1 crème"]);
    sandbox.read(PACK)
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let ways: [fn(String) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|character| character as u8).collect(),
    ];
    let clean = baked(str::to_owned, String::into_bytes);
    for (index, save) in ways.into_iter().enumerate() {
        assert!(baked(str::to_owned, save) == clean, "way {index}");
    }
}

#[test]
fn spellings_change_nothing() {
    let ways: [fn(&str) -> String; 5] = [
        |text| text.nfd().collect(),
        |text| text.replace(".vox", ".VOX").replace(".png", ".PNG"),
        |text| text.replace("\"café/", "\"café\\\\"),
        |text| {
            text.replace("{\n", "{ // a comment\n/* and\nanother */")
                .replace("\n}", ",\n}")
                .replace("\n]", ",\n]")
        },
        |text| {
            text.replace("\"Animation\"", "\"AnimationComponent\"")
                .replace('é', if text.contains('{') { "\\u00e9" } else { "é" })
        },
    ];
    let clean = baked(str::to_owned, String::into_bytes);
    for (index, spell) in ways.into_iter().enumerate() {
        assert!(baked(spell, String::into_bytes) == clean, "way {index}");
    }
}

#[test]
fn dot_files_and_backups_are_ignored() {
    let sandbox = game(".");
    let clean = sandbox.bake().content_hash();
    let litter = [
        ".git/a.json",
        "models/._robot.vox",
        ".#game.json",
        "#game.json#",
        "game.json~",
        "game.json.bak",
        "game.bak.json",
        ".game.json.swp",
        "sprites/spark.png~",
        "sprites/spark~.png",
        "~$game.json",
        "__MACOSX/models/robot.vox",
        "node_modules/a/b.json",
        "Thumbs.db",
        "notes.txt",
    ];
    litter.iter().for_each(|file| sandbox.write(file, "{ not what it seems"));
    assert_eq!(sandbox.bake().content_hash(), clean);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_loops_end() {
    use crate::art::cube;

    let sandbox = Sandbox::default();
    sandbox.write("assets-src/models/own.vox", cube(1, 1));
    sandbox.write("library/lent.vox", cube(2, 1));
    let links = [
        ("shared", "../library"),
        ("models/loop", ".."),
        ("up", ".."),
        ("self", "self"),
        ("gone", "nowhere"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, sandbox.path(&format!("assets-src/{link}"))).unwrap();
    }
    assert_eq!(names(&sandbox.bake(), Kind::Model), ["models/own", "shared/lent"]);
}

#[test]
fn the_tools_own_outputs_are_never_sources() {
    let sandbox = game(".");
    let clean = sandbox.bake().content_hash();
    for line in [
        "build --report report.html --cache cache -o out/copy.vxpack",
        "export baked/main.vxpack -o atlas.json",
        "export models/robot.vox -o icon.png --size 16",
        "export models/robot.vox -o robot.obj --mesh textured",
        "codegen --lang luau -o ids.luau",
        "schema -o schema.json",
    ] {
        sandbox.run(&format!("voxbake {line}")).ok();
    }
    for (index, line) in ["build", "inspect models/robot.vox", "inspect baked/main.vxpack"].iter().enumerate()
    {
        sandbox.write(&format!("{index}.json"), sandbox.run(&format!("voxbake {line} --json")).ok().stdout);
    }
    sandbox.write("sim.json", r#"{"level": "intro", "tick": 600, "stateHash": "9f2c"}"#);
    sandbox.write("levels.json", r#"{"levels": [{"name": "intro", "campaign": true}]}"#);
    assert_eq!(sandbox.bake().content_hash(), clean);
    sandbox.write("hud.json", r#"{"game": {"lifeIcon": "icon"}}"#);
    sandbox.run("voxbake check").fails(1, &["no sprite named `icon`", "voxbake wrote icon.png"]);
}
