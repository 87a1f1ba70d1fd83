//! Files on a disk. `memory.rs` offers the same functions.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;

pub fn data_dir() -> PathBuf {
    super::shipped_name().map_or_else(voxcade_files::data_dir, voxcade_files::data_dir_of)
}

fn cannot(action: &str, path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| Failure::in_file(path, format!("cannot {action}: {cause}"))
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    Ok(voxcade_files::read(path)?)
}

/// The first bytes of a file.
pub fn read_start(path: &Path, length: usize) -> Result<Vec<u8>, Failure> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut start));
    read.map(|_| start).map_err(cannot("read it", path))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    Ok(voxcade_files::write(path, bytes)?)
}

/// Writes a file unless one of that name exists, and says whether it did.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, Failure> {
    Ok(voxcade_files::write_new(path, bytes)?)
}

pub fn rename(path: &Path, to: &Path) -> Result<(), Failure> {
    fs::rename(path, to).map_err(cannot("move it", path))
}

pub fn remove(path: &Path) -> Result<(), Failure> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cannot("delete it", path)(cause)),
        _ => Ok(()),
    }
}

/// The files of a folder that have an extension, in the order of their names.
pub fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    paths.sort();
    paths
}

/// The end of a file that grows.
pub struct Tail {
    file: File,
    path: PathBuf,
}

impl Tail {
    /// Replaces a file with one that starts with `bytes`.
    pub fn create(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        Ok(Self { file: voxcade_files::begin(path, bytes)?, path: path.to_owned() })
    }

    pub fn open(path: &Path) -> Result<Self, Failure> {
        let file = File::options().append(true).open(path).map_err(cannot("write it", path))?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.file.write_all(bytes).map_err(cannot("write it", &self.path))
    }

    /// Waits until all that was appended is on the disk.
    pub fn sync(&self) -> Result<(), Failure> {
        // A device such as /dev/null cannot be synced, and needs no syncing.
        if self.path.is_file() {
            self.file.sync_all().map_err(cannot("write it", &self.path))
        } else {
            Ok(())
        }
    }
}
