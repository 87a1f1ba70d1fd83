//! The folder in which every run is recorded.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::paths::{self, slug};
use crate::failure::Failure;
use crate::platform::files;
use crate::words::local_date;

/// The one recording that `--dev` keeps.
pub fn dev_path() -> PathBuf {
    paths::replays().join("dev.vxreplay")
}

/// Makes a file that is named after a level and a date, and has `bytes` in it.
pub fn create(level: &str, date: u64, bytes: &[u8]) -> Result<PathBuf, Failure> {
    let stem = format!("{}_{}", slug(level), local_date(date, "%Y-%m-%d_%H-%M-%S"));
    let mut path = paths::replays().join(format!("{stem}.vxreplay"));
    let mut count = 1;
    while !files::write_new(&path, bytes)? {
        count += 1;
        path = paths::replays().join(format!("{stem}_{count}.vxreplay"));
    }
    Ok(path)
}

/// All of them, the latest first.
pub fn list() -> Vec<PathBuf> {
    let mut paths = files::list(&paths::replays(), "vxreplay");
    paths.sort_by_cached_key(|path| Reverse(date_in_name(path)));
    paths
}

fn date_in_name(path: &Path) -> Option<String> {
    let (_level, date) = path.file_stem()?.to_str()?.split_once('_')?;
    Some(date.to_owned())
}
