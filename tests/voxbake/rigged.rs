//! Rigged models to bake.

use voxcade_voxel::Channel::{Position, Rotation as Turn, Scale};
use voxcade_voxel::Ease::{In, InOut, Linear, Out, Step};
use voxcade_voxel::{
    Channel, Clip, Ease, FrameDurations, Key, Keyframe, Node, NodeContent, Placement, RigClip, RigEvent,
    Rotation, Scene, ShapeKey, Track,
};

use crate::art::{model, placed, scene};

pub type Keys<'a> = &'a [(f32, [f32; 3], Ease)];

pub fn key(node: &mut Node, clip: &str, channel: Channel, keys: Keys) {
    let mut track: Track = node.track(clip);
    for &(time, value, ease) in keys {
        track.set_key(channel, Keyframe::new(time, value, ease));
    }
    node.set_track(clip, &track);
}

/// One part, whose clip `move` lasts a second, plays once, and takes it evenly from rest to these values.
pub fn moving(shape: voxcade_voxel::Model, ends: &[(Channel, [f32; 3])]) -> Scene {
    let mut node = placed(Node::shape(0), "part", [0; 3]);
    for &(channel, end) in ends {
        key(&mut node, "move", channel, &[(0.0, channel.rest(), Linear), (1.0, end, Linear)]);
    }
    let mut scene = scene(vec![shape], vec![node]);
    scene.set_rig_clips(&[RigClip::new("move", 1.0, false)]);
    scene
}

/// A red post and a green hand of 8×2×2, which `turn` takes once round it in two seconds, about Y.
pub fn clock() -> Scene {
    let mut hand = placed(Node::shape(1), "hand", [4, -3, 0]);
    hand.set_pivot(Some([-4.0, 0.0, 0.0]));
    key(&mut hand, "turn", Turn, &[(0.0, [0.0; 3], Linear), (2.0, [0.0, 360.0, 0.0], Linear)]);
    key(&mut hand, "lift", Position, &[(0.0, [0.0; 3], Linear), (0.5, [0.0, 0.0, 6.0], Linear)]);
    let shapes = vec![model([2; 3], |_| 1), model([8, 2, 2], |_| 2)];
    let mut scene = scene(shapes, vec![placed(Node::shape(0), "post", [0; 3]), hand]);
    let mut turn = RigClip::new("turn", 2.0, true);
    turn.events.push(RigEvent::new(0.5, "tick"));
    scene.set_rig_clips(&[turn, RigClip::new("lift", 0.5, false)]);
    scene
}

/// All that makes a rig hard: keys on the root, every ease and mixes of them, several axes, whole turns,
/// turned and mirrored parts, uneven scale above a turn, keys past a clip's end, and frames with durations
/// that turn a keyed part and its parent. Each part has a name of its own.
pub fn crane() -> Scene {
    let mut hook = placed(Node::group(Vec::new()), "hook", [0, 2, 3]);
    hook.mark_attachment();
    let shapes = [0, 1].map(|frame| ShapeKey { frame, model: frame as usize + 1, ..ShapeKey::default() });
    let mut claw = placed(Node::new(NodeContent::Shape(shapes.into())), "claw", [0, 5, 1]);
    claw.keys[0].placement.rotation = Rotation::quarter_turn(0);
    claw.set_pivot(Some([0.5, -1.0, 0.0]));
    key(
        &mut claw,
        "work",
        Turn,
        &[(0.2, [0.0; 3], Step), (0.6, [40.0, 0.0, 0.0], Out), (1.4, [0.0, 70.0, 0.0], Linear)],
    );
    key(&mut claw, "work", Scale, &[(0.0, [1.0; 3], Linear), (3.0, [2.0, 0.5, 1.5], Linear)]);
    let mut boom = placed(Node::group(vec![claw, hook]), "boom", [1, 2, 6]);
    boom.keys[0].placement.rotation = Rotation::mirror(1) * Rotation::quarter_turn(2);
    boom.set_pivot(Some([0.0, -1.5, 0.5]));
    let swing = [
        (0.0, [10.0, -30.0, 0.0], InOut),
        (1.0, [-50.0, 200.0, 95.0], In),
        (2.0, [10.0, -30.0, 0.0], Linear),
    ];
    key(&mut boom, "work", Turn, &swing);
    key(
        &mut boom,
        "work",
        Position,
        &[(0.0, [0.0; 3], InOut), (0.8, [3.0, -2.0, 5.0], Out), (2.5, [0.0; 3], In)],
    );
    key(
        &mut boom,
        "work",
        Scale,
        &[(0.5, [1.0; 3], In), (1.0, [1.5, 1.0, 0.7], Step), (1.5, [1.0; 3], Linear)],
    );
    key(&mut boom, "spin", Turn, &[(0.0, [0.0; 3], Linear), (1.0, [0.0, 0.0, 720.0], Linear)]);

    let mut flag = placed(Node::shape(1), "flag", [0, 0, 3]);
    key(&mut flag, "work", Turn, &[(0.0, [0.0; 3], Linear), (2.0, [180.0, 0.0, 0.0], Linear)]);
    key(&mut flag, "work", Position, &[(0.0, [0.0; 3], Step), (0.7, [0.0, 2.0, 1.0], Step)]);
    let mut mast = placed(Node::group(vec![flag]), "mast", [-6, 0, 2]);
    let tipped =
        Placement { rotation: Rotation::quarter_turn(1) * Rotation::mirror(2), translation: [-7, 1, 2] };
    mast.keys.push(Key { frame: 2, placement: tipped, ..Key::default() });
    key(&mut mast, "work", Scale, &[(0.0, [1.0; 3], Out), (2.0, [1.0, 2.0, 0.5], Linear)]);

    let shapes = vec![model([4, 3, 2], |_| 1), model([3, 1, 2], |_| 2), model([3, 2, 2], |_| 4)];
    let mut scene = scene(shapes, vec![placed(Node::shape(0), "base", [0; 3]), boom, mast]);
    scene.root.set_name("crane");
    scene.root.set_pivot(Some([1.0, 0.5, -1.0]));
    key(&mut scene.root, "spin", Turn, &[(0.0, [0.0; 3], Linear), (1.0, [0.0, -45.0, 0.0], Linear)]);
    key(&mut scene.root, "held", Position, &[(0.0, [1.0, 2.0, 3.0], Linear)]);
    let mut work = RigClip::new("work", 2.0, true);
    work.events = vec![RigEvent::new(0.5, "grab"), RigEvent::new(1.5, "drop")];
    scene.set_rig_clips(&[work, RigClip::new("spin", 1.0, false), RigClip::new("held", 0.0, false)]);
    scene.set_clips(&[Clip::new("work", 0, 2, 5.0, true), Clip::new("blink", 1, 2, 4.0, false)]);
    scene.set_durations(&FrameDurations([(1, 0.35)].into()));
    scene
}
