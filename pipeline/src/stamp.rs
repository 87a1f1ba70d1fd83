//! Telling that a file is unchanged without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// Dates move in ticks of up to 16 ms, so a file that changed more lately could change again unseen.
const SETTLED: Duration = Duration::from_millis(50);

/// A hash of the path, length, dates and inode of a file, or of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp([u64; 2]);

impl Stamp {
    /// Whether stamps also tell of an edit that puts the old date back. Only Unix keeps a date for that.
    pub const SEE_ALL_EDITS: bool = cfg!(unix);

    /// The stamp of a source, if it can be trusted to tell of the next change.
    pub fn settled(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        let is_settled = changed(&file)?.elapsed().is_ok_and(|age| age > SETTLED);
        Self::of(path, &file).filter(|_| is_settled)
    }

    /// The stamp of a file, unless its file system counts in whole seconds.
    pub fn of(path: &Path, file: &Metadata) -> Option<Self> {
        let changed =
            changed(file)?.duration_since(UNIX_EPOCH).ok().filter(|date| date.subsec_nanos() != 0)?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        let numbers = [file.len(), identity(file), changed.as_nanos() as u64, modified.as_nanos() as u64];
        Some(Self::hash(&[bytemuck::cast_slice(&numbers), path.as_os_str().as_encoded_bytes()].concat()))
    }

    /// One for several files, if each has one.
    pub fn of_all(stamps: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let all: Vec<_> = stamps.into_iter().map(|stamp| Some(stamp?.0)).collect::<Option<_>>()?;
        Some(if let [only] = all[..] { Self(only) } else { Self::hash(bytemuck::cast_slice(&all)) })
    }

    /// The stamp of something that is not a file.
    pub fn hash(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(&blake3::hash(bytes).as_bytes()[..16]))
    }
}

#[cfg(unix)]
fn changed(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    UNIX_EPOCH.checked_add(Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32))
}

#[cfg(not(unix))]
fn changed(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok()
}

#[cfg(unix)]
fn identity(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> u64 {
    let created = file.created().ok().and_then(|date| date.duration_since(UNIX_EPOCH).ok());
    created.unwrap_or_default().as_nanos() as u64
}
