//! What marks a folder of emitted files, so that no command takes them for sources.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// It lists every emitted file.
pub const INDEX_FILE: &str = "index.json";
/// It holds new files until all are whole, and stays behind if a build is killed.
pub const STAGING_FOLDER: &str = ".voxbake-staging";
/// How far into an index its generator is named, however it is indented.
const MARK_REACH: u64 = 64;

/// Whether `folder` has an index that voxbake wrote, damaged or not.
pub fn has_index(folder: &Path) -> bool {
    let mut start = Vec::new();
    let is_read =
        File::open(folder.join(INDEX_FILE)).and_then(|file| file.take(MARK_REACH).read_to_end(&mut start));
    start.retain(|byte| !byte.is_ascii_whitespace());
    is_read.is_ok() && String::from_utf8_lossy(&start).contains(r#""generator":"voxbake""#)
}

pub fn is_emit_folder(folder: &Path) -> bool {
    folder.join(INDEX_FILE).is_file() && has_index(folder) || folder.join(STAGING_FOLDER).exists()
}
