//! Reading and writing whole files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The largest file that is read.
const MAX_SIZE: u64 = 1 << 31;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot {action}: {cause}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What was tried.
    pub action: &'static str,
    /// What the system said.
    pub cause: io::Error,
}

/// Reads a whole file, of at most 2 GiB.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_bounded(path).map_err(|cause| FileError { path: path.to_owned(), action: "read it", cause })
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
    let stated = file.metadata()?.len();
    if stated <= MAX_SIZE {
        bytes.try_reserve_exact(stated as usize)?;
        // A pipe or a device states no length, and may never end.
        if file.take(MAX_SIZE + 1).read_to_end(&mut bytes)? as u64 <= MAX_SIZE {
            return Ok(bytes);
        }
    }
    Err(io::Error::other("it is larger than the limit of 2 GiB"))
}

/// Replaces a file so that a crash or a power cut leaves the old one or the new one, whole.
/// It makes missing folders, writes through a symbolic link and keeps the file's permissions.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    begin(path, bytes).map(drop)
}

/// Like [`write`], and keeps the file open at its end. What is added then goes to this very file, even if
/// another program has replaced it meanwhile.
pub fn begin(path: &Path, bytes: &[u8]) -> Result<fs::File, FileError> {
    write_with(path, true, |file| file.write_all(bytes))
}

/// Like [`write`], without waiting for the disk. For files that check themselves and can be made again.
pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, false, |file| file.write_all(bytes)).map(drop)
}

/// Like [`begin`], with what `fill` writes. If that fails, the old file stays.
pub fn write_with(
    path: &Path,
    sync: bool,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<fs::File, FileError> {
    replace(path, sync, fill).map_err(|cause| FileError { path: path.to_owned(), action: "write it", cause })
}

/// Writes a file whole unless one of that name exists, and says whether it did.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, FileError> {
    let persist = |file: NamedTempFile| file.persist_noclobber(path).map_err(|error| error.error);
    match temporary(path.parent().unwrap_or(path), |file| file.write_all(bytes)).and_then(persist) {
        Ok(_) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists && path.exists() => Ok(false),
        Err(cause) => Err(FileError { path: path.to_owned(), action: "write it", cause }),
    }
}

fn temporary(folder: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().prefix(".voxcade-").suffix(".tmp").make_in(folder, create)?;
    fill(file.as_file_mut())?;
    Ok(file)
}

fn replace(
    path: &Path,
    sync: bool,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<fs::File> {
    let existing = fs::metadata(path).ok();
    // A rename would put a plain file in the place of a device or a pipe, such as /dev/null.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        let mut device = fs::File::create(path)?;
        return fill(&mut device).map(|()| device);
    }
    let path = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    let file = temporary(folder, fill)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    if sync {
        file.as_file().sync_all()?;
    }
    let file = file.persist(&path).map_err(|error| error.error)?;
    if sync && let Ok(folder) = fs::File::open(folder) {
        // Not every system can sync a folder, and the file is whole either way.
        folder.sync_all().ok();
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_makes_folders_replaces_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        write(&path, b"one").unwrap();
        write(&path, b"two").unwrap();
        assert_eq!(read(&path).unwrap(), b"two");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
        assert!(write(&path.join("below"), b"").unwrap_err().to_string().contains("below: cannot write it"));
    }

    #[cfg(unix)]
    #[test]
    fn two_files_that_are_begun_under_one_name_never_mix() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let [mut first, mut second] = [b"a", b"b"].map(|start| begin(&path, start).unwrap());
        first.write_all(b"1").unwrap();
        second.write_all(b"2").unwrap();
        assert_eq!(read(&path).unwrap(), b"b2");
    }
}
