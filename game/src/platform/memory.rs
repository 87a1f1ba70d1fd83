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
        None => Err(Failure::in_file(path, "there is no such file")),
    })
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
        let mut whole = read(&self.0)?;
        whole.extend_from_slice(bytes);
        change(&self.0, Some(whole));
        Ok(())
    }

    pub fn sync(&self) -> Result<(), Failure> {
        Ok(())
    }
}
