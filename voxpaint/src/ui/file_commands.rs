//! Opening, saving, importing and exporting. What fails leaves the document as it was and says why.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Ui, ViewportCommand};
use voxcade_files::printable;

use super::App;
use super::dialogs::{Dialog, Leave};
use crate::files::pictures::{self, Reading};
use crate::files::recovery::Orphan;
use crate::files::{self, palettes};
use crate::{Document, Editor};

/// A file dialog that answers sooner than this was never shown: the desktop has none.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    Open,
    SaveAs,
    Import,
    Export,
    ShareShip,
    LoadPalette { keep_look: bool },
    SavePalette,
    Reference,
    Script,
}

impl Errand {
    /// A title, the extensions with the usual one first, and whether a file is written.
    pub fn describe(self) -> (&'static str, &'static [&'static str], bool) {
        match self {
            Self::Open => ("Open", &["vox"], false),
            Self::SaveAs => ("Save as", &["vox"], true),
            Self::Import => ("Import a picture", &["png", "jpg", "jpeg"], false),
            Self::Export => ("Export", &["glb", "obj", "png"], true),
            Self::ShareShip => ("Share as a ship", &["vxpack"], true),
            Self::LoadPalette { .. } => ("Load a palette", &["gpl", "hex", "png"], false),
            Self::SavePalette => ("Save the palette", &["gpl", "hex", "png"], true),
            Self::Reference => ("Reference picture", &["png", "jpg", "jpeg"], false),
            Self::Script => ("Run a script", &["luau", "lua"], false),
        }
    }
}

impl App {
    /// Replaces the document, without asking.
    pub fn adopt(&mut self, document: Document, path: Option<PathBuf>, warnings: &[String]) {
        self.interrupt();
        let clipboard = std::mem::take(&mut self.editor.clipboard);
        self.editor = Editor::new(document);
        self.editor.clipboard = clipboard;
        // The model's commonest colour is a better one to start with than whatever our default is here.
        let counts = self.editor.color_counts();
        self.editor.color = (1..=255)
            .filter(|&color| counts[usize::from(color)] > 0)
            .max_by_key(|&color| counts[usize::from(color)])
            .unwrap_or(self.editor.color);
        (self.outliner, self.timeline) = Default::default();
        self.picture.iter_mut().for_each(super::picture::Picture::reset);
        self.frame_view();
        self.forget_flown_version();
        self.belong_to(path);
        self.message = warnings.join(" ");
    }

    /// Notes that the document as it is now is what the file holds.
    fn belong_to(&mut self, path: Option<PathBuf>) {
        self.path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        self.saved = Some(self.editor.history().version());
        self.watcher.follow(self.path.as_deref());
        if let Some(path) = self.path.as_deref().filter(|path| path.exists()) {
            self.settings.remember(path);
            self.save_settings();
        }
    }

    pub(super) fn recover(&mut self, orphan: Orphan) {
        self.adopt(orphan.document.clone(), orphan.origin.clone(), &[]);
        (self.saved, self.kept) = (None, Some(0));
        self.keeper.take_over(orphan);
    }

    /// Asks for a file, and runs the errand with it.
    pub(super) fn ask(&mut self, errand: Errand) {
        let (title, extensions, writes) = errand.describe();
        let folder = self
            .path
            .as_deref()
            .and_then(Path::parent)
            .map(Path::to_owned)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let name = Path::new(&self.file_name()).with_extension(extensions[0]);
        if self.native_dialogs {
            let (dialog, asked) = (
                rfd::FileDialog::new()
                    .set_title(title)
                    .set_directory(&folder)
                    .add_filter(extensions.join(", "), extensions),
                Instant::now(),
            );
            match if writes {
                dialog.set_file_name(name.to_string_lossy()).save_file()
            } else {
                dialog.pick_file()
            } {
                Some(path) => return self.fetch(errand, &path, path.extension().is_some()),
                None if asked.elapsed() > TOO_QUICK => return,
                None => {}
            }
        }
        self.dialogs.push(Dialog::Path(
            errand,
            folder.join(if writes { name } else { PathBuf::new() }).to_string_lossy().into_owned(),
        ));
    }

    /// Runs an errand. Unless the artist has agreed already, it asks before it replaces a file.
    pub(super) fn fetch(&mut self, errand: Errand, path: &Path, may_replace: bool) {
        self.interrupt();
        let (_, extensions, writes) = errand.describe();
        let is_named = !writes || extensions.contains(&files::extension(path).as_str());
        let path = &if is_named { path.to_owned() } else { path.with_added_extension(extensions[0]) };
        if writes && path.exists() && !(may_replace && is_named) {
            return self.dialogs.push(Dialog::Replace(errand, path.clone()));
        }
        let wrote = |()| format!("Wrote {}", printable(&path.to_string_lossy()));
        let result = match errand {
            Errand::Open => return self.leave(Leave::Open(path.clone())),
            Errand::SaveAs => {
                self.save_to(path);
                return;
            }
            Errand::Export | Errand::ShareShip => {
                files::export(&self.editor.document, path).map(|done| self.message = wrote(done))
            }
            Errand::SavePalette => palettes::save(&self.editor.document.scene.colors, path)
                .map(|done| self.message = wrote(done)),
            Errand::LoadPalette { keep_look } => palettes::load(path)
                .map(|colors| self.change("Load a palette", |editor| editor.load_colors(&colors, keep_look))),
            Errand::Import => pictures::load(path).map(|picture| {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                self.dialogs.push(Dialog::Import(name, picture, Reading::Flat));
            }),
            Errand::Reference => pictures::load(path).map(|image| {
                let width = self.floor().size()[0] as f32;
                self.view.reference = self.picture.as_mut().map(|picture| picture.reference(&image, width));
            }),
            Errand::Script => self.run_script_file(path),
        };
        self.dialogs.extend(result.err().map(Dialog::Problem));
    }

    /// Saves, and says whether the work is now on disk.
    pub(super) fn save(&mut self) -> bool {
        match self.path.clone() {
            Some(path) if self.watcher.would_overwrite() => {
                self.dialogs.push(Dialog::Replace(Errand::SaveAs, path))
            }
            Some(path) => return self.save_to(&path),
            None => self.ask(Errand::SaveAs),
        }
        self.path.is_some() && !self.is_modified()
    }

    fn save_to(&mut self, path: &Path) -> bool {
        let result =
            files::save(self.editor.committed(), path).map(|()| self.belong_to(Some(path.to_owned())));
        result
            .map_err(|problem| self.dialogs.push(Dialog::Problem(format!("Nothing was saved. {problem}"))))
            .is_ok()
    }

    /// Leaves the document, after asking what to do with unsaved work.
    pub(super) fn leave(&mut self, leave: Leave) {
        if self.is_modified() { self.dialogs.push(Dialog::Unsaved(leave)) } else { self.leave_now(leave) }
    }

    pub(super) fn leave_now(&mut self, leave: Leave) {
        match leave {
            Leave::New => self.adopt(Document::default(), None, &[]),
            Leave::Open(path) => match files::open(&path) {
                Ok((document, warnings)) => self.adopt(document, Some(path), &warnings),
                Err(problem) => self.dialogs.push(Dialog::Problem(problem)),
            },
            Leave::Quit => {
                self.is_closing = true;
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn recent_files(&mut self, ui: &mut Ui) {
        for path in self.settings.recent.clone() {
            if ui.button(printable(&path.to_string_lossy())).clicked() {
                self.leave(Leave::Open(path));
            }
        }
    }

    /// The close button, dropped files and changes on disk.
    pub(super) fn take_window_events(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && !self.is_closing {
            self.interrupt();
            if self.is_modified() {
                self.context.send_viewport_cmd(ViewportCommand::CancelClose);
                self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
                self.dialogs.push(Dialog::Unsaved(Leave::Quit));
            }
        }
        for path in self.context.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect::<Vec<_>>()
        }) {
            let errands = [Errand::Import, Errand::LoadPalette { keep_look: false }, Errand::Script];
            let errand = errands
                .into_iter()
                .find(|errand| errand.describe().1.contains(&files::extension(&path).as_str()));
            self.fetch(errand.unwrap_or(Errand::Open), &path, false);
        }
        match (self.dialogs.is_empty() && !self.pointer.is_dragging())
            .then(|| self.watcher.news(true))
            .flatten()
        {
            Some(true) => self.dialogs.push(Dialog::Changed),
            Some(false) => {
                (self.saved, self.message) =
                    (None, format!("{} is gone from the disk. Saving writes it again.", self.file_name()))
            }
            None => {}
        }
    }
}
