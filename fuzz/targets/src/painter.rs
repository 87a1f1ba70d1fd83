//! The painter's own readers.

use std::fs;

use tempfile::TempDir;
use voxcade_voxel::vox;
use voxpaint::files::palettes;
use voxpaint::files::recovery::RecoveryFile;

use crate::fixture;

pub fn palette_samples() -> Vec<Vec<u8>> {
    vec!["GIMP Palette\nName: é\n#\n255 128 0 orange\n".into(), "; a\n#f80, 0x102030\nff8000 // b\n".into()]
}

pub fn palette(bytes: &[u8]) -> bool {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("colors.hex");
    fs::write(&path, bytes).unwrap();
    palettes::load(&path).inspect(|colors| assert!((1..=255).contains(&colors.len()))).is_ok()
}

pub fn recovery_samples() -> Vec<Vec<u8>> {
    vec![fixture("painter/recovery.vox")]
}

/// A recovery file is offered or reported, is left as it is, and can be saved without losing a voxel.
pub fn recovery(bytes: &[u8]) -> bool {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("1-1.vox");
    fs::write(&path, bytes).unwrap();
    let (recovery, problems) = RecoveryFile::find(folder.path());
    assert!(fs::read(&path).unwrap() == bytes && recovery.is_some() == problems.is_empty());
    let Some(recovery) = recovery else { return false };
    let scene = recovery.document.to_scene();
    assert_eq!(vox::read(&vox::write(&scene)).unwrap().scene.models, scene.models);
    true
}
