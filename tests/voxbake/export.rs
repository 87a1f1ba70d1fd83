//! Exports to OBJ, `.vox` and PNG, of one file, a folder or a pack.

use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::{Kind, MeshMode};
use voxcade_voxel::{Node, vox};

use crate::art::{BLUE, CLEAR, RED, cube, model, placed, png, robot, scene, swatch_png};
use crate::obj_file::Obj;
use crate::project::{PACK, Project, definition, game, project};

#[test]
fn obj_holds_the_first_frame_y_up_with_every_part_in_place() {
    let sandbox = game("src");
    sandbox.run("voxbake build src -o game.vxpack").ok();
    for input in ["src/models/robot.vox", "game.vxpack --asset robot"] {
        for mode in MeshMode::ALL.iter().map(|mode| mode.name()) {
            sandbox.run(&format!("voxbake export {input} -o out/{mode}.obj --mesh {mode}")).ok();
            let obj = Obj::read(&sandbox.path(&format!("out/{mode}.obj")));
            assert_eq!(
                (obj.area(), obj.volume(), obj.bounds()),
                (66, 21, [[-2, -1, -4], [5, 4, 1]]),
                "{mode}"
            );
        }
        let obj = Obj::read(&sandbox.path("out/greedy.obj"));
        assert_eq!(obj.objects, ["body", "arm", "lamp", "visor"]);
        let areas = [([255, 0, 0], 40), ([0, 255, 0], 14), ([0, 0, 255], 6), ([255, 255, 0], 6)];
        assert_eq!(obj.area_by_color(), areas.into());
        assert!(obj.materials.contains("d 0.4000") && obj.materials.contains("Ke 1.0000 1.0000 0.0000"));
    }
}

#[test]
fn obj_leaves_out_what_parts_hide_of_each_other() {
    let sandbox = Sandbox::default();
    let nodes = vec![Node::shape(0), placed(Node::shape(1), "later", [1, 0, 0])];
    sandbox.write("a.vox", vox::write(&scene(vec![model([2; 3], |_| 1), model([2; 3], |_| 2)], nodes)));
    sandbox.run("voxbake export a.vox -o a.obj").ok();
    let obj = Obj::read(&sandbox.path("a.obj"));
    assert_eq!((obj.volume(), obj.area_by_color()), (12, [([255, 0, 0], 12), ([0, 255, 0], 20)].into()));
}

#[test]
fn occlusion_is_baked_in_only_when_asked_for() {
    let sandbox = Sandbox::default();
    let step = model([2, 1, 2], |cell| u8::from(cell != [1, 0, 1]));
    sandbox.write("step.vox", crate::art::vox_of(step));
    sandbox.bake();
    let reds = |flag: &str| {
        sandbox.run(&format!("voxbake export baked/main.vxpack -o step.obj {flag}")).ok();
        let text = sandbox.text("step.obj");
        let vertices = text.lines().filter(|line| line.starts_with("v "));
        vertices.filter_map(|line| line.split(' ').nth(4)?.parse().ok()).collect::<Vec<f32>>()
    };
    assert_eq!(reds(""), [0.0; 0]);
    let shaded = reds("--occlusion");
    assert!(shaded.contains(&1.0) && shaded.iter().any(|&red| red < 0.9), "{shaded:?}");
}

#[test]
fn a_vox_file_from_a_pack_bakes_to_the_same_model() {
    let sandbox = Sandbox::default();
    let mut pinned = scene(vec![model([2; 3], |_| 1)], vec![placed(Node::shape(0), "box", [5, 0, 0])]);
    pinned.root.set_pivot(Some([0.0; 3]));
    sandbox.write("src/pinned.vox", vox::write(&pinned));
    sandbox.write("src/robot.vox", robot());
    sandbox.run("voxbake build src -o first.vxpack").ok();
    sandbox.run("voxbake export first.vxpack -o again --format vox").ok();
    sandbox.run("voxbake build again -o second.vxpack").ok();
    for name in ["pinned", "robot"] {
        assert_eq!(
            sandbox.pack("second.vxpack").model(name).unwrap(),
            sandbox.pack("first.vxpack").model(name).unwrap()
        );
    }
}

#[test]
fn pictures_show_the_model_from_where_they_are_asked_to() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", crate::art::vox_of(model([4, 2, 2], |[x, ..]| if x < 2 { 1 } else { 2 })));
    // From behind the model, as the painter shows it, +X is to the right.
    sandbox.run("voxbake export a.vox -o a.png --size 40 --yaw 180 --pitch 0").ok();
    let picture = sandbox.picture("a.png");
    let channels = |x, y| picture[(x, y)].0.map(|channel| channel > 0);
    assert_eq!(picture.dimensions(), (40, 40));
    assert_eq!(
        [channels(10, 20), channels(30, 20)],
        [[true, false, false, true], [false, true, false, true]]
    );
    assert_eq!(picture[(20, 5)].0, CLEAR);
}

#[test]
fn a_sprite_is_exported_at_its_untrimmed_size() {
    let sandbox = Sandbox::default();
    let ink = |x, y| match (x, y) {
        (1, 2) => RED,
        (6, 0) => BLUE,
        _ => CLEAR,
    };
    let sheet = image::RgbaImage::from_fn(8, 4, |x, y| ink(x, y).into());
    sandbox.write("sprites/dots.png", png(&sheet));
    sandbox.manifest(r#"{"rules": [{"match": "dots", "grid": {"cell": [4, 4]}}]}"#);
    sandbox.bake();
    sandbox.run("voxbake export baked/main.vxpack --asset dots -o out.png").ok();
    assert_eq!(sandbox.picture("out.png"), sheet);
}

#[test]
fn a_folder_is_exported_whole_and_a_bad_file_stops_no_other() {
    let sandbox = Sandbox::default();
    sandbox.write("art/a.vox", cube(1, 1));
    sandbox.write("art/deep/b 2.VOX", cube(2, 1));
    sandbox.write("art/bad.vox", "nothing of the kind");
    for jobs in [1, 4] {
        let line = format!("voxbake export art -o out{jobs} --format obj -j {jobs}");
        sandbox.run(&line).fails(1, &["bad.vox: error: not a MagicaVoxel file", "Exported 4 files"]);
    }
    assert_eq!(
        ["out4/a.obj", "out4/deep/b 2.obj"].map(|file| Obj::read(&sandbox.path(file)).volume()),
        [1, 8]
    );
    assert_eq!(sandbox.read("out1/deep/b 2.obj"), sandbox.read("out4/deep/b 2.obj"));
}

#[test]
fn wrong_exports_say_what_to_do() {
    let sandbox = game("src");
    sandbox.run("voxbake build src -o game.vxpack").ok();
    sandbox.run("voxbake export game.vxpack -o a.glb").fails(1, &["2 models to choose from", "--asset"]);
    sandbox.run("voxbake export game.vxpack --asset robto -o a.glb").fails(1, &["did you mean `robot`?"]);
    sandbox.run("voxbake export game.vxpack -o a.fbx").fails(2, &["cannot export to `.fbx`"]);
    sandbox.run("voxbake export src -o a.glb").fails(2, &["a folder is exported to a folder"]);
    sandbox.run("voxbake export src/models/crate.vox -o src/models/crate.vox").fails(1, &["not overwritten"]);
    sandbox
        .run("voxbake export src/models/crate.vox --asset lid -o a.glb")
        .fails(0, &["`--asset` was ignored"]);
}

#[test]
fn a_folder_is_exported_as_its_manifest_says() {
    let sandbox = Sandbox::default();
    let checker = crate::art::vox_of(model([4, 4, 1], |[x, y, _]| 1 + (x + y) % 2));
    for file in ["art/ship.vox", "art/plain.vox", "art/sketches/a.vox", "art/old.vox"] {
        sandbox.write(file, &checker);
    }
    let manifest = r#"{"ignore": ["sketches"], "packs": [{"exclude": ["old"]}], "rules": [{"match": "ship", "mesh": "textured"}]}"#;
    sandbox.write("art/voxbake.json", manifest);
    sandbox.run("voxbake export art -o out").ok();
    assert_eq!(sandbox.files("out"), ["out/plain.glb", "out/ship.glb"].map(|file| sandbox.path(file)));
    sandbox.run("voxbake export art/ship.vox -o textured.glb --mesh textured").ok();
    assert!(sandbox.read("out/ship.glb") == sandbox.read("textured.glb"));
    sandbox.run("voxbake export art -o out --mesh greedy").ok();
    assert!(sandbox.read("out/ship.glb") == sandbox.read("out/plain.glb"));
    sandbox.write("art/voxbake.json", r#"{"ignor": []}"#);
    sandbox.run("voxbake export art -o none").fails(1, &["voxbake.json:1:2: error"]);
    assert!(!sandbox.path("none").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn two_models_for_one_file_are_an_error() {
    let sandbox = Sandbox::default();
    sandbox.write("art/ship.vox", cube(1, 1));
    sandbox.write("art/ship.VOX", cube(2, 1));
    sandbox
        .run("voxbake export art -o out")
        .fails(1, &["art/ship.VOX and art/ship.vox would both", "Exported 1 file"]);
}

#[test]
fn no_file_of_an_export_is_replaced_unless_all_can_be_written() {
    let sandbox = game("src");
    sandbox.write("out/models/crate.obj", "old");
    std::fs::create_dir(sandbox.path("out/models/robot.mtl")).unwrap();
    let ran = sandbox.run("voxbake export src -o out --format obj --json").fails(1, &["robot.mtl: error"]);
    assert_eq!(ran.json()["files"], json!([]));
    assert_eq!(sandbox.files("out").len(), 1);
    assert_eq!(sandbox.text("out/models/crate.obj"), "old");
}

#[test]
fn any_asset_of_a_pack_can_be_exported_alone() {
    let sandbox = game("src");
    sandbox.write("src/other.png", swatch_png(9, 9, RED));
    sandbox.run("voxbake build src -o game.vxpack").ok();
    let export = |arguments: &str| sandbox.run(&format!("voxbake export game.vxpack --asset {arguments}"));
    let read_json = |file: &str| serde_json::from_str::<Value>(&sandbox.text(file)).unwrap();

    export("sprites/spark -o spark.json").ok();
    assert_eq!(
        Vec::from_iter(read_json("spark.json")["frames"].as_object().unwrap().keys()),
        ["sprites/spark"]
    );
    assert_eq!(sandbox.picture("spark.png").dimensions(), (5, 4));
    export("intro -o intro.json").ok();
    assert_eq!(read_json("intro.json"), definition(&sandbox.pack("game.vxpack"), Kind::Level, "intro"));
    export("spark -o a.json")
        .fails(0, &["the prefab `spark` was exported, and not the sprite `sprites/spark`"]);
    assert!(!export("prefabs/spark -o b.json").ok().stderr.contains("warning"));
    assert_eq!(read_json("a.json"), read_json("b.json"));
    export("spin -o spin.luau").ok();
    assert_eq!(sandbox.read("spin.luau"), sandbox.read("src/scripts/spin.luau"));
    export("spin -o folder").ok();
    assert_eq!(sandbox.read("folder/scripts/spin.luau"), sandbox.read("spin.luau"));

    export("intor -o no.json").fails(1, &["named `intor`", "did you mean `intro`?"]);
    export("pew -o no.json").fails(1, &["export that to a .wav"]);
    assert!(!sandbox.path("no.json").exists() && !sandbox.path("no.png").exists());
}

#[test]
fn definitions_that_share_a_name_each_get_a_file() {
    let definitions = r#"{
  "prefabs": {"cave": {"components": [{"type": "Health", "maxHealth": 4}]}},
  "levels": {"cave": {"events": [{"prefab": "cave"}]}, "intro": {}}
}"#;
    let sandbox = project(&[("game.json", definitions)]);
    let pack = sandbox.bake();
    sandbox.run(&format!("voxbake export {PACK} -o .all --format json")).ok();
    let read_json = |file: &str| serde_json::from_str::<Value>(&sandbox.text(file)).unwrap();
    assert_eq!(sandbox.files(".all").len(), 3);
    assert_eq!(read_json(".all/cave.json"), definition(&pack, Kind::Prefab, "cave"));
    assert_eq!(read_json(".all/levels/cave.json"), definition(&pack, Kind::Level, "cave"));
    assert_eq!(read_json(".all/intro.json"), definition(&pack, Kind::Level, "intro"));

    sandbox.run(&format!("voxbake export {PACK} -o .one --asset levels/cave")).ok();
    assert_eq!(sandbox.read(".one/cave.json"), sandbox.read(".all/levels/cave.json"));
}

#[test]
fn a_sound_is_exported_with_its_samples_even_if_it_is_stored_as_notes() {
    let sandbox = game("src");
    sandbox.run("voxbake build src -o samples.vxpack").ok();
    sandbox.write("src/voxbake.json", r#"{"rules": [{"match": "game", "notes": true}]}"#);
    sandbox.run("voxbake build src -o notes.vxpack").ok();
    for pack in ["samples", "notes"] {
        sandbox.run(&format!("voxbake export {pack}.vxpack --asset pew -o again/{pack}.wav")).ok();
    }
    sandbox.run("voxbake build again -o again.vxpack").ok();
    let [first, again] = ["samples.vxpack", "again.vxpack"].map(|file| sandbox.pack(file));
    let samples = first.sound("pew").unwrap().samples;
    assert!(samples.iter().any(|&sample| sample != 0));
    assert_eq!(["samples", "notes"].map(|name| again.sound(name).unwrap().samples), [samples; 2]);
}

#[test]
fn a_frame_has_to_exist() {
    let sandbox = game("src");
    sandbox.write("src/voxbake.json", r#"{"rules": [{"match": "spark", "grid": {"cell": [1, 2]}}]}"#);
    sandbox.run("voxbake build src -o game.vxpack").ok();
    for input in ["src/models/robot.vox", "game.vxpack --asset robot", "game.vxpack --asset spark"] {
        let export =
            |frame| sandbox.run(&format!("voxbake export {input} -o a.png --size 8 --frame {frame}"));
        export(3).fails(1, &["there is no frame 3", "has 3 frames"]);
        export(1).ok();
    }
    assert_eq!(sandbox.picture("a.png"), image::RgbaImage::from_pixel(1, 2, RED.into()));
    sandbox.run("voxbake export src/models/robot.vox -o a.obj --frame 99").fails(1, &["no frame 99"]);
    sandbox
        .run("voxbake export src/models/robot.vox -o a.obj --frame 1")
        .fails(0, &["`--frame` was ignored"]);
}
