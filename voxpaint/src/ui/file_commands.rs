//! Choosing files, and using each as what it is. What fails leaves the document as it was and says why.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::command::FileUse;
use super::dialogs::Dialog;
use super::export_options::ExportOptions;
use super::open_file::{DiskChange, OpenFile};
use super::references;
use super::style::name_of;
use super::tabs::Tabs;
use super::tasks::Task;
use super::view::View;
use super::workspace::Workspace;
use crate::Document;
use crate::files::pictures::{self, Colors, Import, Reading};
use crate::files::settings::Settings;
use crate::files::{self, Origin, palettes};
use crate::operation::{Operation, Source};
use crate::tools::{Font, Tool};

/// A file dialog that answers sooner than this was never shown: the desktop has none.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// What a file command leaves for the rest of the window to do.
pub enum FileEvent {
    /// Another document is in front.
    TabChanged,
    Operation(Operation),
    Stamp(Box<Document>),
    Script {
        name: String,
        source: String,
    },
    Quit,
}

/// What file commands act on.
pub struct FileCommands<'a> {
    pub workspace: &'a mut Workspace,
    pub file: &'a mut OpenFile,
    pub view: &'a mut View,
    pub tabs: &'a mut Tabs,
    pub settings: &'a mut Settings,
    pub dialogs: &'a mut Vec<Dialog>,
    pub task: &'a mut Option<Task>,
    pub export: &'a ExportOptions,
    pub events: &'a mut Vec<FileEvent>,
    pub native_dialogs: bool,
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl FileCommands<'_> {
    pub fn complain(&mut self, problem: impl ToString) {
        self.dialogs.push(Dialog::Problem(problem.to_string()));
    }

    /// The usual one first.
    fn extensions(&self, file_use: FileUse) -> Vec<&'static str> {
        let mut extensions = file_use.extensions();
        if file_use == FileUse::Export {
            extensions.sort_by_key(|&extension| extension != self.export.format.extension());
        }
        extensions
    }

    /// Asks for a file, and uses it.
    pub fn choose_file(&mut self, file_use: FileUse) {
        let extensions = self.extensions(file_use);
        let folder = self.file.folder();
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
        let extensions = self.extensions(file_use);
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
            self.complain(problem);
        }
    }

    fn try_file(&mut self, file_use: FileUse, path: &Path) -> Result<(), Box<dyn Error>> {
        match file_use {
            FileUse::Open => self.open_file(path),
            FileUse::SaveAs => self.save_to(path),
            FileUse::Export | FileUse::ShareShip => self.export_to(file_use, path),
            FileUse::RenderPicture | FileUse::RenderTurntable => self.render_to(file_use, path),
            FileUse::SavePalette => {
                palettes::save(&self.workspace.editor.document.scene.colors, path)?;
                self.workspace.tell(format!("Wrote {}", name_of(path)));
            }
            FileUse::LoadPalette { keep_look } => {
                let colors = palettes::load(path)?;
                self.workspace.edit("Load a palette", |editor| editor.load_colors(&colors, keep_look));
            }
            FileUse::Import => self.import_picture(path.to_owned()),
            FileUse::ImportModel => self.import_model(path),
            FileUse::Reference => {
                let axis = self.view.orbit.straight_axis().unwrap_or(2);
                let width = self.workspace.canvas().size()[usize::from(axis == 0)] as f32;
                self.view.references.add(path, references::load(path)?, axis, width);
            }
            FileUse::Font => {
                self.workspace.options.lettering.font = Some(Font::load(path)?);
                self.workspace.take_up(Tool::Text);
            }
            FileUse::Script => {
                let source = files::read_text(path)?;
                self.events.push(FileEvent::Script { name: path.to_string_lossy().into_owned(), source });
            }
        }
        Ok(())
    }

    fn import_picture(&mut self, path: PathBuf) {
        let name = stem_of(&path);
        self.start(
            format!("Opening {}", name_of(&path)),
            move |_| pictures::load(&path),
            |files, picture| {
                let picture = Source { name, content: Arc::new(picture) };
                let import = Import::new(Reading::Flat, Colors::FromPalette);
                files.events.push(FileEvent::Operation(Operation::Picture { picture, import }));
            },
        );
    }

    pub fn use_dropped_file(&mut self, path: &Path) {
        let extension = files::extension(path);
        let is_other_editors =
            extension != "vox" && FileUse::ImportModel.extensions().contains(&extension.as_str());
        if is_other_editors && self.workspace.editor.committed().bounds(&[], 0).is_some() {
            return self.dialogs.push(Dialog::OpenOrImport(path.to_owned()));
        }
        let load_palette = FileUse::LoadPalette { keep_look: false };
        if extension == "ase" && files::read(path).is_ok_and(|bytes| palettes::is_adobes(&bytes)) {
            return self.use_file(load_palette, path, false);
        }
        let file_use = [FileUse::Import, load_palette, FileUse::Script, FileUse::Font]
            .into_iter()
            .find(|file_use| file_use.extensions().contains(&extension.as_str()));
        self.use_file(file_use.unwrap_or(FileUse::Open), path, false);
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
