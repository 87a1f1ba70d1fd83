//! Steps that can be undone, also in files that have been edited elsewhere since.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::folder::Folder;
use crate::error::EditError;

/// One file before and after a step. `None` is no file.
pub struct FileChange {
    pub path: PathBuf,
    pub before: Option<Rc<[u8]>>,
    pub after: Option<Rc<[u8]>>,
}

pub struct HistoryStep {
    pub label: String,
    pub changes: Vec<FileChange>,
}

pub fn changes(before: &Folder, after: &Folder) -> Vec<FileChange> {
    let paths: BTreeSet<&PathBuf> = before.paths().chain(after.paths()).collect();
    let change = |path: &PathBuf| FileChange {
        path: path.clone(),
        before: before.bytes(path).cloned(),
        after: after.bytes(path).cloned(),
    };
    paths.into_iter().map(change).filter(|change| change.before != change.after).collect()
}

impl HistoryStep {
    /// `folder` without this step, and with all that was done to it from outside.
    pub fn take_back(&self, folder: &Folder) -> Result<Folder, EditError> {
        let mut result = folder.clone();
        for FileChange { path, before, after } in &self.changes {
            let conflict = || EditError::Conflict { path: path.clone(), label: self.label.clone() };
            let bytes = match (folder.bytes(path), before, after) {
                (now, ..) if now == after.as_ref() => before.clone(),
                (Some(now), Some(before), Some(after)) => {
                    Some(diffy::merge_bytes(after, now, before).map_err(|_| conflict())?.into())
                }
                _ => return Err(conflict()),
            };
            result.put(path, bytes);
        }
        Ok(result)
    }
}
