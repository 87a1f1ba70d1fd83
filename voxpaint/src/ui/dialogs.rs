//! Questions that must be answered before work goes on. Enter takes the first answer, and Esc the last.

use std::path::{Path, PathBuf};

use eframe::egui::{self, DragValue, Key, Ui};
use image::RgbaImage;
use voxcade_files::printable;

use super::file_commands::Errand;
use super::{App, named};
use crate::files::pictures::{self, Reading};
use crate::files::recovery::Orphan;

/// A way to leave the document.
#[derive(Clone, Debug)]
pub enum Leave {
    New,
    Open(PathBuf),
    Quit,
}

pub enum Dialog {
    Problem(String),
    Unsaved(Leave),
    Recover(Box<Orphan>),
    /// The file changed on disk.
    Changed,
    Replace(Errand, PathBuf),
    /// Asks for a path where the desktop has no file dialog.
    Path(Errand, String),
    Import(String, RgbaImage, Reading),
    Scale([f32; 3]),
    Resize([i32; 3]),
    Reduce(u8),
}

fn per_axis<T: egui::emath::Numeric>(
    ui: &mut Ui,
    values: &mut [T; 3],
    range: std::ops::RangeInclusive<T>,
    speed: f32,
) {
    ui.horizontal(|ui| {
        values.iter_mut().zip(["X ", "Y ", "Z "]).for_each(|(value, axis)| {
            drop(ui.add(DragValue::new(value).range(range.clone()).speed(speed).prefix(axis)))
        })
    });
}

impl Dialog {
    /// Shows the question, and returns the answers that it takes.
    fn ask(&mut self, ui: &mut Ui, file: &str, is_modified: bool) -> &'static [&'static str] {
        let mut say =
            |title: &str, text: &str| (ui.heading(title), ui.add_space(4.0), ui.label(printable(text)));
        match self {
            Self::Problem(problem) => {
                say("That did not work", problem);
                &["OK"]
            }
            Self::Unsaved(_) => {
                say("Save your changes?", &format!("{file} has changes that are not saved."));
                &["Save", "Discard", "Cancel"]
            }
            Self::Recover(orphan) => {
                let name = orphan.origin.as_deref().map_or("a new model".into(), Path::to_string_lossy);
                say("Recover your work?", &format!("voxpaint stopped while {name} had unsaved changes."));
                &["Recover", "Discard", "Later"]
            }
            Self::Changed => {
                say(
                    "The file has changed",
                    &format!(
                        "Another program has changed {file}.{}",
                        if is_modified { " Reloading loses your unsaved changes." } else { "" }
                    ),
                );
                if is_modified { &["Keep mine", "Reload", "Cancel"] } else { &["Reload", "Keep mine"] }
            }
            Self::Replace(_, path) => {
                say(
                    "Replace the file?",
                    &format!("{} holds something that is not from this window.", path.display()),
                );
                &["Replace", "Cancel"]
            }
            Self::Path(errand, path) => {
                say(
                    errand.describe().0,
                    &format!("Type the path of a .{} file.", errand.describe().1.join(", .")),
                );
                let field = egui::TextEdit::singleline(path).desired_width(f32::INFINITY).return_key(None);
                named(ui.add(field), "Path").request_focus();
                &["OK", "Cancel"]
            }
            Self::Import(name, picture, reading) => {
                let (width, height) = picture.dimensions();
                say("Import a picture", &format!("{name} is {width}×{height}. It becomes a new part."));
                let slices = Reading::Slices((width.max(height) / width.min(height)).max(1));
                for (choice, label) in [
                    (Reading::Flat, "Flat: one voxel a pixel"),
                    (Reading::HeightMap(16), "Height map: lighter is higher"),
                    (slices, "Slices: a strip of layers, lowest first"),
                ] {
                    if ui
                        .radio(std::mem::discriminant(reading) == std::mem::discriminant(&choice), label)
                        .clicked()
                    {
                        *reading = choice;
                    }
                }
                if let Reading::HeightMap(layers) | Reading::Slices(layers) = reading {
                    ui.add(DragValue::new(layers).range(1..=256).suffix(" layers"));
                }
                &["Import", "Cancel"]
            }
            Self::Scale(factors) => {
                say("Scale", "Scales the selection, or the whole part.");
                per_axis(ui, factors, 0.05..=16.0, 0.01);
                &["Scale", "Cancel"]
            }
            Self::Resize(size) => {
                say("Resize the canvas", "Voxels outside the new canvas are removed.");
                per_axis(ui, size, 1..=256, 0.2);
                &["Resize", "Cancel"]
            }
            Self::Reduce(count) => {
                say("Reduce colours", "Merges the most alike colours, and remaps their voxels.");
                ui.add(DragValue::new(count).range(1..=255).suffix(" colours"));
                &["Reduce", "Cancel"]
            }
        }
    }
}

impl App {
    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        // The key that opened a dialog has been consumed, so it cannot answer it too.
        let pressed =
            |key: Key| self.context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
        let shown = egui::Modal::new(egui::Id::unique("dialog"))
            .frame(egui::Frame::popup(&self.context.global_style()).inner_margin(18.0))
            .show(&self.context, |ui| {
                ui.set_width(400.0);
                let answers = dialog.ask(ui, &self.file_name(), self.is_modified());
                ui.add_space(10.0);
                let button = |ui: &mut Ui, answer: &str| {
                    ui.add(
                        egui::Button::new(answer)
                            .selected(answer == answers[0])
                            .min_size(egui::vec2(84.0, 26.0)),
                    )
                };
                let buttons = ui
                    .horizontal(|ui| answers.iter().map(|answer| button(ui, answer)).collect::<Vec<_>>())
                    .inner;
                let clicked = buttons
                    .iter()
                    .zip(answers)
                    .find(|(button, _)| button.clicked())
                    .map(|(_, answer)| answer);
                clicked
                    .or(answers.first().filter(|_| pressed(Key::Enter)))
                    .or(answers.last().filter(|_| pressed(Key::Escape)))
                    .copied()
            });
        match shown.inner {
            Some(answer) => self.answer(dialog, answer),
            None => self.dialogs.push(dialog),
        }
    }

    fn answer(&mut self, dialog: Dialog, answer: &str) {
        self.context.request_repaint();
        match (dialog, answer) {
            (Dialog::Problem(_), _) | (_, "Cancel" | "Later") => {}
            (Dialog::Unsaved(leave), _) => {
                if answer == "Discard" || self.save() {
                    self.leave_now(leave);
                }
            }
            (Dialog::Recover(orphan), "Recover") => self.recover(*orphan),
            (Dialog::Recover(orphan), _) => orphan.discard(),
            (Dialog::Changed, "Reload") => {
                self.path.clone().into_iter().for_each(|path| self.leave_now(Leave::Open(path)))
            }
            (Dialog::Changed, _) => self.saved = None,
            (Dialog::Replace(errand, path), _) => self.fetch(errand, &path, true),
            (Dialog::Path(errand, path), _) => self.fetch(errand, Path::new(path.trim()), false),
            (Dialog::Import(name, picture, reading), _) => {
                self.perform_and_pin("Import a picture", |editor| {
                    pictures::import(editor, &name, &picture, reading)
                });
                self.frame_view();
            }
            (Dialog::Scale(factors), _) => self.perform("Scale", |editor| editor.scale_selection(factors)),
            (Dialog::Resize(size), _) => self.perform("Resize canvas", |editor| editor.resize_canvas(size)),
            (Dialog::Reduce(count), _) => {
                self.change("Reduce colours", |editor| editor.reduce_palette(count.into()))
            }
        }
    }
}
