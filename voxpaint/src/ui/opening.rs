//! Opening and importing models.

use std::path::Path;
use std::sync::Arc;

use super::dialogs::Dialog;
use super::file_commands::{FileCommands, FileEvent, stem_of};
use super::mesh_import::{MeshImport, MeshUse};
use super::style::name_of;
use crate::files::recovery::RecoveryFile;
use crate::files::{self, FileError, Loaded, MeshFile, Origin};
use crate::operation::{Operation, Source};
use crate::tools::Tool;
use crate::{Document, Progress};

/// A model that has been read.
#[derive(Default)]
pub struct Opened {
    pub document: Document,
    pub origin: Option<Origin>,
    pub warnings: Vec<String>,
}

pub enum Opening {
    Model(Box<Opened>),
    /// It waits for its size.
    Mesh(Box<MeshFile>),
}

impl Opening {
    pub fn read(path: &Path, progress: &Progress) -> Result<Self, FileError> {
        progress.report("reading", 0.0);
        if let Some(mesh) = MeshFile::read(path)? {
            return Ok(Self::Mesh(Box::new(mesh)));
        }
        let bytes = files::read(path)?;
        progress.report("unpacking", 0.2);
        let Loaded { document, warnings } = files::parse(path, &bytes)?;
        let origin = Origin { path: path.to_owned(), hash: Some(blake3::hash(&bytes)) };
        Ok(Self::Model(Box::new(Opened { document, origin: Some(origin), warnings })))
    }
}

impl FileCommands<'_> {
    fn read_model(&mut self, path: &Path, finish: impl FnOnce(&mut FileCommands, Opening) + Send + 'static) {
        let label = format!("Opening {}", name_of(path));
        let path = path.to_owned();
        self.start(label, move |progress| Opening::read(&path, progress), finish);
    }

    /// A file that is open already comes to the front.
    pub fn open_file(&mut self, path: &Path) {
        if let Some(place) = self.tabs.place_of(path) {
            self.show_tab(place);
        } else if self.file.is_at(path) && !files::is_mesh(path) {
            self.workspace.tell(format!("{} is open already.", name_of(path)));
        } else {
            self.read_model(path, |files, opening| files.open(opening));
        }
    }

    pub fn open(&mut self, opening: Opening) {
        match opening {
            Opening::Model(opened) => self.adopt(*opened),
            Opening::Mesh(mesh) => self.ask_for_size(*mesh, MeshUse::Open),
        }
    }

    pub fn reload(&mut self) {
        let Some(path) = self.file.path().map(Path::to_owned) else { return };
        self.read_model(&path, |files, opening| match opening {
            Opening::Model(opened) => files.replace_document(*opened),
            mesh => files.open(mesh),
        });
    }

    /// A document gets a new tab, unless nothing has been done in the present one.
    fn adopt(&mut self, opened: Opened) {
        let editor = &self.workspace.editor;
        let is_blank = editor.history().labels().len() == 0 && editor.committed().bounds(&[], 0).is_none();
        if !is_blank || self.file.origin.is_some() || self.file.is_modified(self.workspace) {
            self.add_tab();
        }
        self.replace_document(opened);
    }

    fn replace_document(&mut self, opened: Opened) {
        self.workspace.replace_document(opened.document);
        self.workspace.message = opened.warnings.join(" ");
        self.file.accepted_losses.clear();
        self.mark_saved(opened.origin);
        self.view.frame_all(self.workspace);
        if let Some(problem) = self.view.references.recall(self.file.path(), self.settings) {
            self.workspace.message = problem.to_string();
        }
        self.events.push(FileEvent::TabChanged);
    }

    /// The work keeps the hash that its file had then, so a save knows whether it is still that.
    pub fn recover(&mut self, recovery: RecoveryFile) {
        let origin = recovery.origin.clone();
        let opened = Opened { document: recovery.document.clone(), origin, warnings: Vec::new() };
        let is_its_file = opened.origin.as_ref().is_some_and(|origin| self.file.is_at(&origin.path));
        if is_its_file && !self.file.is_modified(self.workspace) {
            self.replace_document(opened);
        } else {
            self.adopt(opened);
        }
        self.file.take_over(recovery);
    }

    fn ask_for_size(&mut self, mesh: MeshFile, mesh_use: MeshUse) {
        self.dialogs.push(Dialog::Voxelize(Box::new(MeshImport::new(mesh, mesh_use))));
    }

    /// If that fails, the dialog comes back for another size.
    pub fn voxelize(&mut self, import: Box<MeshImport>) {
        let mesh = import.file.clone();
        let settings = import.settings;
        let label = format!("Voxelising {}", name_of(mesh.path()));
        let work = move |_: &Progress| {
            Ok::<_, String>(mesh.voxelize(settings).map(|read| Loaded::new(mesh.path(), read)))
        };
        self.start(label, work, move |files, result| match result {
            Ok(Loaded { document, warnings }) => {
                let opened = Opened { document, origin: Some(import.file.origin()), warnings };
                match import.mesh_use {
                    MeshUse::Open => files.adopt(opened),
                    MeshUse::Import => files.add_model(stem_of(import.file.path()), opened),
                }
            }
            Err(problem) => {
                files.dialogs.push(Dialog::Voxelize(import));
                files.complain(problem);
            }
        });
    }

    pub fn import_model(&mut self, path: &Path) {
        let name = stem_of(path);
        self.read_model(path, |files, opening| match opening {
            Opening::Model(opened) => files.add_model(name, *opened),
            Opening::Mesh(mesh) => files.ask_for_size(*mesh, MeshUse::Import),
        });
    }

    fn add_model(&mut self, name: String, opened: Opened) {
        let Opened { document, mut warnings, .. } = opened;
        let mut fork = self.workspace.editor.fork(Progress::default());
        let label = format!("Importing {name}");
        let work = move |progress: &Progress| {
            progress.report("matching its colours", 0.6);
            fork.import_model(&name, &document).map(|()| fork)
        };
        self.start(label, work, move |files, fork| {
            let workspace = &mut *files.workspace;
            workspace.edit("Import a model", |editor| editor.take_work(&fork));
            warnings.extend(fork.notice.map(str::to_owned));
            workspace.message = warnings.join(" ");
            workspace.is_pinned = false;
            files.view.frame_all(workspace);
        });
    }

    /// Shows a model where the artist can choose its place.
    pub fn place_model(&mut self, path: &Path) {
        let name = stem_of(path);
        self.read_model(path, |files, opening| {
            let Opening::Model(opened) = opening else { return };
            let model = Source { name, content: Arc::new(opened.document) };
            let at = files.workspace.middle_of_floor();
            files.events.push(FileEvent::Operation(Operation::Place { model, at }));
        });
    }

    pub fn load_stamp(&mut self, path: &Path) {
        self.read_model(path, |files, opening| {
            let Opening::Model(opened) = opening else { return };
            files.workspace.take_up(Tool::Stamp);
            files.events.push(FileEvent::Stamp(Box::new(opened.document)));
        });
    }
}
