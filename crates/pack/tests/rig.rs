//! Sampling a model's rig.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use voxcade_pack::{Affine, Blob, Error, Kind, Model, ModelPose, Pack, PackWriter, PartPose};

const STRAIGHT: [[i32; 3]; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
/// Takes X to Y.
const UPRIGHT: [[i32; 3]; 3] = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
const ARM: usize = 1;
const TIP: usize = 2;

/// An arm whose pivot is at (10, 1, 0), and which points up to a tip at (10, 4, 0). `swing` turns it a quarter
/// about Z in two seconds, and loops its two frames, of which the second lasts 0.5 seconds.
fn arm() -> Value {
    let arm_key = |frame: u32, shape: &str| json!({"frame": frame, "rotation": UPRIGHT, "translation": [10, 0, 0], "shape": shape, "offset": [1, 0, 0]});
    let swing = json!({"rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [0, 0, 90]}]});
    let reach = json!({
        "position": [{"time": 0, "value": [0, 0, 0], "ease": "easeIn"}, {"time": 1, "value": [8, 0, 0]}],
        "scale": [{"time": 0, "value": [1, 2, 1]}],
    });
    json!({
        "frames": 2,
        "parts": [
            {"keys": [{"rotation": STRAIGHT}]},
            {"parent": 0, "pivot": [1, 0, 0], "keys": [arm_key(0, "open"), arm_key(1, "shut")],
             "tracks": {"swing": swing, "reach": reach}},
            {"parent": 1, "attachment": true, "keys": [{"rotation": STRAIGHT, "translation": [4, 0, 0]}]},
        ],
        "clips": [
            {"name": "swing", "first": 0, "last": 1, "fps": 4, "looping": true},
            {"name": "shut", "first": 1, "last": 1, "fps": 4},
        ],
        "rigClips": [{"name": "reach", "seconds": 1}, {"name": "swing", "seconds": 2, "looping": true}],
        "durations": {"1": 0.5},
    })
}

fn opened(model: &Value) -> Result<Model, Error> {
    let mut writer = PackWriter::default();
    writer.add(Kind::Model, "a", Blob::new(model.to_string().into()));
    Pack::from_vec(writer.finish()?)?.model("a")
}

#[track_caller]
fn assert_near(found: [f32; 3], wanted: [f32; 3]) {
    assert!((0..3).all(|axis| (found[axis] - wanted[axis]).abs() < 1e-4), "{found:?} is not {wanted:?}");
}

fn tip(model: &Model, pose: &ModelPose) -> [f32; 3] {
    model.transforms(pose)[TIP].point([0.0; 3])
}

#[test]
fn keys_act_along_the_models_axes_and_carry_what_is_beneath() {
    let model = opened(&arm()).unwrap();
    assert_near(tip(&model, &model.pose("swing", 0.0)), [10.0, 4.0, 0.0]);
    assert_near(tip(&model, &model.pose("swing", 2.0 / 3.0)), [8.5, 1.0 + 1.5 * 3f32.sqrt(), 0.0]);
    assert_near(tip(&model, &model.pose("reach", 0.5)), [12.0, 7.0, 0.0]);
    assert_near(model.transforms(&model.pose("swing", 1.3))[ARM].point([1.0, 0.0, 0.0]), [10.0, 1.0, 0.0]);
}

#[test]
fn a_clip_loops_or_holds_and_any_other_name_is_the_rest_pose() {
    let model = opened(&arm()).unwrap();
    assert_eq!(model.pose("swing", 4.5), model.pose("swing", 0.5));
    assert_near(tip(&model, &model.pose_at(0, "swing", 2.0)), [7.0, 1.0, 0.0]);
    assert_near(tip(&model, &model.pose("reach", 9.0)), [18.0, 7.0, 0.0]);
    for name in ["shut", "dance"] {
        let pose = model.pose(name, 0.15);
        assert_eq!(pose, ModelPose::at_frame(1));
        assert_eq!(
            model.transforms(&pose),
            Vec::from_iter(model.placements(1).into_iter().map(Affine::from))
        );
    }
    assert_eq!(model.clip_names(), ["swing", "shut", "reach"]);
    assert_eq!(["swing", "shut", "dance"].map(|name| model.clip_seconds(name)), [Some(2.0), Some(0.5), None]);
}

#[test]
fn frames_play_along_and_start_again_with_the_rig() {
    let model = opened(&arm()).unwrap();
    let shown =
        |time| model.posed_shapes(&model.pose("swing", time)).map(|(_, name, _)| name).collect::<String>();
    assert_eq!([0.2, 0.3, 0.7, 0.8, 1.9, 2.2].map(shown), ["open", "shut", "shut", "open", "shut", "open"]);
    assert_eq!(model.pose("reach", 0.7).frame, 0);
    let (part, _, transform) = model.posed_shapes(&model.pose_at(1, "swing", 2.0)).next().unwrap();
    assert_eq!(part, ARM);
    assert_near(transform.point([2.0, 0.0, 5.0]), [8.0, 1.0, 5.0]);
}

#[test]
fn a_cross_fade_goes_from_one_pose_to_the_other() {
    let model = opened(&arm()).unwrap();
    let swung = model.pose_at(0, "swing", 2.0);
    let halfway = swung.blend(&ModelPose::at_frame(1), 0.5);
    assert_eq!(halfway.frame, 1);
    assert_near(tip(&model, &halfway), tip(&model, &model.pose("swing", 1.0)));
    assert_eq!(swung.blend(&ModelPose::default(), 1.0).part(ARM), PartPose::REST);
}

#[test]
fn a_rig_is_written_as_it_was_read_and_one_out_of_range_is_refused() {
    let model = opened(&arm()).unwrap();
    assert_eq!(opened(&serde_json::from_slice(model.encode().bytes()).unwrap()).unwrap(), model);
    let faults = [
        ("/parts/1/tracks/swing/rotation/1/time", json!(0)),
        ("/parts/1/tracks/swing/rotation/1/value/0", json!(1e7)),
        ("/parts/1/tracks/reach/scale/0/value/0", json!(-1)),
        ("/rigClips/0/seconds", json!(-1)),
        ("/durations/1", json!(0)),
    ];
    for (pointer, value) in faults {
        let mut damaged = arm();
        *damaged.pointer_mut(pointer).unwrap() = value;
        assert!(opened(&damaged).is_err(), "{pointer}");
    }
}
