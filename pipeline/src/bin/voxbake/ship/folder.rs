//! The folder that is shipped. A hidden list says which of its files are ours to replace.

use std::fs;
use std::path::{Path, PathBuf};

use pipeline::{Diagnostic, SHIPPED_LIST};

use crate::outputs;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), bytes: bytes.into() }
    }
}

pub struct Folder {
    path: PathBuf,
    /// The names of the files that were shipped to it last.
    ours: Vec<String>,
    /// The names of all else in it.
    others: Vec<String>,
}

impl Folder {
    /// Refuses a folder that may hold someone's work. Hidden files, such as `.git`, are no obstacle.
    pub fn open(path: &Path, sources: &Path) -> Result<Self, Diagnostic> {
        let refuse =
            |message: &str| Diagnostic::error(path, message).with_help("give `-o` a new folder".to_owned());
        let mut folder = Self { path: path.to_owned(), ours: Vec::new(), others: Vec::new() };
        let Ok(real) = path.canonicalize() else { return Ok(folder) };
        if sources.canonicalize().is_ok_and(|sources| sources.starts_with(real)) {
            return Err(refuse("this is the game's source, or holds it"));
        }
        let list = fs::read_to_string(path.join(SHIPPED_LIST)).ok();
        let entries =
            fs::read_dir(path).map_err(|cause| refuse(&format!("cannot use it as a folder: {cause}")))?;
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if list.as_ref().is_some_and(|list| list.lines().any(|line| line == name)) {
                folder.ours.push(name);
            } else if !name.starts_with('.') {
                folder.others.push(name);
            }
        }
        if list.is_none() && !folder.others.is_empty() {
            return Err(refuse("this folder has files that `voxbake ship` did not write"));
        }
        Ok(folder)
    }

    /// All files are whole before any takes its name. Those that are no longer shipped then go.
    pub fn write(&self, files: &[File]) -> Result<(), Diagnostic> {
        let is_taken = |file: &&File| self.others.iter().any(|other| other.eq_ignore_ascii_case(&file.name));
        if let Some(file) = files.iter().find(is_taken) {
            let message = "`voxbake ship` did not write this file, so nothing was replaced";
            return Err(Diagnostic::error(&self.path.join(&file.name), message));
        }
        let names: Vec<&str> = files.iter().map(|file| &*file.name).collect();
        let stale: Vec<&str> =
            self.ours.iter().map(String::as_str).filter(|name| !names.contains(name)).collect();
        let list = self.path.join(SHIPPED_LIST);
        // First and with the old names, so that a run that is killed leaves no file of ours unlisted.
        voxcade_files::write(&list, [&names[..], &stale].concat().join("\n").as_bytes())?;
        let staged = files.iter().map(|file| outputs::stage(&self.path.join(&file.name), &file.bytes));
        if let Some(error) = outputs::commit(staged.collect::<Result<_, _>>()?).error {
            return Err(error);
        }
        for path in stale.iter().map(|name| self.path.join(name)) {
            fs::remove_file(&path)
                .map_err(|cause| Diagnostic::error(&path, format!("cannot delete it: {cause}")))?;
        }
        Ok(voxcade_files::write(&list, names.join("\n").as_bytes())?)
    }
}
