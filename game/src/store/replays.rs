//! The folder in which every run is recorded.

use std::path::{Path, PathBuf};

use voxcade_sim::{Header, Progress, Replay};

use super::{files, local_date, slug};
use crate::Failure;

fn folder() -> PathBuf {
    files::data_dir().join("replays")
}

/// The one recording that `--dev` keeps.
pub fn rehearsal() -> PathBuf {
    folder().join("dev.vxreplay")
}

/// Makes a file that is named after a level and a date, and has `bytes` in it.
pub fn create(level: &str, date: u64, bytes: &[u8]) -> Result<PathBuf, Failure> {
    let (stem, mut count) = (format!("{}_{}", slug(level), local_date(date, "%Y-%m-%d_%H-%M-%S")), 1);
    let mut path = folder().join(format!("{stem}.vxreplay"));
    while !files::write_new(&path, bytes)? {
        count += 1;
        path = folder().join(format!("{stem}_{count}.vxreplay"));
    }
    Ok(path)
}

/// All of them, the latest first.
pub fn list() -> Vec<PathBuf> {
    let mut paths = files::list(&folder(), "vxreplay");
    paths.sort_by_cached_key(|path| {
        let date = path.file_stem().and_then(|stem| Some(stem.to_str()?.split_once('_')?.1.to_owned()));
        std::cmp::Reverse(date)
    });
    paths
}

/// What the replay screen says of one.
pub struct Summary {
    pub header: Header,
    pub ticks: usize,
    /// How the run stood at its last snapshot.
    pub end: Progress,
}

impl Summary {
    pub fn read(path: &Path) -> Result<Self, String> {
        let replay = Replay::read(&files::read(path).map_err(|failure| failure.0)?)
            .map_err(|error| error.to_string())?;
        Ok(Self {
            ticks: replay.ticks(),
            end: replay.last_progress().unwrap_or_default(),
            header: replay.header,
        })
    }
}
