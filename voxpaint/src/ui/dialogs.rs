//! Questions that must be answered before work goes on. Enter takes the first answer, and Esc the last.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use eframe::egui::{self, Key, Ui};
use voxcade_files::printable;

use super::command::FileUse;
use super::export_options::ExportOptions;
use super::mesh_import::{MeshImport, MeshUse};
use super::style::{WARNING, named};
use crate::files::recovery::RecoveryFile;
use crate::{LayerInfo, NodePath, files};

/// A way to leave the document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leave {
    Close,
    Quit,
}

pub enum Dialog {
    Problem(String),
    Unsaved(Leave),
    Recover {
        recovery: Box<RecoveryFile>,
        file_has_changed: bool,
    },
    /// The open file has changed on disk.
    Changed,
    /// A save would destroy such a change.
    SaveOverChange(PathBuf),
    Replace(FileUse, PathBuf),
    /// A save or an export would lose these.
    Losses(FileUse, PathBuf, Vec<String>),
    /// A model was dropped on another.
    OpenOrImport(PathBuf),
    /// Asks for a path where the desktop has no file dialog.
    Path(FileUse, String),
    Export(ExportOptions),
    Voxelize(Box<MeshImport>),
    ShowOnHiddenLayer(NodePath, LayerInfo),
}

/// What a button of a dialog means. Its label differs from dialog to dialog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// What the dialog proposes.
    Yes,
    /// The other way to go on.
    Otherwise,
    /// Nothing happens.
    Cancel,
}

type Choices = &'static [(&'static str, Answer)];

/// What the dialogs say of the open document.
pub struct DocumentState<'a> {
    pub name: &'a str,
    pub is_modified: bool,
}

/// Shows the last of the dialogs. Once it has been answered, it is taken off and returned.
pub fn show(
    context: &egui::Context,
    dialogs: &mut Vec<Dialog>,
    document: &DocumentState,
) -> Option<(Dialog, Answer)> {
    let dialog = dialogs.last_mut()?;
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(18.0);
    let shown = egui::Modal::new(egui::Id::unique("dialog")).frame(frame).show(context, |ui| {
        ui.set_width(420.0);
        let choices = dialog.ask(ui, document);
        ui.add_space(10.0);
        ui.horizontal(|ui| choose(ui, choices)).inner
    });
    let answer = shown.inner?;
    context.request_repaint();
    Some((dialogs.pop()?, answer))
}

fn choose(ui: &mut Ui, choices: Choices) -> Option<Answer> {
    let mut chosen = None;
    for (index, &(label, answer)) in choices.iter().enumerate() {
        if ui.add(egui::Button::new(label).selected(index == 0).min_size(egui::vec2(84.0, 26.0))).clicked() {
            chosen = Some(answer);
        }
    }
    // The key that opened a dialog has been consumed, so it cannot answer it too.
    let pressed = |key: Key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
    if chosen.is_some() {
        chosen
    } else if pressed(Key::Enter) {
        Some(choices.first()?.1)
    } else if pressed(Key::Escape) {
        Some(choices.last()?.1)
    } else {
        None
    }
}

fn say(ui: &mut Ui, title: &str, text: &str) {
    ui.heading(title);
    ui.add_space(4.0);
    ui.label(printable(text));
}

fn say_date(ui: &mut Ui, what: &str, path: &Path) {
    match files::modified(path) {
        Some(time) => {
            ui.label(format!("{what}: {}", DateTime::<Local>::from(time).format("%Y-%m-%d %H:%M:%S")))
        }
        None => ui.label(format!("{what}: there is none")),
    };
}

impl Dialog {
    /// Shows the question, and returns the answers that it takes.
    fn ask(&mut self, ui: &mut Ui, document: &DocumentState) -> Choices {
        use Answer::{Cancel, Otherwise, Yes};

        let file = document.name;
        match self {
            Self::Problem(problem) => {
                say(ui, "That did not work", problem);
                &[("OK", Cancel)]
            }
            Self::Unsaved(_) => {
                say(ui, "Save your changes?", &format!("{file} has changes that are not saved."));
                &[("Save", Yes), ("Discard", Otherwise), ("Cancel", Cancel)]
            }
            Self::Recover { recovery, file_has_changed } => {
                describe_recovery(ui, recovery, *file_has_changed);
                &[("Recover", Yes), ("Discard", Otherwise), ("Later", Cancel)]
            }
            Self::Changed if document.is_modified => {
                let text =
                    format!("Another program has changed {file}. Reloading loses your unsaved changes.");
                say(ui, "The file has changed", &text);
                &[("Keep mine", Otherwise), ("Reload", Yes), ("Cancel", Cancel)]
            }
            Self::Changed => {
                say(ui, "The file has changed", &format!("Another program has changed {file}."));
                &[("Reload", Yes), ("Keep mine", Otherwise)]
            }
            Self::SaveOverChange(path) => {
                let text = format!(
                    "{} holds work that is not in this window. Replacing it loses that.",
                    path.display()
                );
                say(ui, "Save over the other work?", &text);
                say_date(ui, "File saved", path);
                &[("Save as…", Otherwise), ("Replace", Yes), ("Cancel", Cancel)]
            }
            Self::Replace(_, path) => {
                say(ui, "Replace the file?", &format!("{} is there already.", path.display()));
                say_date(ui, "File saved", path);
                &[("Replace", Yes), ("Cancel", Cancel)]
            }
            Self::Losses(file_use, path, losses) => {
                say(ui, "This format cannot hold everything", &format!("Writing {} loses:", path.display()));
                for loss in losses {
                    ui.colored_label(WARNING, format!("• {loss}"));
                }
                match file_use {
                    FileUse::Export => &[("Export anyway", Yes), ("Cancel", Cancel)],
                    _ => &[("Save as .vox…", Otherwise), ("Save anyway", Yes), ("Cancel", Cancel)],
                }
            }
            Self::OpenOrImport(path) => {
                let text =
                    format!("{} can be opened in a tab of its own, or added to {file}.", path.display());
                say(ui, "Open it or import it?", &text);
                &[("Open", Yes), ("Import", Otherwise), ("Cancel", Cancel)]
            }
            Self::Path(file_use, path) => {
                let text = format!("Type the path of a .{} file.", file_use.extensions().join(", ."));
                say(ui, file_use.title(), &text);
                let field = egui::TextEdit::singleline(path).desired_width(f32::INFINITY).return_key(None);
                named(ui.add(field), "Path").request_focus();
                &[("OK", Yes), ("Cancel", Cancel)]
            }
            Self::Export(options) => {
                ui.heading("Export");
                ui.add_space(6.0);
                options.show(ui);
                &[("Export…", Yes), ("Cancel", Cancel)]
            }
            Self::Voxelize(import) => {
                let name = import.file.path().file_name().unwrap_or_default().to_string_lossy();
                let triangles = import.file.mesh().triangle_count();
                say(ui, "Voxelise a mesh", &format!("{name} has {triangles} triangles."));
                ui.add_space(4.0);
                import.show(ui);
                match import.mesh_use {
                    MeshUse::Open => &[("Open", Yes), ("Cancel", Cancel)],
                    MeshUse::Import => &[("Import", Yes), ("Cancel", Cancel)],
                }
            }
            Self::ShowOnHiddenLayer(_, LayerInfo { name, members, .. }) => {
                let text = format!(
                    "This is one of {members} on the hidden layer \"{name}\". To show alone, it must leave that layer."
                );
                say(ui, "It is on a hidden layer", &text);
                &[("Show only this", Yes), ("Show the layer", Otherwise), ("Cancel", Cancel)]
            }
        }
    }
}

fn describe_recovery(ui: &mut Ui, recovery: &RecoveryFile, file_has_changed: bool) {
    let name = recovery.origin.as_ref().map_or("a new model".into(), |origin| origin.path.to_string_lossy());
    say(ui, "Recover your work?", &format!("voxpaint stopped while {name} had unsaved changes."));
    ui.add_space(4.0);
    say_date(ui, "Unsaved work", &recovery.file);
    if let Some(origin) = &recovery.origin {
        say_date(ui, "File saved", &origin.path);
    }
    if file_has_changed {
        ui.add_space(4.0);
        ui.colored_label(
            WARNING,
            "The file may hold work that this lacks, so saving over it will ask first.",
        );
    }
}
