//! Public files of other editors, from the folder that `EDITORS_CORPUS` names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::{Value, json};
use voxcade_voxel::{Rotation, Scene};

use super::{names, read, shape, try_read, voxels};

fn bytes(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("EDITORS_CORPUS")
        .expect("EDITORS_CORPUS must name the folder that holds facts.json");
    std::fs::read(PathBuf::from(folder).join(name)).unwrap()
}

fn open(name: &str) -> Scene {
    read(name, &bytes(name))
}

const TWINS: &[&str] = &[
    "crabby.qbcl",
    "rgb.cub",
    "rgb.qb",
    "rgb.vxm",
    "rgb_small.cub",
    "rgb_small.qb",
    "rgb_small.qbcl",
    "rgb_small.qbt",
    "rgb_small.vxm",
    "robo.qb",
];

#[test]
#[ignore = "needs EDITORS_CORPUS"]
fn real_files_give_their_facts() {
    let all: BTreeMap<String, Value> = serde_json::from_slice(&bytes("facts.json")).unwrap();
    assert!(!all.is_empty());
    for (name, expected) in all {
        let scene = open(&name);
        let mut facts = scene.facts();
        facts.size.sort_unstable();
        let found = json!({
            "voxels": facts.voxels, "sorted_size": facts.size, "colors": BTreeSet::from_iter(voxels(&scene).values()).len(),
            "color_sum": (!name.ends_with("binvox")).then_some(facts.color_sum),
        });
        assert_eq!(found, expected, "{name}");
    }
    assert_eq!(names(&open("robo.qb")), names(&open("robo.vox")));
    assert_eq!(open("teardown.vox").facts().parts, 8);
}

#[test]
#[ignore = "needs EDITORS_CORPUS"]
fn real_files_are_their_vox_twins() {
    for name in TWINS {
        assert_eq!(
            shape(&open(name)),
            shape(&open(&format!("{}.vox", name.split('.').next().unwrap()))),
            "{name}"
        );
    }
    assert_eq!(shape(&open("rgb.qef")), shape(&open("rgb.vox")));
    // Its writer has this format face another way than Goxel does.
    let mut scene = open("rgb.gox");
    let mut turns = (0..128).filter_map(Rotation::from_byte).filter(|turn| !turn.mirrors());
    assert!(turns.any(|turn| {
        scene.root.keys[0].placement.rotation = turn;
        shape(&scene) == shape(&open("rgb.vox"))
    }));
    // Only the `.vox` has colours within.
    let solid = Vec::from_iter(voxels(&open("slab6_vox_test.vox")).into_keys());
    assert_eq!(solid.len(), 2612);
    for name in ["slab6_vox_test.kvx", "slab6_vox_test.kv6"] {
        assert_eq!(Vec::from_iter(voxels(&open(name)).into_keys()), solid, "{name}");
    }
}

#[test]
#[ignore = "needs EDITORS_CORPUS"]
fn the_letter_on_the_front_of_qubicles_own_cube_reads_the_right_way_round() {
    let cube = shape(&open("qubicle.qef"));
    // From the front, +X is on the left.
    let row = |z: i32| -> String {
        let is_red = |x: i32| cube.get(&[x, 7, z]).is_some_and(|color| color[0] > 160 && color[1] < 40);
        [5, 4, 3, 2].map(|x| if is_red(x) { '#' } else { '.' }).iter().collect()
    };
    assert_eq!([6, 5, 4, 3].map(row), [".##.", ".#..", ".##.", ".#.."]);
}

#[test]
#[ignore = "needs EDITORS_CORPUS"]
fn no_prefix_of_a_real_file_gives_half_a_model() {
    let others = [
        "rgb.gox",
        "test.gox",
        "slab6_vox_test.kvx",
        "slab6_vox_test.kv6",
        "slab6_vox_test.vox",
        "teardown.vox",
    ];
    [TWINS, &others].concat().par_iter().for_each(|name| {
        let bytes = bytes(name);
        let whole = voxels(&open(name));
        for length in 0..bytes.len() {
            if let Ok(loaded) = try_read(name, &bytes[..length]) {
                assert!(voxels(&loaded.scene) == whole, "{name}, cut to {length} bytes");
            }
        }
    });
}
