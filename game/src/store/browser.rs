//! Files in a browser: all in memory, with each change passed on to the page, which keeps it in
//! IndexedDB. `disk.rs` offers the same functions.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Failure;
use crate::web::page;

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

/// Takes a file without passing it on: one that the page has kept, or one that need not last.
pub fn hold(path: &Path, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), bytes));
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
    let start =
        FILES.with_borrow(|files| files.get(path).map(|bytes| bytes[..length.min(bytes.len())].to_vec()));
    start.ok_or_else(|| Failure::in_file(path, "there is no such file"))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    page::keep(&path.to_string_lossy(), Some(bytes.to_vec()));
    hold(path, bytes.to_vec());
    Ok(())
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, Failure> {
    if exists(path) { Ok(false) } else { write(path, bytes).map(|()| true) }
}

pub fn rename(path: &Path, to: &Path) -> Result<(), Failure> {
    write(to, &read(path)?).and_then(|()| remove(path))
}

pub fn remove(path: &Path) -> Result<(), Failure> {
    page::keep(&path.to_string_lossy(), None);
    FILES.with_borrow_mut(|files| files.remove(path));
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
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Ok(Self(path.to_owned()))
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        if bytes.is_empty() { Ok(()) } else { write(&self.0, &[&read(&self.0)?, bytes].concat()) }
    }

    pub fn sync(&self) -> Result<(), Failure> {
        Ok(())
    }
}
