//! Collision shapes.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3};
use voxcade_harness::Sandbox;
use voxcade_voxel::vox;

use crate::art::{model, robot, speckled, vox_of};
use crate::glb_file::{Glb, Triangle, bounds, volume};
use crate::project::Project;

fn solids(file: &[u8], flags: &str) -> Vec<Vec<Triangle>> {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", file);
    sandbox.run(&format!("voxbake export a.vox -o a.glb --collider {flags}")).ok();
    let glb = Glb::new(&sandbox.read("a.glb"));
    assert_eq!(glb.triangles(), []);
    glb.solids()
}

/// Those of the first frame, with Y up, sorted.
fn cells_of(file: &[u8]) -> Vec<[i32; 3]> {
    let cells = vox::read(file).unwrap().scene.flatten(0);
    BTreeSet::from_iter(cells.iter().map(|([x, y, z], _)| [x, z, -1 - y])).into_iter().collect()
}

fn samples() -> Vec<Vec<u8>> {
    let mut files = vec![robot(), vox_of(model([1; 3], |_| 1)), vox_of(model([9, 1, 1], |_| 1))];
    files.extend((0..8).map(|seed| vox_of(speckled([7, 5, 1 + seed], seed))));
    files
}

#[test]
fn boxes_cover_each_voxel_once_and_nothing_else() {
    for file in samples() {
        let mut covered = Vec::new();
        for solid in solids(&file, "boxes") {
            let [low, high] = bounds(&solid).map(|corner| Vec3::from(corner).as_ivec3());
            assert_eq!(volume(&solid), f64::from((high - low).element_product()));
            for x in low.x..high.x {
                for y in low.y..high.y {
                    covered.extend((low.z..high.z).map(|z| [x, y, z]));
                }
            }
        }
        covered.sort_unstable();
        assert_eq!(covered, cells_of(&file));
    }
}

#[test]
fn boxes_are_few_whatever_the_colours() {
    let count = |drawn| solids(&vox_of(drawn), "boxes").len();
    let is_edge = |c: u8| c == 0 || c == 7;
    assert_eq!(count(model([8; 3], |[x, y, z]| 1 + (x + y + z) % 4)), 1);
    let table = model([8; 3], |[x, y, z]| u8::from(z == 7 || is_edge(x) && is_edge(y)));
    assert_eq!(count(table), 5);
    assert_eq!(count(model([8; 3], |cell| u8::from(cell.into_iter().any(is_edge)))), 6);
    assert_eq!(count(model([8; 3], |_| 0)), 0);
}

#[test]
fn a_hull_is_closed_holds_every_voxel_and_rests_on_their_corners() {
    for file in samples() {
        let [hull] = &solids(&file, "hull")[..] else { panic!("not one hull") };
        let offsets = (0..8).map(|bits| IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2));
        let corners_of = |cell: [i32; 3]| offsets.clone().map(move |offset| IVec3::from(cell) + offset);
        let corners: Vec<IVec3> = cells_of(&file).into_iter().flat_map(corners_of).collect();
        let mut edges = BTreeSet::new();
        for triangle in hull {
            let [a, b, c] = triangle.corners.map(|corner| Vec3::from(corner).as_ivec3());
            let normal = (b - a).cross(c - a);
            assert_ne!(normal, IVec3::ZERO);
            assert!([a, b, c].iter().all(|corner| corners.contains(corner)));
            assert!(corners.iter().all(|&corner| (corner - a).dot(normal) <= 0));
            for edge in [[a, b], [b, c], [c, a]] {
                assert!(edges.insert(edge.map(<[i32; 3]>::from)));
            }
        }
        assert!(edges.iter().all(|&[from, to]| edges.contains(&[to, from])));
    }
    assert_eq!(solids(&vox_of(model([5, 4, 3], |_| 1)), "hull")[0].len(), 12);
}

#[test]
fn a_rule_puts_the_collider_beside_the_mesh_in_the_same_place() {
    let sandbox = Sandbox::default();
    sandbox.write("src/robot.vox", robot());
    for (collider, compress) in [("boxes", false), ("hull", true)] {
        let keys = format!(
            r#""collider": "{collider}", "compress": {compress}, "front": "-x", "origin": "bottom", "scale": 0.5"#
        );
        sandbox.write("src/voxbake.json", format!(r#"{{"rules": [{{"match": "robot", {keys}}}]}}"#));
        sandbox.run("voxbake build src --emit out").ok();
        let glb = Glb::new(&sandbox.read("out/robot.glb"));
        let all: Vec<Triangle> = glb.solids().into_iter().flatten().collect();
        assert_eq!(bounds(&all), bounds(&glb.triangles()), "{collider}");
        assert_eq!(glb.named("materials", "collider")["pbrMetallicRoughness"]["baseColorFactor"][3], 0);
    }
}

#[test]
fn an_obj_has_an_object_for_each_box() {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", vox_of(model([3, 1, 1], |[x, ..]| u8::from(x != 1))));
    sandbox.run("voxbake export a.vox -o a.obj --collider boxes --origin bottom").ok();
    let text = sandbox.text("a.obj");
    let lines = |start: &'static str| text.lines().filter(move |line| line.starts_with(start));
    assert_eq!(Vec::from_iter(lines("o ")), ["o box0-convcolonly", "o box1-convcolonly"]);
    assert_eq!([lines("v ").count(), lines("f ").count()], [16, 24]);
    assert!(text.contains("v -1.5 0 -0.5\n") && text.contains("v 1.5 1 0.5\n"), "{text}");
}
