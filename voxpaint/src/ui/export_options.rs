//! What the Export dialog asks.

use eframe::egui::{self, DragValue, Ui};
use pipeline::export::{Format, MeshStyle, Settings, Shaping};
use pipeline::formats::GLB;
use pipeline::{Collider, Front, ModelOrigin};
use voxcade_pack::MeshMode;

use super::style::{choices, named};
use super::view::View;

#[derive(Clone, Copy)]
pub struct ExportOptions {
    pub format: &'static Format,
    mesh: MeshMode,
    has_occlusion: bool,
    scale: f32,
    origin: Option<ModelOrigin>,
    front: Front,
    style: MeshStyle,
    picture_size: u32,
    follows_viewport: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            format: &GLB,
            mesh: MeshMode::default(),
            has_occlusion: false,
            scale: 1.0,
            origin: None,
            front: Front::default(),
            style: MeshStyle::default(),
            picture_size: 512,
            follows_viewport: true,
        }
    }
}

impl ExportOptions {
    fn is_for_meshes(&self) -> bool {
        matches!(self.format.extension(), "glb" | "obj")
    }

    /// Only what the dialog shows for its format counts.
    pub fn settings(&self, view: &View, frame: u32) -> Settings {
        let mut settings = Settings::new(self.format);
        settings.view.size = self.picture_size;
        settings.view.frame = frame;
        if self.follows_viewport {
            settings.view.yaw = 180.0 + view.orbit.yaw;
            settings.view.pitch = view.orbit.pitch;
        }
        if self.is_for_meshes() {
            let for_any = MeshStyle { palette_texture: self.style.palette_texture, ..MeshStyle::default() };
            let style = if self.format == &GLB { self.style } else { for_any };
            settings.mesh = Some(self.mesh);
            settings.occlusion = self.has_occlusion;
            let scale = Some(self.scale).filter(|&scale| scale != 1.0);
            settings.shaping =
                Shaping { scale, origin: self.origin, front: Some(self.front), style, ..Shaping::default() };
        }
        settings
    }

    pub fn show(&mut self, ui: &mut Ui) {
        egui::Grid::new("export").num_columns(2).spacing([12.0, 6.0]).show(ui, |ui| {
            row(ui, "Format", |ui| {
                for format in Format::exports().filter(|format| format.extension() != "vox") {
                    ui.selectable_value(&mut self.format, format, format!(".{}", format.extension()));
                }
            });
            if self.is_for_meshes() {
                self.mesh_rows(ui);
            } else if self.format.extension() == "png" {
                row(ui, "Size", |ui| {
                    ui.add(DragValue::new(&mut self.picture_size).range(16..=4096).suffix(" pixels"))
                });
                row(ui, "Angle", |ui| ui.checkbox(&mut self.follows_viewport, "As in the viewport"));
            }
        });
    }

    fn mesh_rows(&mut self, ui: &mut Ui) {
        row(ui, "Mesh", |ui| {
            for &mode in MeshMode::ALL {
                ui.selectable_value(&mut self.mesh, mode, mode.name());
            }
        });
        row(ui, "Scale", |ui| {
            let field =
                DragValue::new(&mut self.scale).range(0.001..=1000.0).speed(0.005).suffix(" units a voxel");
            named(ui.add(field), "Units a voxel")
        });
        let origins = [
            (None, "As painted"),
            (Some(ModelOrigin::Pivot), "Pivot"),
            (Some(ModelOrigin::Center), "Middle"),
            (Some(ModelOrigin::Bottom), "Bottom"),
        ];
        row(ui, "Origin", |ui| choices(ui, &mut self.origin, origins));
        let fronts = [(Front::PosY, "+Y"), (Front::NegY, "-Y"), (Front::PosX, "+X"), (Front::NegX, "-X")];
        row(ui, "Its front is", |ui| choices(ui, &mut self.front, fronts));
        row(ui, "Colours", |ui| {
            ui.checkbox(&mut self.style.palette_texture, "From a texture");
            ui.checkbox(&mut self.has_occlusion, "Darker in corners");
        });
        if self.format == &GLB {
            let colliders =
                [(None, "None"), (Some(Collider::Boxes), "Boxes"), (Some(Collider::Hull), "Hull")];
            row(ui, "Collider", |ui| choices(ui, &mut self.style.collider, colliders));
            row(ui, "File", |ui| ui.checkbox(&mut self.style.compress, "Compressed"));
        }
    }
}

fn row<T>(ui: &mut Ui, name: &str, fields: impl FnOnce(&mut Ui) -> T) {
    ui.label(name);
    ui.horizontal(fields);
    ui.end_row();
}
