//! Files that a release wrote still open, and mean what they meant.

use voxcade_harness::{Sandbox, repository};
use voxcade_voxel::Clip;
use voxpaint::files::{self, settings::Settings};
use voxpaint::tools::Tool;

use crate::documents::{outline, shown};
use crate::painter::Painter;

#[test]
fn the_first_ship_keeps_its_parts_points_and_clip() {
    let files::Loaded { document: ship, warnings } =
        files::open(&repository("tests/fixtures/v1/painter/ship.vox")).unwrap();
    assert_eq!(warnings, [""; 0]);
    assert_eq!(outline(&ship), ["hull", "muzzle", "engine", "flames"]);
    assert_eq!([0, 1].map(|frame| shown(&ship, frame).count()), [392, 400]);
    assert_eq!(
        [1, 2, 3].map(|node| ship.pivot(&[node], 0)),
        [[0.0, 11.0, 2.0], [2.0, -8.0, 2.0], [0.0, -8.0, 0.5]]
    );
    assert!(ship.node(&[1]).unwrap().is_attachment() && ship.scene.palette()[41].emission > 0);
    assert_eq!(ship.scene.clips(), [Clip::new("idle", 0, 1, 10.0, true)]);
}

#[test]
fn the_first_settings_and_recovery_file_are_taken_up() {
    let sandbox = Sandbox::default();
    for (from, to) in [("voxpaint.json", "voxpaint.json"), ("recovery.vox", "recovery/1-1.vox")] {
        let bytes = std::fs::read(repository("tests/fixtures/v1/painter").join(from)).unwrap();
        voxcade_files::write(&sandbox.data_dir().join(to), &bytes).unwrap();
    }
    assert!(Settings::load(&sandbox.data_dir()).0.recent[0].ends_with("ship.vox"));
    let mut painter = Painter::start(sandbox);
    painter.press("Recover");
    painter.keys("Q");
    assert_eq!((painter.cells().count(), painter.app().workspace.tool), (393, Tool::Cylinder));
    assert!(painter.app().is_modified() && painter.app().path().unwrap().ends_with("ship.vox"));
}

#[test]
fn a_newer_recovery_file_is_refused_by_version_and_left_alone() {
    let sandbox = Sandbox::default();
    let mut newer = std::fs::read(repository("tests/fixtures/v1/painter/recovery.vox")).unwrap();
    let version = newer.windows(11).position(|text| text == br#""version":1"#).unwrap();
    newer[version + 10] = b'2';
    sandbox.write("1-1.vox", &newer);
    let (recovery, problems) = files::recovery::RecoveryFile::find(&sandbox.path(""));
    assert!(recovery.is_empty() && problems[0].to_string().contains("a newer release"), "{problems:?}");
    assert!(sandbox.read("1-1.vox") == newer);
}
