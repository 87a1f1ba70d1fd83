//! Pictures to model from, one for each axis. The settings remember them for each file.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{self, DragValue, Slider, Ui};
use image::{RgbaImage, imageops};

use super::style::{choices, name_of};
use crate::files::settings::{Reference, Settings};
use crate::files::{FileError, pictures};

/// Any GPU takes a texture of this side.
const MAX_SIDE: u32 = 2048;

pub struct Shown {
    pub reference: Reference,
    /// None if its file could not be read. It is remembered all the same.
    pub pixels: Option<Arc<RgbaImage>>,
}

#[derive(Default)]
pub struct References {
    pub shown: Vec<Shown>,
    /// The model and the references that the settings were last given.
    stored: Option<(String, Vec<Reference>)>,
}

pub fn load(path: &Path) -> Result<Arc<RgbaImage>, FileError> {
    let picture = pictures::load(path)?;
    let shrink = picture.width().max(picture.height()).div_ceil(MAX_SIDE);
    if shrink <= 1 {
        return Ok(Arc::new(picture));
    }
    Ok(Arc::new(imageops::thumbnail(
        &picture,
        picture.width().div_ceil(shrink),
        picture.height().div_ceil(shrink),
    )))
}

impl References {
    /// It takes the place of any other that is seen along its axis.
    pub fn add(&mut self, path: &Path, pixels: Arc<RgbaImage>, axis: usize, width: f32) {
        let picture = std::path::absolute(path).unwrap_or(path.to_owned()).to_string_lossy().into_owned();
        let reference = Reference { picture, axis, width, offset: [0.0; 2], opacity: 130 };
        self.shown.retain(|other| other.reference.axis != axis);
        self.shown.push(Shown { reference, pixels: Some(pixels) });
    }

    /// Brings back those of a model, and says if a picture is gone.
    pub fn recall(&mut self, model: Option<&Path>, settings: &Settings) -> Option<FileError> {
        let key = model?.to_string_lossy().into_owned();
        let mut remembered = settings.references.get(&key).cloned().unwrap_or_default();
        remembered.retain(|reference| reference.axis < 3);
        let mut problem = None;
        self.shown.clear();
        for reference in remembered.iter().cloned() {
            let pixels = load(Path::new(&reference.picture)).map_err(|error| problem = Some(error)).ok();
            self.shown.push(Shown { reference, pixels });
        }
        self.stored = Some((key, remembered));
        problem
    }

    /// Writes the settings if anything has changed.
    pub fn remember(&mut self, model: &Path, settings: &mut Settings) -> Result<(), FileError> {
        let key = model.to_string_lossy().into_owned();
        let references: Vec<_> = self.shown.iter().map(|shown| shown.reference.clone()).collect();
        let now = Some((key.clone(), references.clone()));
        if now == self.stored {
            return Ok(());
        }
        self.stored = now;
        if !references.is_empty() {
            settings.update(|settings| drop(settings.references.insert(key, references)))
        } else if settings.references.contains_key(&key) {
            settings.update(|settings| drop(settings.references.remove(&key)))
        } else {
            Ok(())
        }
    }

    pub fn menu(&mut self, ui: &mut Ui) {
        if self.shown.is_empty() {
            return;
        }
        let config = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Reference").config(config).ui(ui, |ui| {
            self.shown.retain_mut(|shown| !fields(ui, &mut shown.reference));
        });
    }
}

/// Says whether it is to be removed.
fn fields(ui: &mut Ui, reference: &mut Reference) -> bool {
    ui.strong(name_of(Path::new(&reference.picture)));
    ui.horizontal(|ui| choices(ui, &mut reference.axis, [(2, "Top"), (1, "Front"), (0, "Side")]));
    ui.add(Slider::new(&mut reference.width, 4.0..=512.0).logarithmic(true).integer().text("Width"));
    ui.add(Slider::new(&mut reference.opacity, 20..=255).text("Opacity"));
    let row = ui.horizontal(|ui| {
        for (offset, name) in reference.offset.iter_mut().zip(["Right ", "Up "]) {
            ui.add(DragValue::new(offset).speed(0.1).max_decimals(1).range(-1e4..=1e4).prefix(name));
        }
        ui.button("Remove").clicked()
    });
    row.inner
}
