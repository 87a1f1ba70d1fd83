//! Names, places, pivots, hidden parts and materials.

use voxcade_voxel::{Placement, Scene};

use super::{bounds, names, node, read, try_read, voxels};
use crate::model_files::qubicle::{Flags, Matrix, Node, qb, qbcl, qbt};
use crate::model_files::{schem, slab6, vxm};

/// Where the pivot of a node is in the scene. The groups above it have not moved.
fn pivot(scene: &Scene, name: &str) -> [f32; 3] {
    assert_eq!(scene.root.placement_at(0), Placement::default());
    node(scene, name).placement_at(0).point(node(scene, name).pivot().unwrap())
}

#[test]
fn matrices_keep_their_names_and_places() {
    let matrices = [Matrix::figure("tête", [10, 20, 30]), Matrix::figure("foot", [-5, 0, -7])];
    let tree = Node::model(matrices.map(Node::of).into());
    for (name, bytes) in
        [("a.qb", qb(Flags::default(), &matrices)), ("a.qbt", qbt(&tree, false)), ("a.qbcl", qbcl(&tree))]
    {
        let scene = read(name, &bytes);
        assert!(names(&scene).ends_with(&["tête", "foot"]), "{name}");
        assert_eq!(bounds(&scene), [[-14, -7, 0], [4, 32, 21]], "{name}");
    }
}

#[test]
fn a_compound_is_a_group_of_its_children_without_their_merged_copy() {
    let children = [Matrix::figure("left", [0; 3]), Matrix::figure("right", [4, 0, 0])];
    let merged = Matrix { name: "pair", position: [100, 0, 0], size: [8, 2, 3], color: |_| Some([9; 3]) };
    let compound =
        Node { children: children.map(Node::of).into(), pivot: [4.0, 0.0, 1.5], ..Node::of(merged) };
    let tree = Node::model(vec![compound]);
    for (name, bytes) in [("a.qbt", qbt(&tree, false)), ("a.qbcl", qbcl(&tree))] {
        let scene = read(name, &bytes);
        assert_eq!(node(&scene, "pair").children().len(), 2);
        assert_eq!((voxels(&scene).len(), bounds(&scene)), (14, [[-108, 0, 0], [-101, 2, 1]]), "{name}");
        assert_eq!(pivot(&scene, "pair"), [-104.0, 1.5, 0.0]);
        assert_eq!(pivot(&scene, "right"), [-104.0, 0.0, 0.0]);
    }
}

#[test]
fn a_project_keeps_what_is_hidden_and_locked() {
    let hidden = Node { is_hidden: true, ..Node::of(Matrix::figure("sketch", [9, 0, 0])) };
    let locked = Node { is_locked: true, ..Node::of(Matrix::figure("hull", [0; 3])) };
    let scene = read("a.qbcl", &qbcl(&Node::model(vec![hidden, locked])));
    assert!(node(&scene, "sketch").hidden() && node(&scene, "hull").locked());
    assert_eq!((scene.models.len(), voxels(&scene).len()), (2, 7));
}

#[test]
fn voxedit_keeps_layers_glow_and_the_pivot() {
    let scene = read("a.vxm", &vxm::file(12, &[("body", true), ("spare", false)]));
    assert_eq!(names(&scene), ["body", "spare"]);
    assert!(node(&scene, "spare").hidden() && !node(&scene, "body").hidden());
    let glow = |cell| scene.swatch(scene.flatten(0).get(cell)).emission;
    assert_eq!([glow([0, 0, 0]), glow([0, 0, 1])], [0, 255]);
    assert_eq!(scene.root.pivot(), Some([3.0, 0.0, 1.0]));
    assert_eq!(read("a.vxm", &vxm::file(10, &[("", true)])).root.pivot(), Some([1.0, 0.0, 1.0]));
}

#[test]
fn a_surface_is_filled_within_and_keeps_its_hollows_and_its_pivot() {
    let model = slab6::Model { size: [7, 7, 12], color: |cell| (cell != [3, 3, 6]).then_some(0) };
    let expected = voxels(&read("a.vox", &slab6::vox(&model)));
    assert_eq!(expected.len(), 7 * 7 * 12 - 1);
    for (name, bytes) in [("a.kvx", slab6::kvx(&model, 5)), ("a.kv6", slab6::kv6(&model))] {
        let scene = read(name, &bytes);
        assert_eq!(voxels(&scene), expected, "{name}");
        assert_eq!(scene.root.pivot(), Some([1.5, -1.0, -2.0]), "{name}");
    }
}

#[test]
fn blocks_have_materials_and_unknown_ones_are_named() {
    let palette = [("minecraft:glass", 0), ("minecraft:glowstone", 1), ("create:cogwheel[axis=x]", 2)];
    let loaded = try_read("a.schem", &schem::file(3, [3, 1, 1], &palette, &[0, 1, 2])).unwrap();
    let swatch = |x: i32| loaded.scene.swatch(loaded.scene.flatten(0).get([x, -1, 0]));
    assert!(swatch(0).is_glass() && swatch(1).emission > 0 && swatch(2).color == [140, 140, 140, 255]);
    assert_eq!(loaded.notes, ["blocks of unknown colour were made grey: `create:cogwheel`"]);
}

#[test]
fn colours_stay_exact_up_to_255_and_a_long_part_is_split() {
    let rail = |length: u32| {
        let color = |[x, ..]: [u32; 3]| Some([x as u8, (x >> 8) as u8 * 3, 0]);
        qb(Flags::default(), &[Matrix { name: "rail", position: [0; 3], size: [length, 1, 1], color }])
    };
    let exact = voxels(&read("a.qb", &rail(255)));
    assert!(exact.len() == 255 && exact.iter().all(|(cell, color)| *color == [(-1 - cell[0]) as u8, 0, 0]));

    let loaded = try_read("a.qb", &rail(600)).unwrap();
    let note = &loaded.notes[0];
    assert!(
        note.starts_with("its 600 colours were reduced") && note.contains("largest error is 0.00"),
        "{note}"
    );
    assert!(node(&loaded.scene, "rail").is_seamless());
    assert_eq!((loaded.scene.models.len(), loaded.scene.facts().size), (3, [600, 1, 1]));
}

#[test]
fn a_model_with_too_many_runs_to_keep_on_trust_is_read_whole() {
    let color = |[x, y, z]: [u32; 3]| Some([((x + y + z) % 2) as u8, 0, 0]);
    let checkers = Matrix { name: "", position: [0; 3], size: [128, 128, 33], color };
    let facts = read("a.qb", &qb(Flags::default(), &[checkers])).facts();
    assert_eq!((facts.voxels, facts.color_sum[0]), (128 * 128 * 33, 128 * 64 * 33));
}
