//! Opening, saving, importing and exporting. What fails leaves the document as it was and says why.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use image::RgbaImage;
use voxcade_files::printable;

use super::command::FileUse;
use super::dialogs::{Dialog, Leave, PictureImport};
use super::mesh_import::{MeshImport, MeshUse};
use super::open_file::{DiskChange, OpenFile};
use super::workspace::Workspace;
use crate::Document;
use crate::export::export;
use crate::files::pictures::{self, Colors, Reading};
use crate::files::recovery::RecoveryFile;
use crate::files::settings::Settings;
use crate::files::{self, Loaded, MeshFile, Origin, palettes};

/// A file dialog that answers sooner than this was never shown: the desktop has none.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// What a file command leaves for the rest of the window to do.
pub enum FileEvent {
    DocumentReplaced,
    ModelImported,
    Reference(RgbaImage),
    Script { name: String, source: String },
    Quit,
}

/// What file commands act on.
pub struct FileCommands<'a> {
    pub workspace: &'a mut Workspace,
    pub file: &'a mut OpenFile,
    pub settings: &'a mut Settings,
    pub dialogs: &'a mut Vec<Dialog>,
    pub events: &'a mut Vec<FileEvent>,
    pub native_dialogs: bool,
}

/// A model that has been read.
#[derive(Default)]
pub struct Opened {
    pub document: Document,
    pub origin: Option<Origin>,
    pub warnings: Vec<String>,
}

/// A file that is about to take the place of the document.
pub enum Opening {
    Model(Box<Opened>),
    /// It waits for its size.
    Mesh(Box<MeshFile>),
}

impl Opening {
    pub fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        if let Some(mesh) = MeshFile::read(path)? {
            return Ok(Self::Mesh(Box::new(mesh)));
        }
        let bytes = files::read(path)?;
        let Loaded { document, warnings } = files::parse(path, &bytes)?;
        let origin = Origin { path: path.to_owned(), hash: Some(blake3::hash(&bytes)) };
        Ok(Self::Model(Box::new(Opened { document, origin: Some(origin), warnings })))
    }
}

impl FileCommands<'_> {
    pub fn open(&mut self, opening: Opening) {
        match opening {
            Opening::Model(opened) => self.adopt(*opened),
            Opening::Mesh(mesh) => self.ask_for_size(*mesh, MeshUse::Open),
        }
    }

    fn ask_for_size(&mut self, mesh: MeshFile, mesh_use: MeshUse) {
        self.dialogs.push(Dialog::Voxelize(Box::new(MeshImport::new(mesh, mesh_use))));
    }

    /// If that fails, the dialog stays for another size.
    pub fn voxelize(&mut self, import: Box<MeshImport>) {
        if let Err(problem) = self.try_voxelize(&import) {
            self.dialogs.push(Dialog::Voxelize(import));
            self.dialogs.push(Dialog::Problem(problem.to_string()));
        }
    }

    fn try_voxelize(&mut self, import: &MeshImport) -> Result<(), Box<dyn Error>> {
        let mesh = &import.file;
        let loaded = Loaded::new(mesh.path(), mesh.voxelize(import.settings)?);
        if import.mesh_use == MeshUse::Import {
            return self.import_model(mesh.path(), loaded);
        }
        let Loaded { document, warnings } = loaded;
        self.adopt(Opened { document, origin: Some(mesh.origin()), warnings });
        Ok(())
    }

    /// Replaces the document, without asking.
    fn adopt(&mut self, opened: Opened) {
        self.workspace.replace_document(opened.document);
        self.workspace.message = opened.warnings.join(" ");
        self.file.accepted_losses.clear();
        self.mark_saved(opened.origin);
        self.events.push(FileEvent::DocumentReplaced);
    }

    fn mark_saved(&mut self, origin: Option<Origin>) {
        self.file.mark_saved(origin, self.workspace);
        if let Some(path) = self.file.path()
            && path.exists()
            && let Err(problem) = self.settings.update(|settings| settings.remember(path))
        {
            self.workspace.message = problem.to_string();
        }
    }

    /// The work keeps the hash that its file had then, so a save knows whether it is still that.
    pub fn recover(&mut self, recovery: RecoveryFile) {
        self.adopt(Opened {
            document: recovery.document.clone(),
            origin: recovery.origin.clone(),
            warnings: Vec::new(),
        });
        self.file.take_over(recovery);
    }

    /// Asks for a file, and uses it.
    pub fn choose_file(&mut self, file_use: FileUse) {
        let extensions = file_use.extensions();
        let folder = match self.file.path().and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        let name = Path::new(&self.file.name()).with_extension(extensions[0]);
        if self.native_dialogs {
            // Some desktops match the case, and older programs write `SHIP.KVX`.
            let capitals = extensions.iter().map(|own| own.to_uppercase()).filter(|_| !file_use.writes());
            let patterns: Vec<String> =
                extensions.iter().map(|&own| own.to_owned()).chain(capitals).collect();
            let dialog = rfd::FileDialog::new()
                .set_title(file_use.title())
                .set_directory(&folder)
                .add_filter(extensions.join(", "), &patterns);
            let asked = Instant::now();
            let chosen = if file_use.writes() {
                dialog.set_file_name(name.to_string_lossy()).save_file()
            } else {
                dialog.pick_file()
            };
            match chosen {
                // The desktop's dialog has asked before replacing a file of exactly that name.
                Some(path) => return self.use_file(file_use, &path, true),
                None if asked.elapsed() > TOO_QUICK => return,
                None => {}
            }
        }
        let proposed = folder.join(if file_use.writes() { name } else { PathBuf::new() });
        self.dialogs.push(Dialog::Path(file_use, proposed.to_string_lossy().into_owned()));
    }

    /// Unless the artist has agreed to that already, it asks before it replaces a file.
    pub fn use_file(&mut self, file_use: FileUse, path: &Path, may_replace: bool) {
        self.workspace.interrupt();
        let extensions = file_use.extensions();
        if file_use.writes() && !extensions.contains(&files::extension(path).as_str()) {
            return self.use_file(file_use, &path.with_added_extension(extensions[0]), false);
        }
        if file_use.writes() && path.exists() && !may_replace {
            let is_own_and_changed = |origin: &Origin| origin.path == path && origin.has_changed();
            let question = if self.file.origin.as_ref().is_some_and(is_own_and_changed) {
                Dialog::SaveOverChange(path.to_owned())
            } else {
                Dialog::Replace(file_use, path.to_owned())
            };
            return self.dialogs.push(question);
        }
        if let Err(problem) = self.try_file(file_use, path) {
            self.dialogs.push(Dialog::Problem(problem.to_string()));
        }
    }

    fn try_file(&mut self, file_use: FileUse, path: &Path) -> Result<(), Box<dyn Error>> {
        let document = &self.workspace.editor.document;
        let wrote = format!("Wrote {}", printable(&path.to_string_lossy()));
        match file_use {
            FileUse::Open => self.leave(Leave::Open(path.to_owned())),
            FileUse::SaveAs => self.save_to(path),
            FileUse::Export | FileUse::ShareShip => {
                let losses = files::losses(document, path);
                if path.exists() && !self.has_accepted(path, &losses) {
                    self.dialogs.push(Dialog::Losses(file_use, path.to_owned(), losses));
                    return Ok(());
                }
                export(document, path)?;
                self.workspace.message = wrote + &without(&losses);
            }
            FileUse::SavePalette => {
                palettes::save(&document.scene.colors, path)?;
                self.workspace.message = wrote;
            }
            FileUse::LoadPalette { keep_look } => {
                let colors = palettes::load(path)?;
                self.workspace.edit("Load a palette", |editor| editor.load_colors(&colors, keep_look));
            }
            FileUse::Import => self.dialogs.push(Dialog::Import(PictureImport {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                picture: pictures::load(path)?,
                reading: Reading::Flat,
                colors: Colors::FromPalette,
            })),
            FileUse::ImportModel => match MeshFile::read(path)? {
                Some(mesh) => self.ask_for_size(mesh, MeshUse::Import),
                None => self.import_model(path, files::open(path)?)?,
            },
            FileUse::Reference => self.events.push(FileEvent::Reference(pictures::load(path)?)),
            FileUse::Script => {
                let source = files::read_text(path)?;
                self.events.push(FileEvent::Script { name: path.to_string_lossy().into_owned(), source });
            }
        }
        Ok(())
    }

    fn import_model(&mut self, path: &Path, loaded: Loaded) -> Result<(), Box<dyn Error>> {
        let Loaded { document, mut warnings } = loaded;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let editor = &mut self.workspace.editor;
        editor.transaction("Import a model", |editor| editor.import_model(&name, &document))?;
        warnings.extend(editor.notice.take().map(str::to_owned));
        self.workspace.message = warnings.join(" ");
        self.events.push(FileEvent::ModelImported);
        Ok(())
    }

    pub fn use_dropped_file(&mut self, path: &Path) {
        // An open dialog may be about the document as it is now.
        if !self.dialogs.is_empty() {
            self.workspace.message = "Answer the question first, then drop the file again.".to_owned();
            return;
        }
        let extension = files::extension(path);
        let is_other_editors =
            extension != "vox" && FileUse::ImportModel.extensions().contains(&extension.as_str());
        if is_other_editors && self.workspace.editor.committed().bounds(&[], 0).is_some() {
            return self.dialogs.push(Dialog::OpenOrImport(path.to_owned()));
        }
        let file_use = [FileUse::Import, FileUse::LoadPalette { keep_look: false }, FileUse::Script]
            .into_iter()
            .find(|file_use| file_use.extensions().contains(&extension.as_str()));
        self.use_file(file_use.unwrap_or(FileUse::Open), path, false);
    }

    pub fn save(&mut self) {
        match self.file.origin.clone() {
            Some(origin) if !files::can_save(&origin.path) => {
                self.workspace.message = format!("{} is in a format that is only read.", self.file.name());
                self.choose_file(FileUse::SaveAs);
            }
            Some(origin) if origin.has_changed() => self.dialogs.push(Dialog::SaveOverChange(origin.path)),
            Some(origin) => self.save_to(&origin.path),
            None => self.choose_file(FileUse::SaveAs),
        }
    }

    /// Asks first if the format would lose something new.
    pub fn save_to(&mut self, path: &Path) {
        let document = self.workspace.editor.committed();
        let losses = files::losses(document, path);
        if !self.has_accepted(path, &losses) {
            return self.dialogs.push(Dialog::Losses(FileUse::SaveAs, path.to_owned(), losses));
        }
        match files::save(document, path) {
            Ok(hash) => {
                if !losses.is_empty() {
                    self.workspace.message = format!("Saved{}", without(&losses));
                }
                self.mark_saved(Some(Origin { path: path.to_owned(), hash: Some(hash) }));
            }
            Err(problem) => self.dialogs.push(Dialog::Problem(format!("Nothing was saved. {problem}"))),
        }
    }

    fn has_accepted(&self, path: &Path, losses: &[String]) -> bool {
        losses.iter().all(|loss| self.file.accepted_losses.contains(&(path.to_owned(), loss.clone())))
    }

    /// Goes on with a save or an export that had to ask.
    pub fn accept_losses(&mut self, file_use: FileUse, path: &Path, losses: Vec<String>) {
        self.file.accepted_losses.extend(losses.into_iter().map(|loss| (path.to_owned(), loss)));
        if file_use == FileUse::SaveAs && self.file.path() == Some(path) {
            // The file may have changed while the question was open.
            self.save();
        } else {
            self.use_file(file_use, path, true);
        }
    }

    /// Leaves the document, after asking what to do with unsaved work.
    pub fn leave(&mut self, leave: Leave) {
        if self.file.is_modified(self.workspace) {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.dialogs.push(Dialog::Unsaved(leave));
        } else {
            self.leave_now(leave);
        }
    }

    /// Leaves only if the save has gone through, with no further question.
    pub fn save_and_leave(&mut self, leave: Leave) {
        self.save();
        if !self.file.is_modified(self.workspace) {
            self.leave_now(leave);
        }
    }

    pub fn leave_now(&mut self, leave: Leave) {
        match leave {
            Leave::New => self.adopt(Opened::default()),
            Leave::Open(path) => match Opening::read(&path) {
                Ok(opening) => self.open(opening),
                Err(problem) => self.dialogs.push(Dialog::Problem(problem.to_string())),
            },
            Leave::Quit => {
                self.file.is_closing = true;
                self.events.push(FileEvent::Quit);
            }
        }
    }

    pub fn reload(&mut self) {
        if let Some(path) = self.file.path() {
            self.leave_now(Leave::Open(path.to_owned()));
        }
    }

    /// Tells of a change on disk, once the artist is free to hear of it.
    pub fn follow_disk(&mut self) {
        if !self.dialogs.is_empty() || self.workspace.pointer.is_dragging() {
            return;
        }
        match self.file.take_disk_change() {
            Some(DiskChange::Changed) => self.dialogs.push(Dialog::Changed),
            Some(DiskChange::Gone) => {
                self.file.mark_unsaved();
                self.workspace.message =
                    format!("{} is gone from the disk. Saving writes it again.", self.file.name());
            }
            None => {}
        }
    }
}

/// The end of a message that tells of a written file.
fn without(losses: &[String]) -> String {
    if losses.is_empty() { String::new() } else { format!(", without {}", losses.join("; ")) }
}
