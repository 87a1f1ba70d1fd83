//! The painter's own readers.

use std::fs;

use tempfile::TempDir;
use voxcade_voxel::vox;
use voxpaint::files::palettes;
use voxpaint::files::recovery::RecoveryFile;

use crate::fixture;

pub fn palette_samples() -> Vec<Vec<u8>> {
    vec![
        "GIMP Palette\nName: é\n#\n255 128 0 orange\n".into(),
        "; a\n#f80, 0x102030\nff8000 // b\n".into(),
        "JASC-PAL\r\n0100\r\n1\r\n255 128 0\r\n".into(),
        b"RIFF\x14\0\0\0PAL data\x08\0\0\0\0\x03\x01\0\xff\x80\0\0".into(),
        b"ASEF\0\x01\0\0\0\0\0\x01\0\x01\0\0\0\x0e\0\x01\0\0Gray\x3f\0\0\0\0\x02".into(),
    ]
}

pub fn palette(bytes: &[u8]) -> bool {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("colors.txt");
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
    let (mut found, problems) = RecoveryFile::find(folder.path());
    let recovery = found.pop();
    assert!(fs::read(&path).unwrap() == bytes && recovery.is_some() == problems.is_empty());
    let Some(recovery) = recovery else { return false };
    let scene = recovery.document.to_scene();
    assert_eq!(vox::read(&vox::write(&scene)).unwrap().scene.models, scene.models);
    true
}
