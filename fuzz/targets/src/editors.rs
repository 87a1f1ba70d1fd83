//! The models of other voxel editors.

#[allow(dead_code)]
#[path = "../../../tests/voxbake/model_files/mod.rs"]
mod model_files;

use model_files::{floats, goxel, words};
use pipeline::formats::Format;
use voxcade_pack::MeshMode;
use voxcade_voxel::vox::{self, Loaded};

/// A larger model only makes the run slower.
const MOST_VOXELS_USED: usize = 20_000;

/// The sound files whose names end so.
pub fn samples(ending: &str) -> Vec<Vec<u8>> {
    let files = model_files::figures().into_iter();
    files.filter(|(name, _)| name.ends_with(ending)).map(|(_, bytes)| bytes).collect()
}

/// Also with a material, a clone and a shape that subtracts.
pub fn goxel_samples() -> Vec<Vec<u8>> {
    let matrix = floats(&[1.0, 0.0, 0.0, 0.0, 0.0].repeat(4)[..16]);
    let chunks = [
        goxel::chunk("MATE", &goxel::dictionary(&[("color", floats(&[0.5; 4]))])),
        goxel::layer(&[(0, [0; 3])], &[("id", words(&[1])), ("material", words(&[0]))]),
        goxel::layer(&[], &[("base_id", words(&[1])), ("mat", matrix.clone())]),
        goxel::layer(&[], &[("shape", "sphere".into()), ("mode", words(&[2])), ("mat", matrix)]),
    ];
    [samples(".gox"), vec![goxel::file(2, &[goxel::figure_block()], &chunks)]].concat()
}

/// What is read keeps its voxels as a `.vox`, a `.gox` and a `.qb`, and bakes to a sound pack.
pub fn read(extension: &str, bytes: &[u8]) -> bool {
    let Ok(Loaded { scene, .. }) = Format::of_source(extension).unwrap().read_scene(bytes) else {
        return false;
    };
    if scene.models.iter().map(|model| model.voxels.len()).sum::<usize>() > MOST_VOXELS_USED {
        return true;
    }
    assert_eq!(vox::read(&vox::write(&scene)).unwrap().scene.models, scene.models);
    let count = scene.flatten(0).count();
    for format in ["gox", "qb"].map(|extension| Format::of_export(extension).unwrap()) {
        // A part at the very edge of the space may have its block or its box past the edge.
        match format.read_scene(&format.write_scene(&scene).unwrap()) {
            Ok(copy) => assert_eq!(copy.scene.flatten(0).count(), count),
            Err(error) => assert!(error.to_string().contains("further from the origin"), "{error}"),
        }
    }
    pipeline::pack_of_scene(&scene, MeshMode::Greedy, true).unwrap().verify().unwrap();
    true
}
