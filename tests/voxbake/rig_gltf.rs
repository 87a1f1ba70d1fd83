//! A rig's clips as glTF animations.

use glam::{Mat4, Vec3};
use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::{Blob, Kind, MeshMode, Model, PackWriter};
use voxcade_voxel::Channel::{Position, Rotation, Scale};
use voxcade_voxel::Ease::{In, InOut, Linear, Out, Step};
use voxcade_voxel::{Channel, Clip, FrameDurations, Node, RigClip, RigEvent, Scene, vox};

use crate::art::{model, placed, robot, scene};
use crate::glb_file::{Glb, bounds};
use crate::project::Project;
use crate::rigged::{Keys, clock, crane, key, moving};

fn exported(scene: &Scene, flags: &str) -> Glb {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox::write(scene));
    sandbox.run(&format!("voxbake export a.vox -o a.glb {flags}")).ok();
    Glb::new(&sandbox.read("a.glb"))
}

fn baked(scene: &Scene) -> Model {
    pipeline::pack_of_scene(scene, MeshMode::Greedy, false).unwrap().model("").unwrap()
}

/// Spread over a clip, and clear of its steps.
fn times(model: &Model, clip: &str) -> impl Iterator<Item = f32> {
    let seconds = model.clip_seconds(clip).unwrap();
    (0..37).map(move |index| seconds * (index as f32 + 0.31) / 37.0)
}

/// In voxels, the furthest that any named part's pivot, or a point one voxel from it, is from where the pack
/// has it. The clips are played one after another, without putting the nodes back.
fn largest_error(glb: &mut Glb, model: &Model) -> f32 {
    let scale = model.scale.unwrap_or(1.0);
    let zero = if model.anchored { Vec3::from(model.origin) } else { Vec3::ZERO };
    let mut largest = 0.0f32;
    for clip in model.clip_names() {
        for time in times(model, clip) {
            glb.play(clip, time);
            let parts = model.parts.iter().zip(model.transforms(&model.pose(clip, time)));
            for (part, transform) in parts.filter(|(part, _)| !part.name.is_empty()) {
                let node: Mat4 = glb.placement(&part.name);
                for offset in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z] {
                    let wanted = Vec3::from(transform.point((Vec3::from(part.pivot) + offset).into())) - zero;
                    largest = largest.max(wanted.distance(node.transform_point3(offset * scale) / scale));
                }
            }
        }
    }
    largest
}

fn keyed(channel: Channel, keys: Keys) -> Scene {
    let mut node = placed(Node::shape(0), "part", [0; 3]);
    key(&mut node, "move", channel, keys);
    let mut scene = scene(vec![model([1; 3], |_| 1)], vec![node]);
    scene.set_rig_clips(&[RigClip::new("move", 1.0, false)]);
    scene
}

#[test]
fn a_curve_is_exact_where_gltf_can_hold_it_and_else_within_its_tolerance() {
    const EXACT: f32 = 2e-5;
    let arc = 0.05f32.to_radians();
    let [zero, one, far] = [[0.0; 3], [1.0; 3], [3.0, 0.5, 2.0]];
    let cases: [(Channel, Keys, &str, f32); 11] = [
        (Position, &[(0.2, zero, Linear), (0.7, far, Linear)], "LINEAR", EXACT),
        (Position, &[(0.0, zero, Step), (0.5, far, Step)], "STEP", EXACT),
        (
            Position,
            &[(0.1, zero, In), (0.3, far, Linear), (0.6, one, InOut), (1.7, far, Out)],
            "CUBICSPLINE",
            EXACT,
        ),
        (
            Scale,
            &[(0.0, one, Out), (0.4, far, Step), (0.6, far, InOut), (0.9, one, In)],
            "CUBICSPLINE",
            EXACT,
        ),
        (Position, &[(0.0, zero, InOut), (0.4, far, Step), (0.6, one, In), (1.0, far, In)], "LINEAR", 0.01),
        (Rotation, &[(0.0, zero, Step), (0.5, [200.0, 30.0, 0.0], Step)], "STEP", EXACT),
        (Rotation, &[(0.0, zero, Linear), (1.0, [0.0, 180.0, 0.0], Linear)], "LINEAR", EXACT),
        (Rotation, &[(0.0, [20.0, 0.0, 50.0], Linear), (1.0, [20.0, -720.0, 50.0], Linear)], "LINEAR", EXACT),
        (Rotation, &[(0.0, zero, InOut), (1.0, [400.0, 0.0, 0.0], Linear)], "LINEAR", arc),
        (Rotation, &[(0.0, zero, Linear), (1.0, [300.0, -200.0, 500.0], Linear)], "LINEAR", arc),
        (
            Rotation,
            &[(0.0, zero, In), (0.5, [90.0, 45.0, 10.0], Step), (0.7, zero, Out), (1.0, far, In)],
            "LINEAR",
            arc,
        ),
    ];
    for (number, (channel, keys, interpolation, tolerance)) in cases.into_iter().enumerate() {
        let scene = keyed(channel, keys);
        let mut glb = exported(&scene, "");
        assert_eq!(glb.json["animations"][0]["samplers"][0]["interpolation"], interpolation, "{number}");
        let error = largest_error(&mut glb, &baked(&scene));
        assert!(error <= tolerance, "{number}: {error}");
    }
}

#[test]
fn a_hard_rig_plays_as_in_its_pack_however_it_is_fitted() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox::write(&crane()));
    sandbox.run("voxbake build -o plain.vxpack").ok();
    sandbox.manifest(
        r#"{"rules": [{"match": "a", "front": "-x", "origin": "bottom", "scale": 0.1, "lods": 1, "compress": true,
                       "paletteTexture": true, "collider": "hull"}]}"#,
    );
    sandbox.run("voxbake build -o fitted.vxpack --emit out").ok();
    let fitting = "--front -x --origin bottom --scale 0.1";
    sandbox.run("voxbake export a.vox -o plain.glb").ok();
    sandbox.run(&format!("voxbake export a.vox -o flags.glb {fitting} --lod 2")).ok();
    let cases = [
        ("plain.glb", "plain"),
        ("flags.glb", "fitted"),
        ("out/a.glb", "fitted"),
        ("out/a.lod1.glb", "fitted"),
    ];
    for (file, pack) in cases {
        let model = sandbox.pack(&format!("{pack}.vxpack")).model("a").unwrap();
        let error = largest_error(&mut Glb::new(&sandbox.read(file)), &model);
        assert!(error < 0.015, "{file}: {error}");
    }
    // A baked model is turned by its root, so its parts have other axes, and only what shows can be compared.
    sandbox.run(&format!("voxbake export plain.vxpack -o turned.glb {fitting}")).ok();
    let mut files = ["turned.glb", "out/a.glb"].map(|file| Glb::new(&sandbox.read(file)));
    for (clip, time) in [("work", 0.1), ("work", 0.63), ("work", 1.9), ("spin", 0.4), ("blink", 0.5)] {
        let [turned, emitted] = files.each_mut().map(|glb| {
            glb.play(clip, time);
            bounds(&glb.triangles()).map(Vec3::from)
        });
        assert!((0..2).all(|end| turned[end].abs_diff_eq(emitted[end], 2e-3)), "{clip} {time}");
    }
}

#[test]
fn frames_play_along_for_their_durations() {
    let glb = exported(&crane(), "");
    let [times, scales] = glb.track("work", "claw 0", "scale");
    let milliseconds: Vec<_> = times.iter().map(|time| (time * 1000.0).round() as u32).collect();
    assert_eq!(milliseconds, [0, 200, 750, 950, 1500, 1700, 2000]);
    assert_eq!(scales, [1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0].map(|scale| [scale; 3]).concat());
    assert_eq!(glb.track("spin", "claw 0", "scale"), [vec![0.0, 1.0], vec![1.0; 6]]);

    let mut robot = vox::read(&robot()).unwrap().scene;
    robot.set_durations(&FrameDurations([(1, 0.5)].into()));
    assert_eq!(exported(&robot, "").track("lift", "lamp", "translation")[0], [0.0, 0.5, 0.625]);
}

#[test]
fn clips_have_their_names_looping_and_events() {
    let summary = |glb: Glb| -> Value {
        let animations = glb.json["animations"].as_array().unwrap().iter();
        animations.map(|animation| json!([animation["name"], animation["extras"]])).collect()
    };
    let turn = json!(["turn", {"loop": true, "events": [{"name": "tick", "time": 0.5}]}]);
    assert_eq!(summary(exported(&clock(), "")), json!([turn, ["lift", {"loop": false}]]));
    assert_eq!(summary(exported(&clock(), "--clip turn")), json!([turn]));

    let mut still = moving(model([1; 3], |_| 1), &[]);
    let mut wait = RigClip::new("wait", 3.0, false);
    wait.events = vec![RigEvent::new(1.0, "go"), RigEvent::new(4.0, "never")];
    still.set_rig_clips(&[wait]);
    let wait = json!(["wait", {"loop": false, "events": [{"name": "go", "time": 1.0}]}]);
    assert_eq!(summary(exported(&still, "")), json!([wait]));
}

#[test]
fn clips_that_would_take_endless_keys_are_refused() {
    let whirl: Vec<_> =
        (0..200).map(|index| (index as f32 / 200.0, [1e6 * (index % 2) as f32; 3], InOut)).collect();
    let mut flicker = vox::read(&robot()).unwrap().scene;
    flicker.set_clips(&[Clip::new("wave", 0, 1, 1000.0, true)]);
    flicker.set_rig_clips(&[RigClip::new("wave", 86_400.0, true)]);
    let sandbox = Sandbox::default();
    for scene in [keyed(Rotation, &whirl), flicker] {
        sandbox.write("a.vox", vox::write(&scene));
        sandbox.run("voxbake export a.vox -o a.glb").fails(1, &["more than the limit of 16777216 keys"]);
    }
}

#[test]
fn a_pack_whose_frames_are_out_of_order_is_exported_all_the_same() {
    let pack = pipeline::pack_of_scene(&crane(), MeshMode::Greedy, false).unwrap();
    let mut model = pack.model("").unwrap();
    let claw = model.parts.iter_mut().find(|part| part.name == "claw").unwrap();
    claw.keys = claw.keys.iter().cycle().take(6).cloned().collect();
    for (key, frame) in claw.keys.iter_mut().zip([0, 0, 0, 2, 0, 2]) {
        key.frame = frame;
    }
    let mut writer = PackWriter::default();
    writer.add(Kind::Model, "a", model.encode());
    for entry in pack.entries().unwrap().into_iter().filter(|entry| entry.kind != Kind::Model) {
        writer.add(entry.kind, &entry.name, Blob::new(pack.bytes(entry.kind, &entry.name).unwrap().into()));
    }
    let sandbox = Sandbox::default();
    sandbox.write("a.vxpack", writer.finish().unwrap());
    sandbox.run("voxbake export a.vxpack -o a.glb").ok();
    assert!(Glb::new(&sandbox.read("a.glb")).track("blink", "claw 0", "scale")[0].is_sorted_by(|a, b| a < b));
}
