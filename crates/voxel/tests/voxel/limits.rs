//! At each limit of `.vox` files everything is kept, and one past it nothing is lost in silence.

use voxcade_voxel::vox::{self, MAX_DEPTH, MAX_NODES, MAX_TRANSLATION};
use voxcade_voxel::{Clip, MAX_FRAMES, Model, Node, Placement, Scene, Voxel};

use crate::chunks::{chunk, file};

/// Reads a file that gives no warning and survives a save.
fn kept(bytes: &[u8]) -> Scene {
    let loaded = vox::read(bytes).unwrap();
    assert_eq!(loaded.warnings, [""; 0]);
    assert!(vox::read(&vox::write(&loaded.scene)).unwrap().scene == loaded.scene);
    loaded.scene
}

fn assert_refused(bytes: &[u8], cause: &str) {
    let Err(error) = vox::read(bytes) else { panic!("the file must be refused") };
    let message = error.to_string();
    assert!(message.contains(cause), "{message}");
}

fn assert_warns(bytes: &[u8], cause: &str) {
    let warnings = vox::read(bytes).unwrap().warnings;
    assert!(warnings.len() == 1 && warnings[0].contains(cause), "{warnings:?}");
}

fn one_voxel() -> Vec<u8> {
    [chunk(b"SIZE", &[1, 1, 1]), chunk(b"XYZI", &[1, 0x0100_0000])].concat()
}

fn saved(root: Node) -> Vec<u8> {
    vox::write(&Scene { root, ..Scene::default() })
}

#[test]
fn models_without_a_scene_graph_are_frames_up_to_the_limit() {
    let models = |count: u32| file(&vec![one_voxel(); count as usize]);
    let scene = kept(&models(MAX_FRAMES));
    assert_eq!(scene.frame_count(), MAX_FRAMES);
    assert_eq!(scene.root.children()[0].model_at(MAX_FRAMES - 1), Some(MAX_FRAMES as usize - 1));
    assert_refused(&models(MAX_FRAMES + 1), "limit of 65536 frames");
}

#[test]
fn models_without_frame_numbers_are_frames_up_to_the_limit() {
    let shape = |count: u32| {
        let keys = vec![0; 2 * count as usize];
        file(&[one_voxel(), chunk(b"nSHP", &[&[0, 0, count], &keys[..]].concat())])
    };
    assert_eq!(kept(&shape(MAX_FRAMES)).frame_count(), MAX_FRAMES);
    assert_refused(&shape(MAX_FRAMES + 1), "limit of 65536 frames");
}

#[test]
fn a_keyframe_may_be_at_the_last_frame() {
    let key_at = |frame: u32| {
        let mut root = Node::group(Vec::new());
        root.keys[0].frame = frame;
        saved(root)
    };
    assert_eq!(kept(&key_at(MAX_FRAMES - 1)).frame_count(), MAX_FRAMES);
    assert_refused(&key_at(MAX_FRAMES), "below 65536");
}

#[test]
fn a_stated_frame_count_past_the_limit_warns() {
    let stating = |count: u32| {
        let mut scene = Scene::default();
        scene.set_frame_count(count);
        vox::write(&scene)
    };
    assert_eq!(kept(&stating(MAX_FRAMES)).frame_count(), MAX_FRAMES);
    assert_warns(&stating(MAX_FRAMES + 1), "states 65537 frames");
}

#[test]
fn a_clip_past_a_limit_warns() {
    let with_clip = |last: u32, fps: f32| {
        let mut scene = Scene::default();
        scene.set_clips(&[Clip::new("walk", 0, last, fps, true)]);
        vox::write(&scene)
    };
    assert_eq!(kept(&with_clip(MAX_FRAMES - 1, 1000.0)).clips().len(), 1);
    assert_warns(&with_clip(MAX_FRAMES, 8.0), "walk\" was left out");
    assert_warns(&with_clip(1, 1001.0), "walk\" was left out");
}

#[test]
fn nodes_nest_up_to_the_limit() {
    let nested = |depth: usize| {
        let mut root = Node::group(Vec::new());
        for _ in 1..depth {
            root = Node::group(vec![root]);
        }
        saved(root)
    };
    assert_eq!(kept(&nested(MAX_DEPTH)).root.descendants().count(), MAX_DEPTH);
    assert_refused(&nested(MAX_DEPTH + 1), "deeper than the limit of 256");
}

#[test]
fn groups_without_transforms_warn_when_a_saved_copy_would_be_past_a_limit() {
    let nested = |depth: u32| {
        let mut groups: Vec<_> = (1..depth).map(|child| chunk(b"nGRP", &[child - 1, 0, 1, child])).collect();
        groups.push(chunk(b"nGRP", &[depth - 1, 0, 0]));
        file(&groups)
    };
    kept(&nested(MAX_DEPTH as u32));
    assert_warns(&nested(MAX_DEPTH as u32 + 1), "deeper than the limit of 256");

    let root = [&[0, 0, MAX_NODES as u32], &vec![1; MAX_NODES][..]].concat();
    assert_warns(&file(&[chunk(b"nGRP", &root), chunk(b"nGRP", &[1, 0, 0])]), "limit of 262144 nodes");
}

#[test]
fn a_scene_has_nodes_up_to_the_limit() {
    let transform = |id: u32| chunk(b"nTRN", &[id, 0, id + 1, u32::MAX, 0, 1, 0]);
    let with_nodes = |count: usize| {
        let group = [&[1, 0, count as u32 - 1], &vec![2; count - 1][..]].concat();
        file(&[transform(0), chunk(b"nGRP", &group), transform(2), chunk(b"nGRP", &[3, 0, 0])])
    };
    assert_eq!(kept(&with_nodes(MAX_NODES)).root.descendants().count(), MAX_NODES);
    assert_refused(&with_nodes(MAX_NODES + 1), "limit of 262144 nodes");
}

#[test]
fn a_scene_shows_voxels_up_to_the_limit() {
    let full: Vec<u32> = (0..1 << 16).map(|cell| 0x0100_0000 | cell).collect();
    let layer = [chunk(b"SIZE", &[256, 256, 1]), chunk(b"XYZI", &[&[1 << 16], &full[..]].concat())].concat();
    let showing = |models: &[u32]| {
        let mut shape = vec![0, 0, models.len() as u32];
        shape.extend(models.iter().flat_map(|&model| [model, 0]));
        file(&[layer.clone(), one_voxel(), chunk(b"nSHP", &shape)])
    };
    let mut models = vec![0; 1 << 14];
    kept(&showing(&models));
    models.push(1);
    assert_refused(&showing(&models), "limit of 1073741824 voxels");
}

#[test]
fn a_translation_may_reach_the_limit_both_ways() {
    let moved = |distance: i32| {
        let mut root = Node::group(Vec::new());
        root.keys[0].placement = Placement::at([0, distance, 0]);
        saved(root)
    };
    for sign in [1, -1] {
        let distance = sign * MAX_TRANSLATION;
        assert_eq!(kept(&moved(distance)).root.placement_at(0).translation, [0, distance, 0]);
        assert_refused(&moved(distance + sign), "within ±2097152");
    }
}

#[test]
fn a_model_keeps_its_furthest_cell_up_to_the_largest_stated_size() {
    let furthest = Voxel { position: [255; 3], color: 255 };
    let stating = |side: u32| {
        let model = Model { size: [side; 3], voxels: vec![furthest] };
        vox::write(&Scene { models: vec![model], root: Node::shape(0), ..Scene::default() })
    };
    for side in [256, 2048] {
        assert_eq!(kept(&stating(side)).models[0].voxels, [furthest]);
    }
    assert_warns(&stating(255), "left out 1 voxel outside");
    assert_refused(&stating(2049), "2049×2049×2049");
}
