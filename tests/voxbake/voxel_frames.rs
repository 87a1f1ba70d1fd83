//! A rig baked to voxel frames.

use std::collections::BTreeSet;

use pipeline::export::{Playback, voxel_frames};
use voxcade_harness::Sandbox;
use voxcade_voxel::Channel::{Position, Rotation, Scale};
use voxcade_voxel::{Bounds, Cell, CellMap, Channel, Face, Model, Node, Scene, vox};

use crate::art::{model, speckled};
use crate::glb_file::Glb;
use crate::rigged::{clock, crane, moving};

/// Ends that take a part through many unlike angles, and off the grid.
const TUMBLE: [(Channel, [f32; 3]); 2] = [(Rotation, [410.0, -263.0, 177.0]), (Position, [3.3, 1.7, -2.1])];

fn frames_of(shape: Model, ends: &[(Channel, [f32; 3])]) -> Vec<CellMap> {
    let scene =
        voxel_frames(&moving(shape, ends), &Playback { fps: Some(40.0), ..Playback::default() }).unwrap();
    assert_eq!(scene.frame_count(), 41);
    (0..41).map(|frame| scene.flatten(frame)).collect()
}

fn sorted(cells: &CellMap) -> BTreeSet<(Cell, u8)> {
    cells.iter().collect()
}

/// The cells that can be reached from `start` by `steps`.
fn flood(start: Cell, steps: &[Cell], is_open: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        let neighbours = steps.iter().map(|step| std::array::from_fn(|axis| cell[axis] + step[axis]));
        pending.extend(neighbours.filter(|&next| is_open(next) && reached.insert(next)));
    }
    reached
}

fn is_one_piece(cells: &CellMap) -> bool {
    let steps: Vec<_> = Bounds::between([-1; 3], [1; 3]).cells().collect();
    flood(cells.iter().next().unwrap().0, &steps, |cell| cells.get(cell) != 0).len() == cells.count()
}

fn holds_air(cells: &CellMap) -> bool {
    let bounds = cells.bounds().unwrap().grown(1);
    let middle = std::array::from_fn(|axis| (bounds.min[axis] + bounds.max[axis]).div_euclid(2));
    let inside =
        flood(middle, &Face::ALL.map(Face::normal), |cell| bounds.contains(cell) && cells.get(cell) == 0);
    cells.get(middle) == 0 && !inside.contains(&bounds.min)
}

#[test]
fn poses_on_the_grid_are_exact() {
    let shape = speckled([7, 4, 6], 5);
    let frames = frames_of(shape.clone(), &[(Rotation, [0.0, 0.0, 360.0]), (Position, [4.0, 0.0, 0.0])]);
    let rest = moving(shape, &[]).flatten(0);
    assert_eq!(sorted(&frames[0]), sorted(&rest));
    let turned = rest.iter().map(|([x, y, z], color)| ([-1 - y + 1, x, z], color));
    assert_eq!(sorted(&frames[10]), turned.collect());
}

#[test]
fn a_solid_keeps_its_size_and_a_speck_its_colour() {
    let eyed = model([10, 8, 6], |cell| if cell == [3, 0, 2] { 2 } else { 1 });
    for (frame, cells) in frames_of(eyed, &TUMBLE).iter().enumerate() {
        assert!(cells.count().abs_diff(480) <= 40, "{frame}: {}", cells.count());
        assert!(cells.iter().any(|(_, color)| color == 2), "{frame}");
    }
}

#[test]
fn thin_parts_stay_whole_at_every_angle_and_scale() {
    let shapes = [
        ("voxel", model([1; 3], |_| 1)),
        ("rod", model([1, 1, 24], |_| 1)),
        ("diagonal", model([12; 3], |[x, y, z]| u8::from(x == y && y == z))),
        ("cross", model([15, 15, 1], |[x, y, _]| u8::from(x == 7 || y == 7))),
    ];
    for (name, shape) in shapes {
        for scale in [[1.0; 3], [0.3; 3], [0.4, 0.4, 2.5]] {
            for (frame, cells) in
                frames_of(shape.clone(), &[TUMBLE[0], TUMBLE[1], (Scale, scale)]).iter().enumerate()
            {
                assert!(is_one_piece(cells), "{name} {scale:?} {frame}");
                assert!(scale != [1.0; 3] || cells.count() <= 3 * shape.voxels.len(), "{name} {frame}");
            }
        }
    }
}

#[test]
fn walls_of_one_voxel_get_no_holes() {
    let from_middle = |cell: [u8; 3]| cell.map(|c| (i32::from(c) - 7).abs());
    let shells = [
        ("box", model([15; 3], |cell| u8::from(from_middle(cell).contains(&7)))),
        ("diamond", model([15; 3], |cell| u8::from(from_middle(cell).iter().sum::<i32>() == 7))),
    ];
    for (name, shell) in shells {
        for scale in [[1.0; 3], [0.6; 3], [1.4, 0.6, 1.0]] {
            for (frame, cells) in
                frames_of(shell.clone(), &[TUMBLE[0], TUMBLE[1], (Scale, scale)]).iter().enumerate()
            {
                assert!(holds_air(cells), "{name} {scale:?} {frame}");
            }
        }
    }
}

#[test]
fn a_scale_of_zero_hides_a_part_and_a_long_way_takes_several_models() {
    assert!(frames_of(model([3; 3], |_| 1), &[(Scale, [0.0; 3])])[40].is_empty());
    for (frame, cells) in (0..).zip(frames_of(model([2; 3], |_| 1), &[(Position, [680.0, 0.0, 0.0])])) {
        assert_eq!(cells.bounds(), Some(Bounds { min: [17 * frame - 1, -1, -1], max: [17 * frame, 0, 0] }));
        assert_eq!(cells.count(), 8);
    }
}

fn exported(scene: &Scene, flags: &str) -> Scene {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox::write(scene));
    assert_eq!(sandbox.run(&format!("voxbake export a.vox -o b.vox -q {flags}")).ok().stderr, "");
    let loaded = vox::read(&sandbox.read("b.vox")).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    loaded.scene
}

#[test]
fn clips_events_durations_and_attachment_points_reach_the_file() {
    let scene = exported(&crane(), "--voxel-frames --fps 4");
    let clips = scene.clips().into_iter();
    let clips: Vec<_> =
        clips.map(|clip| format!("{} {}-{} {}", clip.name, clip.first, clip.last, clip.looping)).collect();
    assert_eq!(clips, ["work 0-7 true", "blink 8-9 false", "spin 10-14 false", "held 15-15 false"]);
    assert_eq!(
        [8, 9, 10].map(|frame| scene.clips()[1].start_of(frame, &scene.durations())),
        [0.0, 0.35, 0.6]
    );
    assert_eq!(scene.rig_clips(), crane().rig_clips()[..1]);
    assert!(scene.root.descendants().all(|node| node.tracks().is_empty()));
    assert_eq!(scene.root.pivot(), Some([1.0, 0.5, -1.0]));
    let hook: &Node = scene.root.descendants().find(|node| node.name() == "hook").unwrap();
    let rest = hook.placement_at(10).translation;
    assert_eq!(hook.placement_at(15).translation, [rest[0] + 1, rest[1] + 2, rest[2] + 3]);
}

#[test]
fn a_time_gives_one_pose_and_any_format_takes_frames() {
    let still = exported(&clock(), "--clip turn --time 0.5");
    assert_eq!((still.frame_count(), still.clips().len()), (1, 0));
    let hand = Bounds::around(still.flatten(0).iter().filter(|&(_, color)| color == 2).map(|(cell, _)| cell));
    assert_eq!(hand, Some(Bounds { min: [-1, -4, -8], max: [0, -3, -1] }));

    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox::write(&clock()));
    sandbox.run("voxbake build").ok();
    sandbox.run("voxbake export baked/main.vxpack -o a.glb --voxel-frames --clip lift --fps 4").ok();
    let glb = Glb::new(&sandbox.read("a.glb"));
    assert_eq!(glb.json["meshes"].as_array().unwrap().len(), 3);
    assert_eq!(glb.track("lift", "2", "scale")[0], [0.0, 0.5, 0.75]);
}

#[test]
fn poses_that_would_fill_the_memory_are_refused() {
    for end in [(Scale, [1000.0; 3]), (Position, [1e6; 3])] {
        let mut scene = moving(model([200, 2, 2], |_| 1), &[end]);
        crate::rigged::key(&mut scene.root, "move", end.0, &[(0.0, end.1, voxcade_voxel::Ease::Linear)]);
        let error = voxel_frames(&scene, &Playback { time: Some(1.0), ..Playback::default() }).unwrap_err();
        assert!(error.to_string().contains("too large for voxel frames"), "{error}");
    }
}
