//! A rig on its way through a bake, and out of a pack again.

use glam::Vec3;
use serde_json::{Value, json};
use voxcade_harness::{Sandbox, repository};
use voxcade_pack::{MeshMode, Pack, Rotation};
use voxcade_voxel::Ease::Linear;
use voxcade_voxel::{Channel, Grid, Node, RigClip, Scene, vox};

use crate::art::{model, placed, scene};
use crate::project::{PACK, Project};
use crate::rigged::{crane, key};

const MOMENTS: [(&str, f32); 6] =
    [("work", 0.1), ("work", 0.63), ("work", 3.9), ("spin", 0.4), ("held", 1.0), ("blink", 0.4)];

fn holding(scene: &Scene) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox::write(scene));
    sandbox
}

/// The middle of each voxel that shows, and each attachment point.
fn points(pack: &Pack, (clip, time): (&str, f32)) -> Vec<Vec3> {
    let model = pack.model("a").unwrap();
    let pose = model.pose(clip, time);
    let mut points = Vec::new();
    for (_, name, transform) in model.posed_shapes(&pose) {
        let shape = pack.shape(name).unwrap();
        let grid = Grid::from_runs(shape.size, shape.runs);
        points.extend(grid.voxels().map(|voxel| transform.point(voxel.position.map(|c| f32::from(c) + 0.5))));
    }
    let attachments = model.parts.iter().zip(model.transforms(&pose)).filter(|(part, _)| part.attachment);
    points.extend(attachments.map(|(part, transform)| transform.point(part.pivot)));
    points.into_iter().map(Vec3::from).collect()
}

#[track_caller]
fn assert_moves_as(found: &Pack, plain: &Pack, turn: Rotation) {
    for moment in MOMENTS {
        let found = points(found, moment);
        let wanted = points(plain, moment);
        assert_eq!(found.len(), wanted.len());
        for point in wanted.into_iter().map(|point| Vec3::from(turn.apply(point.into()))) {
            assert!(found.iter().any(|other| other.distance(point) < 1e-3), "{moment:?}: {point}");
        }
    }
}

#[test]
fn a_pack_poses_a_model_as_its_scene_does() {
    let scene = crane();
    let pack = holding(&scene).bake();
    let found = points(&pack, ("work", 0.63));
    let deformations = scene.deformations(2, |node| node.track("work").sample(0.63));
    for instance in scene.instances(2) {
        let index = scene.root.descendants().position(|node| std::ptr::eq(node, instance.node)).unwrap();
        for voxel in &instance.model.voxels {
            let resting = instance.placement.cell(voxel.cell()).map(|c| c as f32 + 0.5);
            let point = Vec3::from(Rotation::Z_UP_TO_Y_UP.apply(deformations[index].point(resting)));
            assert!(found.iter().any(|other| other.distance(point) < 1e-3), "{point}");
        }
    }
}

#[test]
fn a_front_turns_the_motion_with_the_model_and_an_origin_leaves_it_alone() {
    let mut oversized = crane();
    oversized.models[0].size[2] = 300;
    for scene in [crane(), oversized] {
        let sandbox = holding(&scene);
        let plain = sandbox.bake();
        let mut turn = Rotation::IDENTITY;
        for (front, origin) in [("+y", "center"), ("+x", "bottom"), ("-y", "pivot"), ("-x", "bottom")] {
            let rule = format!(r#""front": "{front}", "origin": "{origin}""#);
            sandbox.manifest(&format!(r#"{{"rules": [{{"match": "a", {rule}}}]}}"#));
            assert_moves_as(&sandbox.bake(), &plain, turn);
            turn = turn * Rotation::quarter_turn(1);
        }
    }
}

#[test]
fn a_vox_file_keeps_the_rig_and_the_origin_from_a_pack_or_from_a_file() {
    let mut without_pivot = crane();
    without_pivot.root.set_pivot(None);
    for scene in [crane(), without_pivot] {
        let sandbox = holding(&scene);
        let plain = sandbox.bake();
        for (flags, turn) in
            [("", Rotation::IDENTITY), ("--front +x --origin bottom", Rotation::quarter_turn(1))]
        {
            for input in ["a.vox", PACK] {
                let other = Sandbox::default();
                sandbox.run(&format!("voxbake export {input} -o .out/a.vox {flags}")).ok();
                other.write("a.vox", sandbox.read(".out/a.vox"));
                let again = other.bake();
                assert_moves_as(&again, &plain, turn);
                let [model, first] = [&again, &plain].map(|pack| pack.model("a").unwrap());
                assert_eq!((&model.rig_clips, &model.durations), (&first.rig_clips, &first.durations));
                let height = if flags.is_empty() { first.origin[1] } else { first.bounds[0][1] as f32 };
                assert_eq!(model.origin[1], height, "{input} {flags}");
            }
        }
    }
}

#[test]
fn a_piece_of_a_seamless_group_keeps_its_faces_if_it_has_keys() {
    let triangles = |is_keyed: bool| {
        let mut lid = placed(Node::shape(1), "lid", [0, 0, 2]);
        if is_keyed {
            key(&mut lid, "open", Channel::Position, &[(0.0, [0.0, 0.0, 5.0], Linear)]);
        }
        let mut scene = scene(vec![model([2; 3], |_| 1), model([2; 3], |_| 2)], vec![Node::shape(0), lid]);
        scene.root.mark_seamless();
        scene.set_rig_clips(&[RigClip::new("open", 1.0, false)]);
        let pack = pipeline::pack_of_scene(&scene, MeshMode::Greedy, false).unwrap();
        pack.model("")
            .unwrap()
            .shapes()
            .map(|name| pack.shape(name).unwrap().mesh.triangle_count())
            .sum::<usize>()
    };
    assert_eq!([triangles(false), triangles(true)], [20, 24]);
}

#[test]
fn commands_tell_of_a_rig() {
    let sandbox = holding(&crane());
    let text = sandbox.run("voxbake inspect a.vox").ok().stdout;
    assert!(
        text.contains("rig      work (2 s, loop, 2 events), spin (1 s, once), held (0 s, once)"),
        "{text}"
    );
    let described = sandbox.run("voxbake inspect a.vox --json").ok().json();
    assert_eq!(described["rigClips"][0]["events"][1], json!({"name": "drop", "time": 1.5}));
    assert_eq!(described["durations"]["1"].as_f64().unwrap() as f32, 0.35);
    sandbox.bake();
    assert!(sandbox.run(&format!("voxbake inspect {PACK}")).ok().stdout.contains("3 rig clips"));
    let ids = sandbox.run("voxbake codegen --lang ts").ok().stdout;
    assert!(["Spin: \"spin\"", "EventId", "Grab: \"grab\""].iter().all(|id| ids.contains(id)), "{ids}");
    for input in ["a.vox", PACK] {
        for format in ["gox", "qb", "obj"] {
            let said = sandbox.run(&format!("voxbake export {input} -o .out/a.{format}")).ok().stderr;
            assert!(
                said.contains("this format loses") && said.contains("the rig"),
                "{input} {format}: {said}"
            );
        }
    }
}

#[test]
fn the_first_rigged_files_keep_their_poses() {
    let fixture = |name: &str| std::fs::read(repository(&format!("tests/fixtures/rig/{name}"))).unwrap();
    let sandbox = Sandbox::default();
    sandbox.write("crane.vox", fixture("crane.vox"));
    sandbox.write("first.vxpack", fixture("crane.vxpack"));
    let moments: Vec<Value> = serde_json::from_slice(&fixture("poses.json")).unwrap();
    assert_eq!(moments.len(), 37);
    for pack in [sandbox.pack("first.vxpack"), sandbox.bake()] {
        let model = pack.model("crane").unwrap();
        let events = &model.rig_clip("work").unwrap().events;
        assert_eq!(json!(events), json!([{"time": 0.5, "name": "grab"}, {"time": 1.5, "name": "drop"}]));
        for moment in &moments {
            let pose = model.pose(moment["clip"].as_str().unwrap(), moment["time"].as_f64().unwrap() as f32);
            assert_eq!(moment["frame"], pose.frame);
            for (part, mut found) in model.parts.iter().zip(model.transforms(&pose)) {
                found.columns[3] = found.point(part.pivot);
                let wanted: [[f32; 3]; 4] =
                    serde_json::from_value(moment["parts"][&part.name].clone()).unwrap();
                let is_near = |column: usize| {
                    Vec3::from(found.columns[column]).abs_diff_eq(wanted[column].into(), 1e-4)
                };
                assert!((0..4).all(is_near), "{} at {} of {}", part.name, moment["time"], moment["clip"]);
            }
        }
    }
}
