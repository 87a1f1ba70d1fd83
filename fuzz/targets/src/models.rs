//! `.vox` files, and the exporters.

use std::path::Path;

use pipeline::View;
use pipeline::export::{Format, Playback, Settings, export_model};
use pipeline::formats::{PNG, VOX};
use voxcade_pack::{MeshMode, Model, Pack};
use voxcade_voxel::vox;

use crate::fixture;

pub const RIGGED: &[u8] = include_bytes!("../../../tests/fixtures/rig/crane.vox");
/// The moment that is laid onto the grid, in seconds.
const MOMENT: f32 = 0.6;
/// A part that is scaled further takes too long for a fuzzer to fill.
const LARGEST_FILLED: f32 = 8.0;

pub fn samples() -> Vec<Vec<u8>> {
    let released = ["source/signpost.vox", "source/boss.vox", "painter/ship.vox"].map(fixture);
    released.into_iter().chain([RIGGED.into()]).collect()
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
    let playback = Playback { fps: Some(1.0), ..Playback::default() };
    let mut settings =
        Settings { view: View::thumbnail(4), occlusion: true, playback, ..Settings::new(format) };
    let mut files = export_model(pack, name, &settings, Path::new("out/model")).unwrap_or_default();
    if [&PNG, &VOX].contains(&format) && pack.model(name).is_ok_and(|model| has_modest_rig(&model)) {
        settings.playback.time = Some(MOMENT);
        settings.sheet = Some(2);
        files.extend(export_model(pack, name, &settings, Path::new("out/pose")).unwrap_or_default());
    }
    assert!(files.iter().all(|(path, _)| path.parent() == Some(Path::new("out"))));
}

fn has_modest_rig(model: &Model) -> bool {
    let Some(first) = model.clip_names().first().copied() else { return false };
    let transforms = model.transforms(&model.pose(first, MOMENT));
    let mut numbers = transforms.iter().flat_map(|transform| transform.columns[..3].as_flattened());
    !model.rig_clips.is_empty() && numbers.all(|number| number.abs() <= LARGEST_FILLED)
}
