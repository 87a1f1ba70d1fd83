//! Files that are cut, damaged or misnamed. `tests/faults` has those that ask for too much.

use voxcade_harness::Sandbox;

use super::{read, try_read, voxels};
use crate::model_files::qubicle::{Flags, Matrix};
use crate::model_files::{figures, gzip, qubicle, schem, vxm, words};

#[test]
fn every_prefix_of_a_binary_file_is_refused() {
    for (name, bytes) in figures().into_iter().filter(|(name, _)| !name.ends_with(".qef")) {
        assert_eq!(
            (0..bytes.len()).find(|&length| try_read(&name, &bytes[..length]).is_ok()),
            None,
            "{name}"
        );
    }
}

#[test]
fn every_prefix_of_a_qef_is_refused_or_warned_of_unless_it_ends_with_a_voxels_line() {
    let text = qubicle::qef();
    for prefix in (0..text.len()).map(|length| &text[..length]) {
        let is_silent = try_read("a.qef", prefix.as_bytes()).is_ok_and(|loaded| loaded.warnings.is_empty());
        let ends_a_voxel = prefix.ends_with(['\r', '\n']) && prefix.lines().count() > 8;
        assert_eq!(is_silent, ends_a_voxel, "{prefix}");
    }
}

#[test]
fn a_qb_in_which_goxel_has_counted_an_empty_layer_is_read_with_a_warning() {
    let one_short = |flags: Flags| {
        let mut bytes = qubicle::qb(flags, &[Matrix::figure("", [0; 3])]);
        bytes[20] = 2;
        try_read("a.qb", &bytes)
    };
    let loaded = one_short(Flags { reverses_z: true, ..Flags::default() }).unwrap();
    assert!(voxels(&loaded.scene).len() == 7 && loaded.warnings[0].contains("1 of the 2 matrices"));
    assert!(one_short(Flags::default()).is_err());
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let deep_lists =
        [vec![schem::COMPOUND, 0, 0], schem::tag(9, "", &[9, 0, 0, 0, 1].repeat(100_000))].concat();
    let list_of_ends = schem::compound("", &[schem::tag(9, "", &[0, 0, 0, 0, 1])]);
    let mcedit = schem::compound("Schematic", &[schem::tag(7, "Blocks", &[0; 4])]);
    let cases = [
        ("a.qb", Vec::new(), "the file is empty"),
        ("a.qb", "some notes on the quarterback".into(), "it does not start as one"),
        ("a.gox", "version https://git-lfs.github.com/spec/v1".into(), "git lfs pull"),
        ("a.gox", [b"GOX ".into(), words(&[3])].concat(), "unknown version 3"),
        ("a.vxm", vxm::file(14, &[]), "unknown version 14"),
        ("a.qef", qubicle::qef().replace("3 0 0 0 126", "4 0 0 0 126").into(), "line 13 should be a voxel"),
        ("a.cub", words(&[1, 1, 1, 9]), "longer than its stated size"),
        ("a.vox", words(&[2, 2, 2, 0]), "cannot read this Slab6 file: it is cut short"),
        ("a.schem", gzip(&deep_lists), "tags nest deeper than the limit"),
        ("a.schem", gzip(&list_of_ends), "its NBT is cut short or damaged"),
        ("a.schem", gzip(&mcedit), "MCEdit's older format"),
        ("a.schem", schem::file(2, [1; 3], &[("stone", 0)], &[1]), "a block is not in its palette"),
    ];
    let sandbox = Sandbox::default();
    for (name, bytes, cause) in cases {
        sandbox.write(name, bytes);
        sandbox
            .run(&format!("voxbake export {name} -o out.vox"))
            .fails(1, &[&format!("{name}: error: "), cause]);
    }
    assert!(!sandbox.path("out.vox").exists());
}

#[test]
fn a_misnamed_file_is_told_by_its_signature() {
    let bytes = vxm::file(12, &[("", true)]);
    for name in ["a.vox", "a.qb", "a.gox"] {
        assert_eq!(voxels(&read(name, &bytes)).len(), 7);
    }
}
