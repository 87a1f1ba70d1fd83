//! The dialog that turns a polygon mesh into voxels. A thread makes the preview, so the window never waits.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{self, Slider, TextureHandle, Ui};
use pipeline::formats::polygons::{MAX_SIZE, Settings, Up, size_in_voxels};
use voxcade_files::printable;

use super::style::{WARNING, named};
use super::thumbnail::thumbnail;
use crate::editor::Progress;
use crate::files::{FileError, MeshFile};
use crate::job::Job;

/// In points.
const PICTURE_SIDE: f32 = 200.0;
const MESSAGES_HEIGHT: f32 = 48.0;
/// How often the window looks whether the preview is ready.
const PATIENCE: Duration = Duration::from_millis(40);

/// What becomes of the voxels.
#[derive(Clone, Copy, PartialEq)]
pub enum MeshUse {
    /// They are a document of their own.
    Open,
    /// They are added to the present one.
    Import,
}

pub struct MeshImport {
    pub file: Arc<MeshFile>,
    pub mesh_use: MeshUse,
    pub settings: Settings,
    /// It stays until the next is ready.
    preview: Option<Preview>,
    /// One at a time, so that a drag of the size starts no pile of them.
    worker: Option<Job<Preview>>,
}

/// What some settings give.
struct Preview {
    settings: Settings,
    /// The counts of voxels and parts. There are none if the settings are past a limit.
    counts: Option<[usize; 2]>,
    picture: Option<TextureHandle>,
    /// What is left out or changed, or why there are no voxels.
    messages: Vec<String>,
}

impl MeshImport {
    pub fn new(file: MeshFile, mesh_use: MeshUse) -> Self {
        let settings = Settings { up: Some(file.mesh().up), ..Settings::default() };
        Self { file: Arc::new(file), mesh_use, settings, preview: None, worker: None }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            self.show_picture(ui);
            ui.add_space(8.0);
            ui.vertical(|ui| {
                self.show_settings(ui);
                ui.separator();
                self.show_size(ui);
            });
        });
        // It keeps its height, so that no button moves away from under the pointer.
        egui::ScrollArea::vertical()
            .min_scrolled_height(MESSAGES_HEIGHT)
            .max_height(MESSAGES_HEIGHT)
            .auto_shrink(false)
            .show(ui, |ui| {
                for message in self.preview.iter().flat_map(|preview| &preview.messages) {
                    ui.colored_label(WARNING, as_sentence(message));
                }
            });
        self.renew_preview(ui.ctx());
    }

    fn show_picture(&self, ui: &mut Ui) {
        let (place, _) = ui.allocate_exact_size(egui::Vec2::splat(PICTURE_SIDE), egui::Sense::hover());
        ui.painter().rect_filled(place, 4.0, ui.visuals().widgets.inactive.bg_fill);
        if let Some(picture) = self.preview.as_ref().and_then(|preview| preview.picture.as_ref()) {
            egui::Image::new(picture).paint_at(ui, place);
        }
    }

    fn show_settings(&mut self, ui: &mut Ui) {
        let settings = &mut self.settings;
        ui.label("Voxels along the longest side");
        named(ui.add(Slider::new(&mut settings.size, 1..=MAX_SIZE).logarithmic(true)), "Size");
        ui.add_space(4.0);
        ui.checkbox(&mut settings.solid, "Solid")
            .on_hover_text("Fill the inside, instead of leaving a shell");
        let parts = egui::Checkbox::new(&mut settings.parts, "A part for each object");
        ui.add_enabled(self.file.mesh().object_count() > 1, parts);
        ui.horizontal(|ui| {
            ui.radio_value(&mut settings.up, Some(Up::Y), "Y is up");
            ui.radio_value(&mut settings.up, Some(Up::Z), "Z is up");
        });
    }

    fn show_size(&self, ui: &mut Ui) {
        let mesh = self.file.mesh();
        let [x, y, z] = size_in_voxels(mesh, self.settings.size, self.settings.up.unwrap_or(mesh.up));
        ui.strong(format!("{x} × {y} × {z}"));
        let Some(preview) = self.current_preview() else {
            ui.weak("Voxelising…");
            return;
        };
        match preview.counts {
            Some([voxels, parts]) if parts > 1 => ui.label(format!("{voxels} voxels in {parts} parts")),
            Some([1, _]) => ui.label("1 voxel"),
            Some([voxels, _]) => ui.label(format!("{voxels} voxels")),
            None => ui.colored_label(WARNING, "Too large"),
        };
    }

    fn current_preview(&self) -> Option<&Preview> {
        self.preview.as_ref().filter(|preview| preview.settings == self.settings)
    }

    fn renew_preview(&mut self, context: &egui::Context) {
        if let Some(preview) = self.worker.as_ref().and_then(|worker| worker.poll(Duration::ZERO)) {
            self.worker = None;
            self.preview = Some(preview.unwrap_or_else(|_| Preview::blank(self.settings)));
            context.request_repaint();
        }
        if self.worker.is_none() && self.current_preview().is_none() {
            let file = Arc::clone(&self.file);
            let settings = self.settings;
            let context = context.clone();
            self.worker =
                Some(Job::spawn(Progress::default(), move |_| Preview::of(&file, settings, &context)));
        }
        if self.worker.is_some() {
            context.request_repaint_after(PATIENCE);
        }
    }
}

impl Preview {
    fn blank(settings: Settings) -> Self {
        Self { settings, counts: None, picture: None, messages: Vec::new() }
    }

    fn of(file: &MeshFile, settings: Settings, context: &egui::Context) -> Self {
        let mut preview = Self::blank(settings);
        match file.voxelize(settings) {
            Ok(loaded) => {
                let scene = &loaded.scene;
                let voxels = scene.models.iter().map(|model| model.voxels.len()).sum();
                preview.counts = Some([voxels, scene.instances(0).len()]);
                preview.picture = thumbnail(scene, PICTURE_SIDE, context);
                preview.messages = [loaded.warnings, loaded.notes].concat();
            }
            Err(FileError::Content { cause, .. }) => preview.messages.push(cause.to_string()),
            Err(problem) => preview.messages.push(problem.to_string()),
        }
        preview
    }
}

fn as_sentence(message: &str) -> String {
    let mut letters = message.chars();
    let capital = letters.next().unwrap_or_default().to_ascii_uppercase();
    printable(&format!("{capital}{}.", letters.as_str()))
}
