//! Whole files, whatever is in them.

use std::path::Path;
use std::time::SystemTime;

use super::error::FileError;

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    Ok(voxcade_files::read(path)?)
}

/// Reads text as people save it.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(voxcade_files::decode_text(&read(path)?))
}

/// Whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Ok(voxcade_files::write(path, bytes)?)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
