//! `.vox` files that the tests make themselves.

use voxcade_voxel::{
    Clip, Key, Layer, Model, Node, NodeContent, Placement, RawChunk, Rotation, Scene, Swatch, Voxel, vox,
};

use crate::chunks::{chunk, file};

/// A turned group around a mirrored part, a hidden part, and a part on a hidden layer.
fn scene() -> Scene {
    let mut part = Node::shape(0);
    part.set_name("wing é");
    part.set_pivot(Some([0.5, -1.0, 2.0]));
    let placement = Placement { rotation: Rotation::mirror(0), translation: [10, 0, 0] };
    part.keys = vec![Key { frame: 2, placement, ..Key::default() }, Key { frame: 4, ..Key::default() }];
    let mut hidden = Node::shape(0);
    hidden.set_hidden(true);
    let mut root = Node::group(vec![Node::group(vec![part]), hidden, Node { layer: 5, ..Node::shape(0) }]);
    root.keys[0].placement = Rotation::quarter_turn(2).into();
    let mut scene = Scene {
        models: vec![Model { size: [3, 2, 1], voxels: vec![Voxel { position: [2, 0, 0], color: 255 }] }],
        root,
        layers: vec![Layer { id: 5, attributes: [("_hidden".to_owned(), "1".to_owned())].into() }],
        other_chunks: vec![RawChunk { id: *b"ZZZZ", content: vec![1, 2], children: vec![3] }],
        ..Scene::default()
    };
    scene.set_clips(&[Clip::new("slow walk", 1, 6, 2.5, true)]);
    scene
}

#[test]
fn a_scene_survives_a_save_and_is_placed_by_its_earliest_keys() {
    let read = vox::read(&vox::write(&scene())).unwrap().scene;
    assert_eq!(read, scene());
    assert_eq!(read.flatten(0).iter().collect::<Vec<_>>(), [([0, 8, 0], 255)]);
    assert_eq!(read.flatten(4).iter().collect::<Vec<_>>(), [([0, 1, 0], 255)]);
    assert_eq!((read.frame_count(), read.clips()[0].name.as_str()), (7, "slow walk"));
}

#[test]
fn every_finish_survives_a_save() {
    let mut scene = Scene::default();
    for color in 1..=255u8 {
        let mut swatch = Swatch::matt([color, 2, 3]);
        let pick = |bit: u8, otherwise: u8| if color >> bit & 1 == 1 { color } else { otherwise };
        swatch.color[3] = pick(0, 255);
        swatch.emission = pick(1, 0);
        swatch.metal = pick(2, 0);
        swatch.roughness = pick(3, 255);
        scene.set_swatch(color, swatch);
        assert_eq!(vox::read(&vox::write(&scene)).unwrap().scene.palette()[color], swatch);
    }
}

#[test]
fn every_cut_is_refused_and_no_changed_byte_panics() {
    let bytes = vox::write(&scene());
    for index in 0..bytes.len() {
        assert!(vox::read(&bytes[..index]).is_err(), "cut at {index}");
        for value in [0, 1, 0x39, 0x7f, 0xff] {
            let mut changed = bytes.clone();
            changed[index] = value;
            if let Ok(loaded) = vox::read(&changed) {
                assert!(loaded.scene.facts().voxels <= 3);
            }
        }
    }
}

#[test]
fn old_files_take_the_default_palette_and_old_materials_and_their_models_are_frames() {
    let model = [chunk(b"SIZE", &[1, 1, 1]), chunk(b"XYZI", &[1, 0x0200_0000])].concat();
    let glass = chunk(b"MATT", &[2, 2, 0.5f32.to_bits(), 2, 0.2f32.to_bits()]);
    let scene = vox::read(&file(&[model.clone(), model, glass])).unwrap().scene;
    assert_eq!((scene.palette()[2].color, scene.palette()[2].roughness), ([255, 255, 204, 128], 51));
    assert!(matches!(&scene.root.children()[0].content, NodeContent::Shape(keys) if keys.len() == 2));
}

#[test]
fn graphs_that_loop_or_multiply_are_refused() {
    let group = |id: u32, child: u32| chunk(b"nGRP", &[id, 0, 2, child, child]);
    assert!(vox::read(&file(&[group(0, 1), group(1, 0)])).unwrap_err().to_string().contains("cycle"));
    let mut doubling: Vec<_> = (0..40).map(|id| group(id, id + 1)).collect();
    doubling.push(chunk(b"nGRP", &[40, 0, 0]));
    assert!(vox::read(&file(&doubling)).unwrap_err().to_string().contains("limit"));
    let deep: Vec<_> = (0..20_000).map(|id| chunk(b"nGRP", &[id, 0, 1, id + 1])).collect();
    assert!(vox::read(&file(&deep)).unwrap_err().to_string().contains("deeper"));
}
