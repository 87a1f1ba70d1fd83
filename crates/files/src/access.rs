//! Reading and writing whole files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::devices::{is_device, refuse_mistaken_device};
use crate::rename::rename;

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
    refuse_mistaken_device(path)?;
    let file = fs::File::open(path)?;
    let mut bytes = Vec::new();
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
    replace(path, sync, fill).map_err(|cause| write_error(path, cause))
}

/// Writes a file whole unless one of that name exists, and says whether it did.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, FileError> {
    let persist = |file: NamedTempFile| file.persist_noclobber(path).map_err(|error| error.error);
    match temporary(path.parent().unwrap_or(path), |file| file.write_all(bytes)).and_then(persist) {
        Ok(_) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists && path.exists() => Ok(false),
        Err(cause) => Err(write_error(path, cause)),
    }
}

fn temporary(folder: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().prefix(".voxcade-").suffix(".tmp").make_in(folder, create)?;
    fill(file.as_file_mut())?;
    Ok(file)
}

/// Where the bytes of a write are before it ends.
enum Filled {
    /// In a device or a pipe, such as /dev/null, which a rename would replace with a plain file.
    Device(fs::File),
    /// In a hidden file beside `target`, which is the path with its links followed.
    Temporary { file: NamedTempFile, target: PathBuf },
}

fn fill_beside(
    path: &Path,
    sync: bool,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<Filled> {
    refuse_mistaken_device(path)?;
    let existing = fs::metadata(path).ok();
    if is_device(path) || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        let mut device = fs::File::options().write(true).open(path)?;
        fill(&mut device)?;
        return Ok(Filled::Device(device));
    }
    let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let file = temporary(target.parent().unwrap_or(&target), fill)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    if sync {
        file.as_file().sync_all()?;
    }
    Ok(Filled::Temporary { file, target })
}

fn replace(
    path: &Path,
    sync: bool,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<fs::File> {
    match fill_beside(path, sync, fill)? {
        Filled::Device(device) => Ok(device),
        Filled::Temporary { file, target } => {
            let (file, temporary) = file.into_parts();
            put_in_place(temporary, &target)?;
            if sync {
                sync_folder_of(&target);
            }
            Ok(file)
        }
    }
}

/// `tempfile`'s own `persist` cannot replace a file that is open on Windows.
fn put_in_place(mut temporary: TempPath, target: &Path) -> io::Result<()> {
    rename(&temporary, target)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Not every system can sync a folder, and the file is whole either way.
fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(fs::File::open) {
        folder.sync_all().ok();
    }
}

/// A file that is written in full but does not have its name yet. Dropping it leaves the old file.
///
/// A command that writes several files stages them all and then commits them all, so that a full disk or
/// a bad path leaves no mix of old and new.
pub struct Staged {
    path: PathBuf,
    sync: bool,
    /// None for a device or a pipe, which has had its bytes already.
    rename: Option<Rename>,
}

struct Rename {
    from: TempPath,
    to: PathBuf,
}

/// The first half of [`write_with`]. It keeps no file open, so any number can wait at once.
pub fn stage(
    path: &Path,
    sync: bool,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<Staged, FileError> {
    let rename = match fill_beside(path, sync, fill).map_err(|cause| write_error(path, cause))? {
        Filled::Device(_) => None,
        Filled::Temporary { file, target } => Some(Rename { from: file.into_temp_path(), to: target }),
    };
    Ok(Staged { path: path.to_owned(), sync, rename })
}

impl Staged {
    /// The path that it was staged for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in the old one's place.
    pub fn commit(self) -> Result<(), FileError> {
        let Some(Rename { from, to }) = self.rename else { return Ok(()) };
        put_in_place(from, &to).map_err(|cause| write_error(&self.path, cause))?;
        if self.sync {
            sync_folder_of(&to);
        }
        Ok(())
    }
}

fn write_error(path: &Path, cause: io::Error) -> FileError {
    FileError { path: path.to_owned(), action: "write it", cause }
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

    #[test]
    fn a_staged_file_replaces_the_old_one_only_when_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, b"old").unwrap();
        drop(stage(&path, true, |file| file.write_all(b"dropped")).unwrap());
        let staged = stage(&path, true, |file| file.write_all(b"new")).unwrap();
        assert_eq!(read(&path).unwrap(), b"old");
        staged.commit().unwrap();
        assert_eq!(read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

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
