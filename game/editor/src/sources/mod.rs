//! The files on the disk. They are the only copy of the work, so every edit is written at once.

mod folder;
mod history;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use folder::{Folder, is_edited, key};
use history::{FileChange, HistoryStep, changes};
use pipeline::Diagnostic;
use voxcade_files::FileError;

use crate::error::EditError;

/// Tells one drag, or one spell of typing, from the next. Each edit of a gesture replaces the last one, so
/// it gives the whole change since the gesture began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gesture(u64);

impl Gesture {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// The gesture that the last edit belonged to.
struct OpenGesture {
    id: Gesture,
    /// `None` once it has been cancelled, or a file has changed under it.
    start: Option<Folder>,
    /// Whether the last step of the history is its own.
    has_step: bool,
}

pub struct Sources {
    folder: Folder,
    done: Vec<HistoryStep>,
    undone: Vec<HistoryStep>,
    gesture: Option<OpenGesture>,
    /// Whether a file has been written, or found changed, since this was last taken.
    has_news: bool,
}

impl Sources {
    pub fn new(dir: &Path) -> Self {
        Self {
            folder: Folder::new(dir),
            done: Vec::new(),
            undone: Vec::new(),
            gesture: None,
            has_news: false,
        }
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Reads the known files and `more` again.
    pub fn refresh<'a>(&mut self, more: impl Iterator<Item = &'a PathBuf>) {
        let mut paths: BTreeSet<PathBuf> = more.cloned().collect();
        paths.extend(self.folder.paths().cloned());
        for path in paths {
            // The bake reports a file that cannot be read.
            if let Ok(bytes) = read(&path)
                && bytes.as_ref() != self.folder.bytes(&path)
            {
                self.folder.put(&path, bytes);
                self.has_news = true;
                self.end_gesture();
            }
        }
    }

    /// Makes an edit as one step of the history, and writes it.
    pub fn edit(
        &mut self,
        label: &str,
        gesture: Option<Gesture>,
        edit: impl FnOnce(&mut Folder) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let (start, has_step) = match &self.gesture {
            Some(OpenGesture { id, start, has_step }) if Some(*id) == gesture => (start.clone(), *has_step),
            _ => (Some(self.folder.clone()), false),
        };
        let Some(start) = start else { return Ok(()) };
        if !has_step {
            self.gesture = gesture.map(|id| OpenGesture { id, start: Some(start.clone()), has_step });
        }
        let mut result = start.clone();
        edit(&mut result)?;
        self.write(result)?;
        if has_step {
            self.done.pop();
        }
        let changes = changes(&start, &self.folder);
        if let Some(gesture) = &mut self.gesture {
            gesture.has_step = !changes.is_empty();
        }
        if !changes.is_empty() {
            self.done.push(HistoryStep { label: label.to_owned(), changes });
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes back what a gesture has done, and ignores the rest of it.
    pub fn cancel(&mut self, gesture: Gesture) -> Result<(), EditError> {
        self.edit("", Some(gesture), |_| Ok(()))?;
        self.end_gesture();
        Ok(())
    }

    /// Whether further edits of a gesture would be ignored.
    pub fn is_over(&self, gesture: Gesture) -> bool {
        self.gesture.as_ref().is_some_and(|open| open.id == gesture && open.start.is_none())
    }

    fn end_gesture(&mut self) {
        if let Some(gesture) = &mut self.gesture {
            gesture.start = None;
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        Some(&self.done.last()?.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.undone.last()?.label)
    }

    pub fn undo(&mut self) -> Result<(), EditError> {
        let Some(step) = self.done.pop() else { return Ok(()) };
        match self.take_back(&step) {
            Ok(inverse) => self.undone.push(inverse),
            // To keep it would bar the way to all earlier steps.
            Err(conflict @ EditError::Conflict { .. }) => return Err(conflict),
            Err(error) => {
                self.done.push(step);
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        // To redo is to undo an undo.
        std::mem::swap(&mut self.done, &mut self.undone);
        let result = self.undo();
        std::mem::swap(&mut self.done, &mut self.undone);
        result
    }

    /// Returns the step that this makes.
    fn take_back(&mut self, step: &HistoryStep) -> Result<HistoryStep, EditError> {
        self.end_gesture();
        self.refresh(step.changes.iter().map(|change| &change.path));
        let before = self.folder.clone();
        self.write(step.take_back(&before)?)?;
        Ok(HistoryStep { label: step.label.clone(), changes: changes(&before, &self.folder) })
    }

    /// Writes the files in which `result` differs, unless one of them is no longer as it was last seen.
    fn write(&mut self, result: Folder) -> Result<(), EditError> {
        let changes = changes(&self.folder, &result);
        for FileChange { path, before, .. } in &changes {
            if read(path)? != *before {
                self.refresh([path].into_iter());
                return Err(EditError::ChangedOutside(path.clone()));
            }
        }
        for FileChange { path, after, .. } in &changes {
            match after {
                Some(bytes) => voxcade_files::write(path, bytes)?,
                None => std::fs::remove_file(path)
                    .map_err(|cause| Diagnostic::error(path, format!("cannot remove it: {cause}")))?,
            }
        }
        self.has_news |= !changes.is_empty();
        self.folder = result;
        Ok(())
    }
}

fn read(path: &Path) -> Result<Option<Rc<[u8]>>, FileError> {
    match voxcade_files::read(path) {
        Ok(bytes) => Ok(Some(bytes.into())),
        Err(error) if error.cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}
