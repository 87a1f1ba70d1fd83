//! `.qb` and `.gox` as exports.

use pipeline::formats::Format;
use voxcade_harness::Sandbox;

use super::{names, node, read, shape, try_read, voxels};
use crate::art::robot;
use crate::model_files::qubicle::{Flags, Matrix, qb};

#[test]
fn an_export_keeps_every_voxel_in_its_place_and_says_what_it_loses() {
    let sandbox = Sandbox::default();
    sandbox.write("robot.vox", robot());
    let original = read("robot.vox", &robot());
    let common = "this format loses every frame but the first; clips; groups; pivots; attachment points and empty parts";
    sandbox
        .run("voxbake export robot.vox -o out/a.qb")
        .fails(0, &[&format!("{common}; hidden parts; materials\n")]);
    sandbox.run("voxbake export robot.vox -o out/a.gox").fails(0, &[&format!("{common}\n")]);

    let qb = read("a.qb", &sandbox.read("out/a.qb"));
    assert_eq!((voxels(&qb), names(&qb)), (voxels(&original), vec!["body", "arm", "lamp", "visor"]));
    let gox = read("a.gox", &sandbox.read("out/a.gox"));
    assert_eq!(voxels(&gox), voxels(&original));
    assert!(node(&gox, "sketch").hidden());
    for (cell, color) in original.flatten(0).iter() {
        assert_eq!(gox.swatch(gox.flatten(0).get(cell)), original.swatch(color));
    }

    sandbox.run("voxbake build").ok();
    for name in ["b.qb", "b.gox"] {
        sandbox.run(&format!("voxbake export baked/main.vxpack --asset robot -o {name}")).ok();
        assert_eq!(shape(&read(name, &sandbox.read(name))), shape(&original));
    }
}

#[test]
fn a_part_that_was_split_is_written_as_one_again() {
    let color = |[x, y, _]: [u32; 3]| (y == 0 || x % 7 == 0).then_some([(x % 5) as u8, 0, 0]);
    let file =
        qb(Flags::default(), &[Matrix { name: "rail", position: [-9, 4, 1], size: [600, 2, 1], color }]);
    let scene = try_read("a.qb", &file).unwrap().scene;
    for extension in ["qb", "gox"] {
        let format = Format::of_export(extension).unwrap();
        assert_eq!(format.losses(&scene), [""; 0]);
        let copy = try_read(extension, &format.write_scene(&scene).unwrap()).unwrap().scene;
        assert_eq!((voxels(&copy), names(&copy)), (voxels(&scene), vec!["rail"]));
    }
}

#[test]
fn a_written_file_that_is_cut_is_refused() {
    let scene = read("robot.vox", &robot());
    for extension in ["qb", "gox"] {
        let bytes = Format::of_export(extension).unwrap().write_scene(&scene).unwrap();
        assert_eq!((0..bytes.len()).find(|&length| try_read(extension, &bytes[..length]).is_ok()), None);
    }
}
