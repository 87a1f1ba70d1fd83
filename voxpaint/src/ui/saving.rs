//! Saving and exporting, with a question wherever something could be lost.

use std::path::Path;

use voxcade_files::printable;

use super::command::FileUse;
use super::dialogs::Dialog;
use super::file_commands::FileCommands;
use super::style::name_of;
use crate::export::prepare;
use crate::files::{self, Origin};

impl FileCommands<'_> {
    pub fn mark_saved(&mut self, origin: Option<Origin>) {
        self.file.mark_saved(origin, self.workspace);
        if let Some(path) = self.file.path()
            && path.exists()
            && let Err(problem) = self.settings.update(|settings| settings.remember(path))
        {
            self.workspace.message = problem.to_string();
        }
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
                self.workspace.tell(format!("Saved {}", name_of(path)));
                if !losses.is_empty() {
                    self.workspace.message = format!("Saved{}", without(&losses));
                }
                self.mark_saved(Some(Origin { path: path.to_owned(), hash: Some(hash) }));
            }
            Err(problem) => self.complain(format!("Nothing was saved. {problem}")),
        }
    }

    pub fn export_to(&mut self, file_use: FileUse, path: &Path) {
        let document = self.workspace.editor.committed().clone();
        let losses = files::losses(&document, path);
        if path.exists() && !self.has_accepted(path, &losses) {
            return self.dialogs.push(Dialog::Losses(file_use, path.to_owned(), losses));
        }
        let settings = self.export.settings(self.view, &self.workspace.editor);
        let wrote = format!("Wrote {}{}", printable(&path.to_string_lossy()), without(&losses));
        let label = format!("Exporting {}", name_of(path));
        let path = path.to_owned();
        // The files take their places here, so an export that was cancelled never replaces one.
        self.start(
            label,
            move |progress| prepare(&document, &path, settings, progress),
            move |files, prepared| match prepared.commit() {
                Ok(()) => files.workspace.tell(wrote),
                Err(problem) => files.complain(problem),
            },
        );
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
}

/// The end of a message that tells of a written file.
fn without(losses: &[String]) -> String {
    if losses.is_empty() { String::new() } else { format!(", without {}", losses.join("; ")) }
}
