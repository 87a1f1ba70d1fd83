//! The public `.vox` files, from the folder that `VOX_CORPUS` names.

use std::path::PathBuf;

use voxcade_voxel::{Model, Palette, Scene, vox};

/// Each file that can be read.
pub fn files() -> Vec<(PathBuf, Scene)> {
    let folder = std::env::var_os("VOX_CORPUS").expect("VOX_CORPUS must name the folder that holds real/");
    let found = pipeline::model_files(&PathBuf::from(folder).join("real"), &mut Vec::new());
    assert!(!found.is_empty(), "VOX_CORPUS has no .vox files in real/");
    let read = |path: PathBuf| Some((path.clone(), vox::read(&std::fs::read(path).ok()?).ok()?.scene));
    found.into_iter().filter_map(|(_, path)| read(path)).collect()
}

/// Each model that has voxels, with its palette. Nothing glows, as the peers know no glow.
pub fn models() -> Vec<(Model, Palette)> {
    let models = files().into_iter().flat_map(|(_, scene)| {
        let mut palette = scene.palette();
        for swatch in &mut palette.0 {
            swatch.emission = 0;
        }
        scene.models.into_iter().map(move |model| (model, palette))
    });
    models.filter(|(model, _)| !model.voxels.is_empty()).collect()
}

pub fn size(model: &Model) -> [usize; 3] {
    model.size.map(|side| (side as usize).min(voxcade_voxel::MAX_SIDE))
}
