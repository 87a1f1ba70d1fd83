//! Copied voxels on their way between tabs and between painters, and copied keys between tabs.

use eframe::egui;

use super::workspace::Workspace;
use crate::files::clipboard::{from_text, to_text};
use crate::tools::Tool;
use crate::{CopiedKeys, Document, Editor};

#[derive(Default)]
pub struct Clipboard {
    model: Option<Document>,
    pub keys: CopiedKeys,
    /// The hash of the system clipboard's text when that was last written or read.
    text: Option<blake3::Hash>,
    /// Counts the models. A workspace knows which its editor holds.
    serial: u64,
}

impl Clipboard {
    pub fn put(&mut self, model: Document) {
        self.model = Some(model);
        self.serial += 1;
    }

    /// Passes on what the editor has just copied.
    pub fn publish(&mut self, workspace: &mut Workspace, context: &egui::Context) {
        let Some(model) = workspace.editor.copied_model() else { return };
        let text = to_text(&model);
        self.text = Some(blake3::hash(text.as_bytes()));
        context.copy_text(text);
        self.put(model);
        workspace.clipboard_serial = self.serial;
        workspace.has_foreign_clipboard = false;
    }

    /// The selected keys, or with none or if `is_pose` the whole pose.
    pub fn copy_keys(&mut self, workspace: &mut Workspace, is_pose: bool, context: &egui::Context) {
        if let Some(keys) = workspace.copy_keys(is_pose) {
            self.keys = keys;
            // The window hears of Ctrl+V only while the desktop's clipboard holds some text.
            context.copy_text("Keys of a rig in voxpaint".to_owned());
        }
    }

    /// Takes what another painter has copied. Any other text leaves the last voxels here.
    pub fn receive(&mut self, text: &str) {
        let hash = Some(blake3::hash(text.as_bytes()));
        if hash != self.text
            && let Some(model) = from_text(text)
        {
            self.text = hash;
            self.put(model);
        }
    }

    /// The colours of another model are looked up each time, since undo may have taken them away again.
    pub fn paste(&self, workspace: &mut Workspace) {
        if workspace.edits_pose() {
            return workspace.paste_keys(&self.keys, false);
        }
        let is_foreign = workspace.has_foreign_clipboard || workspace.clipboard_serial != self.serial;
        workspace.edit("Paste", |editor: &mut Editor| {
            if let Some(model) = self.model.as_ref().filter(|_| is_foreign) {
                editor.copy_model(model)?;
            }
            editor.paste_beside()
        });
        workspace.has_foreign_clipboard = is_foreign;
        workspace.clipboard_serial = self.serial;
        if !workspace.editor.document.selection.is_empty() {
            workspace.take_up(Tool::Move);
        }
    }

    /// The stamp needs the colours in the palette before it is put down, to show its preview.
    pub fn feed_stamp(&self, workspace: &mut Workspace) {
        if workspace.tool == Tool::Stamp
            && workspace.clipboard_serial != self.serial
            && let Some(model) = &self.model
        {
            workspace.edit("Colours of the stamp", |editor| editor.copy_model(model));
            workspace.clipboard_serial = self.serial;
            workspace.has_foreign_clipboard = true;
        }
    }
}
