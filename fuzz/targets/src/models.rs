//! `.vox` files, and the exporters.

use std::path::Path;

use pipeline::View;
use pipeline::export::{Format, Settings, export_model};
use voxcade_pack::{MeshMode, Pack};
use voxcade_voxel::vox;

use crate::fixture;

pub fn samples() -> Vec<Vec<u8>> {
    ["source/signpost.vox", "source/boss.vox", "painter/ship.vox"].map(fixture).into()
}

/// What is read can be saved and read again, and bakes to a sound pack.
pub fn vox(bytes: &[u8]) -> bool {
    let Ok(vox::Loaded { scene, .. }) = vox::read(bytes) else { return false };
    assert_eq!(vox::read(&vox::write(&scene)).unwrap().scene.models, scene.models);
    let pack =
        pipeline::pack_of_scene(&scene, MeshMode::ALL[bytes.len() % MeshMode::ALL.len()], true).unwrap();
    pack.verify().unwrap();
    export(&pack, "");
    true
}

/// Exports a model in every format that takes it.
fn export(pack: &Pack, name: &str) {
    for format in Format::exports() {
        export_as(format, pack, name);
    }
}

pub fn export_as(format: &'static Format, pack: &Pack, name: &str) {
    let settings = Settings { view: View::thumbnail(4), occlusion: true, ..Settings::new(format) };
    let files = export_model(pack, name, &settings, Path::new("out/model")).unwrap_or_default();
    assert!(files.iter().all(|(path, _)| path.parent() == Some(Path::new("out"))));
}
