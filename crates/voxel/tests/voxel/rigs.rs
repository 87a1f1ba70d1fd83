//! Keys, poses and durations, and how a file holds them.

use voxcade_voxel::{
    Affine, Channel, Clip, Ease, FrameDurations, Keyframe, Node, PartPose, Placement, RigClip, RigEvent,
    Rotation, Scene, Track, vox,
};

fn track(keys: &[(Channel, f32, [f32; 3], Ease)]) -> Track {
    let mut track = Track::default();
    for &(channel, time, value, ease) in keys {
        track.set_key(channel, Keyframe::new(time, value, ease));
    }
    track
}

fn turning(degrees: [f32; 3]) -> Track {
    track(&[
        (Channel::Rotation, 0.0, [0.0; 3], Ease::Linear),
        (Channel::Rotation, 1.0, degrees, Ease::Linear),
    ])
}

fn busy() -> Track {
    track(&[
        (Channel::Rotation, 0.5, [10.0, 70.0, -130.0], Ease::InOut),
        (Channel::Rotation, 0.0, [-40.0, 5.0, 20.0], Ease::Linear),
        (Channel::Position, 0.25, [1.0, 2.0, 3.0], Ease::Step),
        (Channel::Scale, 0.0, [1.0, 2.0, 0.5], Ease::In),
    ])
}

#[track_caller]
fn assert_near(found: [f32; 3], wanted: [f32; 3]) {
    assert!((0..3).all(|axis| (found[axis] - wanted[axis]).abs() < 1e-4), "{found:?} is not {wanted:?}");
}

#[test]
fn each_ease_has_its_curve_and_the_ends_hold() {
    let quarters = [0.25, 0.0, 0.0625, 0.4375, 0.15625];
    for (&ease, share) in Ease::ALL.iter().zip(quarters) {
        let track =
            track(&[(Channel::Position, 1.0, [0.0; 3], ease), (Channel::Position, 5.0, [8.0; 3], ease)]);
        assert_eq!(track.value(Channel::Position, 2.0), [8.0 * share; 3], "{ease:?}");
        assert_eq!(track.value(Channel::Position, 0.0), [0.0; 3]);
        assert_eq!(track.value(Channel::Position, 5.0), [8.0; 3]);
        assert_eq!(track.value(Channel::Position, 9.0), [8.0; 3]);
        assert_eq!(Ease::from_name(ease.name()), Some(ease));
        assert_eq!(serde_json::to_value(ease).unwrap(), ease.name());
    }
}

#[test]
fn a_part_turns_about_its_pivot_by_any_angle() {
    let pivot = [1.0, 1.0, 0.0];
    let seen = |degrees, time| turning(degrees).sample(time).about(pivot).point([3.0, 1.0, 0.0]);
    assert_near(seen([0.0, 0.0, 90.0], 1.0), [1.0, 3.0, 0.0]);
    assert_near(seen([0.0, 0.0, 60.0], 0.5), [1.0 + 3f32.sqrt(), 2.0, 0.0]);
    assert_near(seen([0.0, 0.0, 720.0], 0.25), [-1.0, 1.0, 0.0]);
    // Y comes before Z: the point goes down, where turning about Z leaves it.
    assert_near(seen([0.0, 90.0, 90.0], 1.0), [1.0, 1.0, -2.0]);
}

#[test]
fn a_child_follows_its_parent_and_keys_use_the_axes_of_the_scene() {
    let mut hand = Node::group(Vec::new());
    hand.keys[0].placement = Placement::at([4, 0, 0]);
    hand.set_track("wave", &track(&[(Channel::Position, 0.0, [0.0, 0.0, 1.0], Ease::Linear)]));
    let mut arm = Node::group(vec![hand]);
    arm.keys[0].placement = Placement { rotation: Rotation::quarter_turn(0), translation: [2, 0, 0] };
    arm.set_track("wave", &turning([0.0, 0.0, 90.0]));
    let scene = Scene { root: Node::group(vec![arm]), ..Scene::default() };
    let deformations = scene.deformations(0, |node| node.track("wave").sample(1.0));
    assert_eq!(deformations[0], Affine::IDENTITY);
    assert_near(deformations[2].point([6.0, 0.0, 0.0]), [2.0, 4.0, 1.0]);
}

#[test]
fn a_turned_track_moves_a_turned_model_in_the_same_way() {
    let pivot = [1.0, -2.0, 3.0];
    let point = [4.0, 5.0, -6.0];
    for turn in (0..128).filter_map(Rotation::from_byte) {
        let wanted = turn.apply(busy().sample(0.3).about(pivot).point(point));
        assert_near(
            busy().turned(turn).sample(0.3).about(turn.apply(pivot)).point(turn.apply(point)),
            wanted,
        );
        assert_eq!(busy().turned(turn).turned(turn.inverse()), busy());
    }
}

#[test]
fn a_blend_turns_the_short_way() {
    let halfway = PartPose::REST.blend(&turning([0.0, 0.0, 270.0]).sample(1.0), 0.5);
    assert_near(halfway.about([0.0; 3]).point([2f32.sqrt(), 0.0, 0.0]), [1.0, -1.0, 0.0]);
}

#[test]
fn events_come_once_a_loop() {
    let mut clip = RigClip::new("walk", 0.5, true);
    clip.events = vec![RigEvent::new(0.0, "left"), RigEvent::new(0.25, "right"), RigEvent::new(0.6, "never")];
    let met = |clip: &RigClip| {
        let ticks =
            (0..60).flat_map(|tick| clip.events_between(tick as f32 / 60.0, (tick + 1) as f32 / 60.0));
        ticks.map(|event| event.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(met(&clip), ["left", "right", "left", "right"]);
    assert_eq!(clip.time_at(1.25), 0.25);
    clip.looping = false;
    assert_eq!(met(&clip), ["left", "right"]);
    assert_eq!(clip.time_at(1.25), 0.5);
}

#[test]
fn a_frame_lasts_for_its_own_duration() {
    let durations = FrameDurations([(0, 9.0), (2, 1.0)].into());
    let mut clip = Clip::new("", 1, 4, 4.0, true);
    let shown =
        |clip: &Clip| [0.1, 0.3, 1.2, 1.3, 1.6, 1.8].map(|time| clip.timed_frame_at(time, &durations));
    assert_eq!(shown(&clip), [1, 2, 2, 3, 4, 1]);
    assert_eq!([1, 2, 3, 5].map(|frame| clip.start_of(frame, &durations)), [0.0, 0.25, 1.25, 1.75]);
    clip.looping = false;
    assert_eq!(shown(&clip), [1, 2, 2, 3, 4, 4]);
    clip.fps = 0.0;
    assert_eq!(shown(&clip), [1; 6]);
}

#[test]
fn a_rig_goes_through_a_file() {
    let mut clip = RigClip::new("slow; walk 2", 1.5, false);
    clip.events.push(RigEvent::new(0.5, "left foot"));
    let turned = busy().turned(Rotation::Z_UP_TO_Y_UP);
    let durations = FrameDurations([(3, 0.25)].into());
    let mut scene = Scene::default();
    scene.root.set_track(&clip.name, &turned);
    scene.set_rig_clips(std::slice::from_ref(&clip));
    scene.set_durations(&durations);
    let loaded = vox::read(&vox::write(&scene)).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    assert_eq!(loaded.scene.root.tracks(), [(clip.name.clone(), turned)].into());
    assert_eq!(loaded.scene.rig_clips(), [clip]);
    assert_eq!(loaded.scene.durations(), durations);
}

#[test]
fn what_cannot_be_read_of_a_rig_is_left_out_with_a_warning() {
    for (name, text, warning) in [
        ("voxcade_rig_0", "NaN loop walk", "the rig clip \"NaN loop walk\""),
        ("voxcade_event_0", "0 -1 step", "the event \"0 -1 step\""),
        ("voxcade_durations", "1 0", "durations"),
        ("voxcade_scale_walk", "0 1 -1 1", "the scale keys"),
        ("voxcade_rotation_walk", "1 0 0 0;1 5 5 5", "the rotation keys"),
        ("voxcade_position_walk", "1 0 0 0 bounce", "the position keys"),
    ] {
        let mut scene = Scene::default();
        scene.root.attributes.insert(name.to_owned(), text.to_owned());
        let loaded = vox::read(&vox::write(&scene)).unwrap();
        assert!(loaded.warnings[0].contains(warning), "{:?}", loaded.warnings);
        assert!(loaded.scene.root.tracks().is_empty() && loaded.scene.rig_clips().is_empty());
        assert_eq!(loaded.scene.root.attributes[name], text);
    }
}
