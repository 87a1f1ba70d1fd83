//! Goxel's layers.

use glam::{Mat4, Vec3};
use voxcade_voxel::Scene;

use super::{bounds, names, node, read, try_read, voxels};
use crate::model_files::goxel::{Entries, block, chunk, dictionary, figure_block, file, layer};
use crate::model_files::{COLORS, floats, words};

fn matrix(matrix: Mat4) -> (&'static str, Vec<u8>) {
    ("mat", floats(&matrix.to_cols_array()))
}

/// The figure, as layer 1, beneath a layer that has no blocks.
fn figure_under(entries: Entries) -> Scene {
    let base = layer(&[(0, [0; 3])], &[("id", words(&[1]))]);
    read("a.gox", &file(2, &[figure_block()], &[base, layer(&[], entries)]))
}

#[test]
fn layers_keep_their_names_places_visibility_and_materials() {
    let material = [("color", floats(&[1.0, 1.0, 1.0, 0.4])), ("emission", floats(&[0.0, 1.0, 0.5]))];
    let chunks = [
        chunk("MATE", &dictionary(&[("metallic", floats(&[0.2])), ("roughness", floats(&[0.5]))])),
        chunk("MATE", &dictionary(&material)),
        layer(&[(0, [-16, 0, 32])], &[("name", "hull".into()), ("material", words(&[0]))]),
        layer(&[(0, [0; 3])], &[("name", "lamp".into()), ("material", words(&[1]))]),
        layer(&[(0, [64, 0, 0])], &[("name", "sketch".into()), ("visible", vec![0])]),
    ];
    let scene = read("a.gox", &file(2, &[figure_block()], &chunks));
    assert_eq!(names(&scene), ["hull", "lamp", "sketch"]);
    assert!(node(&scene, "sketch").hidden());
    assert_eq!(bounds(&scene), [[-16, 0, 0], [3, 2, 33]]);
    let finish = |cell| scene.swatch(scene.flatten(0).get(cell)).finish();
    assert_eq!([finish([-16, 0, 32]), finish([0; 3])], [[255, 0, 0, 255], [102, 255, 0, 255]]);
}

#[test]
fn version_1_places_a_block_by_its_middle_and_haze_is_no_voxel() {
    let hazy = block(|[x, ..]| [9, 9, 9, if x == 0 { 127 } else { 126 }]);
    assert_eq!(
        bounds(&read("a.gox", &file(1, &[hazy], &[layer(&[(0, [0; 3])], &[])]))),
        [[-8; 3], [-8, 7, 7]]
    );
}

#[test]
fn a_clone_is_its_base_moved() {
    let turned = Mat4::from_translation(Vec3::X * 20.0) * Mat4::from_rotation_z(std::f32::consts::FRAC_PI_2);
    let found = voxels(&figure_under(&[("base_id", words(&[1])), matrix(turned)]));
    assert_eq!((found.len(), found[&[20, 3, 0]], found[&[18, 0, 0]]), (14, COLORS[0], COLORS[1]));

    let own_clone = layer(&[], &[("id", words(&[1])), ("base_id", words(&[1]))]);
    assert!(
        try_read("a.gox", &file(2, &[], &[own_clone])).unwrap_err().to_string().contains("clone of itself")
    );
}

#[test]
fn a_shape_is_filled_with_its_colour() {
    let place = matrix(Mat4::from_translation(Vec3::Z * 20.0) * Mat4::from_scale(Vec3::splat(2.0)));
    for (shape, count) in [("cube", 64), ("cylinder", 48), ("sphere", 32)] {
        let found =
            voxels(&figure_under(&[("shape", shape.into()), ("color", vec![1, 2, 3, 255]), place.clone()]));
        assert_eq!(found.values().filter(|&&color| color == [1, 2, 3]).count(), count, "{shape}");
    }
}

#[test]
fn a_layer_can_subtract_paint_or_intersect() {
    let place = matrix(Mat4::from_translation(Vec3::X * 4.0) * Mat4::from_scale(Vec3::splat(2.0)));
    for (mode, left, painted) in [(2, 5, 0), (4, 7, 2), (6, 2, 0)] {
        let entries = [
            ("shape", "cube".into()),
            ("color", vec![1, 2, 3, 255]),
            ("mode", words(&[mode])),
            place.clone(),
        ];
        let found = voxels(&figure_under(&entries));
        assert_eq!(
            (found.len(), found.values().filter(|&&color| color == [1, 2, 3]).count()),
            (left, painted)
        );
    }
}
