//! What the Export dialog asks.

use eframe::egui::{self, DragValue, Ui};
use pipeline::export::{Format, MeshStyle, Playback, Settings, Shaping};
use pipeline::formats::{GLB, PNG};
use pipeline::{Collider, Front, ModelOrigin};
use voxcade_files::printable;
use voxcade_pack::MeshMode;

use super::style::{choices, named};
use super::view::View;
use crate::Editor;

#[derive(Clone)]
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
    /// Whether a PNG is a sprite sheet.
    is_sheet: bool,
    sprite_size: u32,
    directions: u32,
    /// The one that a GIF or a sheet plays, if not all.
    clip: Option<String>,
    clips: Vec<String>,
    /// Poses a second of a rig.
    gif_fps: u32,
    sheet_fps: u32,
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
            is_sheet: false,
            sprite_size: 64,
            directions: 8,
            clip: None,
            clips: Vec::new(),
            gif_fps: 25,
            sheet_fps: 12,
        }
    }
}

impl ExportOptions {
    /// The same, offering a model's clips and proposing the one that is posed.
    pub fn for_model(&self, editor: &Editor) -> Self {
        let clips = editor.clip_names();
        let clip = editor
            .playhead
            .as_ref()
            .map(|playhead| playhead.clip.clone())
            .filter(|clip| clips.contains(clip));
        Self { clip, clips, ..self.clone() }
    }

    fn makes_sheet(&self) -> bool {
        self.format == &PNG && self.is_sheet
    }

    fn is_for_meshes(&self) -> bool {
        matches!(self.format.extension(), "glb" | "obj")
    }

    /// Only what the dialog shows for its format counts.
    pub fn settings(&self, view: &View, editor: &Editor) -> Settings {
        let mut settings = Settings::new(self.format);
        settings.view.size = if self.makes_sheet() { self.sprite_size } else { self.picture_size };
        settings.view.frame = editor.frame;
        settings.sheet = self.makes_sheet().then_some(self.directions);
        if self.makes_sheet() || self.format.is_animation() {
            let fps = if self.makes_sheet() { self.sheet_fps } else { self.gif_fps };
            settings.playback =
                Playback { clips: Vec::from_iter(self.clip.clone()), time: None, fps: Some(fps as f32) };
        } else if self.format == &PNG
            && let Some(playhead) =
                editor.playhead.as_ref().filter(|playhead| editor.rig_clip(&playhead.clip).is_ok())
        {
            settings.playback =
                Playback { clips: vec![playhead.clip.clone()], time: Some(playhead.time), fps: None };
        }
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
            } else if self.format.is_picture() {
                self.picture_rows(ui);
            }
        });
    }

    fn picture_rows(&mut self, ui: &mut Ui) {
        if self.format == &PNG {
            row(ui, "It is", |ui| {
                choices(ui, &mut self.is_sheet, [(false, "One picture"), (true, "A sprite sheet")])
            });
        }
        let makes_sheet = self.makes_sheet();
        let size = if makes_sheet { &mut self.sprite_size } else { &mut self.picture_size };
        row(ui, "Size", |ui| ui.add(DragValue::new(size).range(16..=4096).suffix(" pixels")));
        row(ui, "Angle", |ui| ui.checkbox(&mut self.follows_viewport, "As in the viewport"));
        if makes_sheet {
            let field = DragValue::new(&mut self.directions).range(1..=64).speed(0.1);
            row(ui, "Directions", |ui| named(ui.add(field), "Number of directions"));
        }
        if makes_sheet || self.format.is_animation() {
            row(ui, "Plays", |ui| self.clip_list(ui));
            let fps = if makes_sheet { &mut self.sheet_fps } else { &mut self.gif_fps };
            let field = DragValue::new(fps).range(1..=50).speed(0.1).suffix(" poses a second");
            row(ui, "A rig has", |ui| named(ui.add(field), "Poses a second"));
        }
    }

    fn clip_list(&mut self, ui: &mut Ui) {
        let chosen = self.clip.as_deref().map_or("All clips".to_owned(), printable);
        let list = egui::ComboBox::from_id_salt("clip").selected_text(chosen).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.clip, None, "All clips");
            for name in &self.clips {
                ui.selectable_value(&mut self.clip, Some(name.clone()), printable(name));
            }
        });
        named(list.response, "Clip to play");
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
