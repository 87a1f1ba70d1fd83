//! Telling that a file is unchanged without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::digest::Digest;

/// Dates move in ticks of up to 16 ms, so a file that changed more lately could change again unseen.
const SETTLED: Duration = Duration::from_millis(50);

/// The digest of each file's bytes, for as long as the file has that stamp.
pub type FileDigests = HashMap<FileStamp, Digest>;

/// A hash of the path, length, dates and inode of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileStamp([u8; 16]);

impl FileStamp {
    /// Whether stamps also tell of an edit that puts the old date back. Only Unix keeps a date for that.
    pub const SEES_ALL_EDITS: bool = cfg!(unix);

    /// The stamp of a source, if it can be trusted to tell of the next change.
    pub fn settled(path: &Path) -> Option<Self> {
        Self::settled_by(SystemTime::now(), path, &path.metadata().ok()?)
    }

    /// The same for a file that was looked at after `time`.
    pub fn settled_by(time: SystemTime, path: &Path, file: &Metadata) -> Option<Self> {
        let age = time.duration_since(changed(file)?).ok()?;
        if age > SETTLED { Self::of(path, file) } else { None }
    }

    /// The stamp of a file, unless its file system counts in whole seconds.
    pub fn of(path: &Path, file: &Metadata) -> Option<Self> {
        let changed = changed(file)?.duration_since(UNIX_EPOCH).ok()?;
        if changed.subsec_nanos() == 0 {
            return None;
        }
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        let numbers = [file.len(), identity(file), changed.as_nanos() as u64, modified.as_nanos() as u64];
        let described = [bytemuck::cast_slice(&numbers), path.as_os_str().as_encoded_bytes()].concat();
        Digest::of_bytes(&described).as_bytes().first_chunk().copied().map(Self)
    }

    /// One digest for many stamps.
    pub fn digest_of(stamps: &[Self]) -> Digest {
        let bytes: Vec<[u8; 16]> = stamps.iter().map(|stamp| stamp.0).collect();
        Digest::of_bytes(bytes.as_flattened())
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

/// What tells a file or a folder from another that has taken its name.
#[cfg(unix)]
pub fn identity(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

/// What tells a file or a folder from another that has taken its name.
#[cfg(not(unix))]
pub fn identity(file: &Metadata) -> u64 {
    let created = file.created().ok().and_then(|date| date.duration_since(UNIX_EPOCH).ok());
    created.unwrap_or_default().as_nanos() as u64
}
