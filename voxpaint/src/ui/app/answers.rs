//! Carrying out the answers to dialogs.

use std::path::Path;

use super::App;
use crate::ui::command::FileUse;
use crate::ui::dialogs::{Answer, Dialog};

impl App {
    pub(super) fn answer(&mut self, dialog: Dialog, answer: Answer) {
        let workspace = &mut self.workspace;
        match (dialog, answer) {
            (_, Answer::Cancel) | (Dialog::Problem(_), _) => {}
            (Dialog::Unsaved(leave), Answer::Yes) => self.files().save_and_leave(leave),
            (Dialog::Unsaved(leave), Answer::Otherwise) => self.files().leave_now(leave),
            (Dialog::Recover { recovery, .. }, Answer::Yes) => self.files().recover(*recovery),
            (Dialog::Recover { recovery, .. }, Answer::Otherwise) => recovery.discard(),
            (Dialog::Changed, Answer::Yes) => self.files().reload(),
            (Dialog::Changed, Answer::Otherwise) => self.file.mark_unsaved(),
            (Dialog::SaveOverChange(path), Answer::Yes) => self.files().save_to(&path),
            (Dialog::SaveOverChange(_), Answer::Otherwise) => self.files().choose_file(FileUse::SaveAs),
            (Dialog::Replace(file_use, path), _) => self.files().use_file(file_use, &path, true),
            (Dialog::Losses(file_use, path, losses), Answer::Yes) => {
                self.files().accept_losses(file_use, &path, losses)
            }
            (Dialog::Losses(..), Answer::Otherwise) => self.files().choose_file(FileUse::SaveAs),
            (Dialog::OpenOrImport(path), Answer::Yes) => self.files().open_file(&path),
            (Dialog::OpenOrImport(path), Answer::Otherwise) => self.files().import_model(&path),
            (Dialog::Path(file_use, path), _) => {
                self.files().use_file(file_use, Path::new(path.trim()), false)
            }
            (Dialog::Export(options), _) => {
                self.export = options;
                self.files().choose_file(FileUse::Export);
            }
            (Dialog::Voxelize(import), _) => self.files().voxelize(import),
            (Dialog::ShowOnHiddenLayer(path, _), Answer::Yes) => {
                workspace.edit("Show", |editor| editor.set_hidden(&path, false));
            }
            (Dialog::ShowOnHiddenLayer(path, layer), Answer::Otherwise) => {
                workspace.edit("Show a layer", |editor| {
                    editor.show_layer(layer.id);
                    editor.set_hidden(&path, false);
                });
            }
        }
    }
}
