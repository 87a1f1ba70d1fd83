//! Levels of detail.

use glam::Vec3;
use voxcade_harness::Sandbox;
use voxcade_pack::MeshMode;

use crate::art::{model, robot, speckled, vox_of};
use crate::glb_file::{Glb, Triangle, bounds, volume};
use crate::project::Project;

fn exported(file: &[u8], flags: &str) -> Glb {
    let sandbox = Sandbox::default();
    sandbox.write("a.vox", file);
    sandbox.run(&format!("voxbake export a.vox -o a.glb {flags}")).ok();
    Glb::new(&sandbox.read("a.glb"))
}

fn green_share(triangles: &[Triangle]) -> f32 {
    let area = |triangle: &Triangle| {
        let [a, b, c] = triangle.corners.map(Vec3::from);
        (b - a).cross(c - a).length()
    };
    let green: f32 = triangles.iter().filter(|triangle| triangle.color == [0, 255, 0]).map(area).sum();
    green / triangles.iter().map(area).sum::<f32>()
}

#[test]
fn a_level_has_wider_voxels_and_the_same_scale_and_origin() {
    let file = vox_of(speckled([16, 16, 8], 3));
    for mode in MeshMode::ALL.iter().map(|mode| mode.name()) {
        let level =
            |level: u32| exported(&file, &format!("--lod {level} --mesh {mode} --scale 0.5 --origin bottom"));
        let levels = [0, 1, 2, 3].map(|number| level(number).triangles());
        for (number, triangles) in levels.iter().enumerate() {
            assert_eq!(bounds(triangles), [[-4.0, 0.0, -4.0], [4.0, 4.0, 4.0]], "{mode} {number}");
            let width = 0.5 * (1 << number) as f32;
            let mut coordinates = triangles.iter().flat_map(|triangle| triangle.corners).flatten();
            assert!(coordinates.all(|coordinate| coordinate % width == 0.0), "{mode} {number}");
        }
        assert!(levels[1].len() < levels[0].len() / 4, "{mode}");
    }
}

#[test]
fn a_thin_pole_is_kept_and_a_model_stays_on_the_ground() {
    let mast = vox_of(model([8, 8, 32], |[x, y, z]| u8::from(z < 4 || [x, y] == [3, 5])));
    let triangles = exported(&mast, "--lod 2 --origin bottom").triangles();
    assert_eq!(bounds(&triangles), [[-4.0, 0.0, -4.0], [4.0, 32.0, 4.0]]);
    assert_eq!(volume(&triangles), f64::from(8 * 8 * 4 + 4 * 4 * 28));
    let odd = exported(&vox_of(model([2, 6, 3], |_| 1)), "--lod 2 --origin bottom");
    assert_eq!(bounds(&odd.triangles()), [[-2.0, 0.0, -4.0], [2.0, 4.0, 4.0]]);
}

#[test]
fn the_colours_are_those_of_the_surface_in_about_their_shares() {
    let share = |drawn| green_share(&exported(&vox_of(drawn), "--lod 2").triangles());
    let is_skin = |cell: [u8; 3]| cell.iter().any(|&c| c == 0 || c == 15);
    assert_eq!(share(model([16; 3], |cell| if is_skin(cell) { 2 } else { 1 })), 1.0);
    // One stripe in four is green, and so never has the most of a wide voxel.
    let striped = share(model([16; 3], |[x, y, z]| if (x + y + z) % 4 == 0 { 2 } else { 1 }));
    assert!((0.15..0.35).contains(&striped), "{striped}");
}

#[test]
fn parts_points_and_clips_stay() {
    let [full, coarse] = ["", "--lod 1"].map(|flags| exported(&robot(), flags));
    for name in ["body", "arm", "visor", "muzzle"] {
        assert_eq!(coarse.placement(name), full.placement(name), "{name}");
    }
    assert_eq!(coarse.track("lift", "lamp", "translation"), full.track("lift", "lamp", "translation"));
}

#[test]
fn the_widest_model_has_every_level() {
    let file = vox_of(model([255, 1, 1], |_| 1));
    for level in [1, 5, 8] {
        let width = f64::from(1 << level);
        assert_eq!(volume(&exported(&file, &format!("--lod {level}")).triangles()), 256.0 * width * width);
    }
}

#[test]
fn a_rule_writes_levels_beside_the_model() {
    let sandbox = Sandbox::default();
    let file = vox_of(speckled([8; 3], 1));
    sandbox.write("src/rock.vox", &file);
    for (lods, levels) in [("2", vec![1, 2]), ("[3]", vec![3])] {
        sandbox.write("src/voxbake.json", format!(r#"{{"rules": [{{"match": "rock", "lods": {lods}}}]}}"#));
        sandbox.run("voxbake build src --emit out").ok();
        assert_eq!(sandbox.files("out").len(), 2 + levels.len());
        for level in levels {
            let emitted = Glb::new(&sandbox.read(&format!("out/rock.lod{level}.glb")));
            assert_eq!(emitted.triangles(), exported(&file, &format!("--lod {level}")).triangles());
        }
    }
}
