//! Files whose names say more than their extensions, or hide what was meant.

use serde_json::json;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use crate::art::{RED, cube, swatch_png};
use crate::project::{PACK, Project, definition, frame_colors, names, project};

#[test]
fn art_and_sound_in_other_formats_is_counted_and_named_to_whoever_refers_to_it() {
    let sandbox =
        project(&[("sounds/boom.MP3", ""), ("boom.txt", ""), ("zap.wav.aac", ""), ("wip/a.psd", "")]);
    sandbox.manifest(r#"{"ignore": ["wip"]}"#);
    sandbox.write("a.vox", cube(1, 1));
    let ran = sandbox.run("voxbake build --json --deny-warnings");
    let reply = ran.fails(0, &["; 2 files skipped for their format (.aac, .mp3)"]).json();
    assert_eq!(reply["skipped"], json!(2));
    for (name, file) in
        [("boom", "sounds/boom.MP3"), ("sounds/boom.MP3", "sounds/boom.MP3"), ("zap", "zap.wav.aac")]
    {
        sandbox.write("game.json", json!({"game": {"chainSound": name}}).to_string());
        sandbox.run("voxbake build").fails(1, &["there is no sound named", &format!("{file} was skipped")]);
    }
}

#[test]
fn a_manifest_under_another_name_is_a_warning_but_a_backup_is_not() {
    for name in
        ["voxbake.json.txt", "voxbake.json.json", "VOXBAKE.JSON.TXT", "voxbake.jsonc", "voxbake.json5"]
    {
        let sandbox = project(&[(name, r#"{"rules": []}"#)]);
        sandbox.run("voxbake check").fails(0, &[&format!("{name}: warning: this manifest was skipped")]);
    }
    let sandbox = project(&[("voxbake.json.old", "{}"), ("voxbake.txt", ""), ("voxbake.schema.json", "{}")]);
    sandbox.write("a.vox", cube(1, 1));
    sandbox.bake();
}

/// Each file's colour is its place in `files`.
fn sequence(files: &[&str]) -> voxcade_pack::Pack {
    let sandbox = Sandbox::default();
    sandbox.manifest(r#"{"rules": [{"match": "*.png", "sequence": true}]}"#);
    for (shade, name) in (0..).zip(files) {
        sandbox.write(&format!("{name}.png"), swatch_png(1, 1, [shade, 0, 0, 255]));
    }
    sandbox.bake()
}

#[test]
fn frames_may_be_numbered_in_brackets() {
    for files in [
        ["walk (1)", "walk (2)", "walk (10)"],
        ["walk[0]", "walk[1]", "walk[2]"],
        ["walk", "walk (2)", "walk (3)"],
    ] {
        let pack = sequence(&files);
        assert_eq!(names(&pack, Kind::Sprite), ["walk"]);
        assert_eq!(frame_colors(&pack, "walk"), [0, 1, 2].map(|shade| [shade, 0, 0, 255]));
    }
}

#[test]
fn a_stray_copy_in_brackets_stays_a_sprite_of_its_own() {
    let pack = sequence(&["walk_1", "walk_2", "walk_1 (2)", "walk (1)", "walk (2)"]);
    assert_eq!(names(&pack, Kind::Sprite), ["walk", "walk (1)", "walk (2)", "walk_1 (2)"]);
    assert_eq!(frame_colors(&pack, "walk").len(), 2);
}

fn red_gif(side: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let frame = gif::Frame::from_indexed_pixels(side, side, vec![0; usize::from(side).pow(2)], None);
    gif::Encoder::new(&mut bytes, side, side, &[255, 0, 0, 0, 0, 0]).unwrap().write_frame(&frame).unwrap();
    bytes
}

#[test]
fn a_gif_gives_way_to_every_other_sprite() {
    let definitions =
        r#"{"levels": {"a": {}}, "game": {"panel": "ship", "lifeIcon": "walk", "bombIcon": "bomb"}}"#;
    let sandbox = project(&[("game.json", definitions)]);
    sandbox.manifest(r#"{"rules": [{"match": "walk*", "sequence": true}]}"#);
    for name in ["art/ship.png", "walk_1.png", "walk_2.png"] {
        sandbox.write(name, swatch_png(1, 1, RED));
    }
    for name in ["art/SHIP.gif", "ship.gif", "clips/ship.gif", "walk.gif", "walk_3.gif", "clips/bomb.gif"] {
        sandbox.write(name, red_gif(2));
    }
    let pack = sandbox.bake();
    assert_eq!(names(&pack, Kind::Sprite), ["art/ship", "clips/bomb", "walk", "walk_3"]);
    assert_eq!(frame_colors(&pack, "walk").len(), 2);
    let expected = json!({"panel": "art/ship", "lifeIcon": "walk", "bombIcon": "clips/bomb"});
    assert_eq!(definition(&pack, Kind::Game, "game"), expected);
}

#[test]
fn a_stray_gif_takes_no_short_name_no_id_and_no_room() {
    let sandbox = Sandbox::default();
    sandbox.write("sprites/my-icon.png", swatch_png(1, 1, RED));
    let alone = sandbox.bake().content_hash();
    sandbox.write("docs/my-icon.gif", red_gif(2));
    sandbox.write("sprites/my_icon.gif", red_gif(2));
    sandbox.write("recording.gif", red_gif(1500));
    sandbox.run("voxbake build --deny-warnings").fails(0, &["3 files skipped"]);
    assert_eq!(sandbox.pack(PACK).content_hash(), alone);

    sandbox.write("game.json", r#"{"game": {"panel": "recording"}}"#);
    assert_eq!(names(&sandbox.bake(), Kind::Sprite), ["recording", "sprites/my-icon"]);
}

#[test]
fn a_gif_that_a_rule_names_is_a_source_like_any_other() {
    let sandbox = Sandbox::default();
    sandbox.write("blast.gif", red_gif(1500));
    sandbox.manifest(r#"{"rules": [{"match": "*.gif", "keep": true}]}"#);
    assert_eq!(names(&sandbox.bake(), Kind::Sprite), ["blast"]);
    sandbox.manifest(r#"{"rules": [{"match": "blast.gif", "grid": {"cell": [16, 16]}}]}"#);
    sandbox.run("voxbake build").fails(1, &["blast.gif", "16×16"]);
}

#[test]
fn a_gif_that_cannot_be_baked_fails_only_a_build_that_refers_to_it() {
    let cases = [
        (b"GIF89a".to_vec(), "{}"),
        (red_gif(64), r#"{"rules": [{"match": "*", "budget": {"bytes": 9000}}]}"#),
        (red_gif(64), r#"{"packs": [{"budget": {"bytes": 9000}}]}"#),
        (red_gif(64), r#"{"packs": [{"atlas": {"pageSize": 32}}]}"#),
    ];
    for (gif, manifest) in cases {
        let sandbox = Sandbox::default();
        sandbox.manifest(manifest);
        sandbox.write("dot.png", swatch_png(1, 1, RED));
        sandbox.write("recording.gif", gif);
        sandbox.run("voxbake build --deny-warnings").fails(0, &["1 file skipped for its format (.gif)"]);
        assert_eq!(names(&sandbox.pack(PACK), Kind::Sprite), ["dot"]);
        sandbox.write("game.json", r#"{"game": {"panel": "recording"}}"#);
        sandbox.run("voxbake build").fails(1, &["1 error"]);
    }
}
