//! Files in memory. In a browser each change is passed on to the page, which stores it, and the page
//! passes on the changes of other tabs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::failure::Failure;

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

/// Takes a change that is stored already. A file with no bytes has been deleted.
pub fn mirror(path: &Path, bytes: Option<Vec<u8>>) {
    FILES.with_borrow_mut(|files| match bytes {
        Some(bytes) => files.insert(path.to_owned(), bytes),
        None => files.remove(path),
    });
}

/// Takes bytes that another tab has appended at `offset`. A file with a gap before them stays as it is.
#[cfg(target_family = "wasm")]
pub fn mirror_piece(path: &Path, offset: usize, bytes: &[u8]) {
    FILES.with_borrow_mut(|files| {
        if let Some(file) = files.get_mut(path)
            && file.len() == offset
        {
            file.extend_from_slice(bytes);
        }
    });
}

fn change(path: &Path, bytes: Option<Vec<u8>>) {
    #[cfg(target_family = "wasm")]
    super::page::store(&path.to_string_lossy(), bytes.clone());
    mirror(path, bytes);
}

pub fn data_dir() -> PathBuf {
    PathBuf::new()
}

pub fn exists(path: &Path) -> bool {
    FILES.with_borrow(|files| files.contains_key(path))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_start(path, usize::MAX)
}

pub fn read_start(path: &Path, length: usize) -> Result<Vec<u8>, Failure> {
    FILES.with_borrow(|files| match files.get(path) {
        Some(bytes) => Ok(bytes[..length.min(bytes.len())].to_vec()),
        None => Err(missing(path)),
    })
}

fn missing(path: &Path) -> Failure {
    Failure::in_file(path, "there is no such file")
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    change(path, Some(bytes.to_vec()));
    Ok(())
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, Failure> {
    if exists(path) {
        return Ok(false);
    }
    write(path, bytes)?;
    Ok(true)
}

pub fn rename(path: &Path, to: &Path) -> Result<(), Failure> {
    write(to, &read(path)?)?;
    remove(path)
}

pub fn remove(path: &Path) -> Result<(), Failure> {
    change(path, None);
    Ok(())
}

pub fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let is_listed = |path: &&PathBuf| {
        path.parent() == Some(folder) && path.extension().is_some_and(|own| own == extension)
    };
    FILES.with_borrow(|files| files.keys().filter(is_listed).cloned().collect())
}

/// The end of a file that grows. The page stores each addition as a piece of its own.
pub struct Tail(PathBuf);

impl Tail {
    #[cfg(test)]
    pub fn create(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        write(path, bytes)?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self, Failure> {
        Ok(Self(path.to_owned()))
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        if bytes.is_empty() {
            return Ok(());
        }
        let offset = FILES.with_borrow_mut(|files| {
            let file = files.get_mut(&self.0).ok_or_else(|| missing(&self.0))?;
            let offset = file.len();
            file.extend_from_slice(bytes);
            Ok::<_, Failure>(offset)
        })?;
        // After a piece has been refused, only the whole file closes the gap.
        if self.store_piece(offset, bytes) { Ok(()) } else { self.sync() }
    }

    #[cfg(target_family = "wasm")]
    fn store_piece(&self, offset: usize, bytes: &[u8]) -> bool {
        super::site::append(&self.0.to_string_lossy(), offset, bytes.to_vec())
    }

    #[cfg(not(target_family = "wasm"))]
    fn store_piece(&self, _offset: usize, _bytes: &[u8]) -> bool {
        true
    }

    /// Stores the file whole, in place of its pieces.
    pub fn sync(&self) -> Result<(), Failure> {
        change(&self.0, Some(read(&self.0)?));
        Ok(())
    }
}
