//! The document's file: whether it is saved, whether something else has changed it, and the copy that
//! outlives a crash.

use std::path::{Path, PathBuf};

use eframe::egui;

use super::style::name_of;
use super::watcher::Watcher;
use super::workspace::Workspace;
use crate::files::Origin;
use crate::files::recovery::{Autosave, RecoveryFile};

pub struct OpenFile {
    pub origin: Option<Origin>,
    pub is_closing: bool,
    /// What the artist has agreed that writing the document to each file may lose.
    pub accepted_losses: Vec<(PathBuf, String)>,
    /// The history's version that is on disk, if any is.
    saved_version: Option<u64>,
    backup: Backup,
    autosave: Autosave,
    watcher: Watcher,
    context: egui::Context,
    recovery_folder: PathBuf,
}

/// What the autosave was last given.
#[derive(Clone, Copy, PartialEq)]
enum Backup {
    Nothing,
    Version(u64),
    /// A stroke that had not ended, or a dead painter's work.
    Other,
}

pub enum DiskChange {
    Changed,
    Gone,
}

impl OpenFile {
    pub fn new(context: &egui::Context, recovery_folder: &Path) -> Self {
        Self {
            origin: None,
            is_closing: false,
            accepted_losses: Vec::new(),
            saved_version: Some(0),
            backup: Backup::Nothing,
            autosave: Autosave::start(recovery_folder),
            watcher: Watcher::start(context.clone()),
            context: context.clone(),
            recovery_folder: recovery_folder.to_owned(),
        }
    }

    /// One for a new document in the same window.
    pub fn another(&self) -> Self {
        Self::new(&self.context, &self.recovery_folder)
    }

    /// Whether it is that file, by whatever path.
    pub fn is_at(&self, path: &Path) -> bool {
        let own = self.path().and_then(|own| own.canonicalize().ok());
        own.is_some() && own == path.canonicalize().ok()
    }

    /// Where to look for other files first.
    pub fn folder(&self) -> PathBuf {
        match self.path().and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    pub fn name(&self) -> String {
        self.path().map_or("untitled".to_owned(), name_of)
    }

    /// Its name, with a star if it has unsaved work.
    pub fn title(&self, workspace: &Workspace) -> String {
        self.name() + if self.is_modified(workspace) { "*" } else { "" }
    }

    pub fn is_modified(&self, workspace: &Workspace) -> bool {
        self.saved_version != Some(workspace.version())
    }

    /// Notes that the document as it is now is what the file holds.
    pub fn mark_saved(&mut self, origin: Option<Origin>, workspace: &Workspace) {
        self.origin = origin
            .map(|Origin { path, hash }| Origin { path: std::path::absolute(&path).unwrap_or(path), hash });
        self.saved_version = Some(workspace.version());
        self.watcher.follow(self.path());
    }

    pub fn mark_unsaved(&mut self) {
        self.saved_version = None;
    }

    /// Goes on with a dead painter's copy, whose work is now the document.
    pub fn take_over(&mut self, recovery: RecoveryFile) {
        self.mark_unsaved();
        self.autosave.take_over(recovery);
        self.backup = Backup::Other;
    }

    /// What has happened to the file since this was last called. A new date alone is no change.
    pub fn take_disk_change(&self) -> Option<DiskChange> {
        let origin = self.origin.as_ref()?;
        if !self.watcher.take_touch() {
            None
        } else if !origin.path.exists() {
            Some(DiskChange::Gone)
        } else {
            origin.has_changed().then_some(DiskChange::Changed)
        }
    }

    /// Hands unsaved work to the autosave.
    pub fn back_up(&mut self, workspace: &mut Workspace) {
        let editor = &workspace.editor;
        // A long stroke counts as work before it ends.
        if workspace.pointer.is_dragging() {
            self.autosave.save_copy(editor.document.clone(), self.origin.clone());
            self.backup = Backup::Other;
        } else if self.is_closing || !self.is_modified(workspace) {
            if self.backup != Backup::Nothing {
                self.autosave.remove_copy();
                self.backup = Backup::Nothing;
            }
        } else if self.backup != Backup::Version(workspace.version()) {
            self.autosave.save_copy(editor.committed().clone(), self.origin.clone());
            self.backup = Backup::Version(workspace.version());
        }
        if let Some(problem) = self.autosave.problem() {
            workspace.message = problem.to_string();
        }
    }
}
