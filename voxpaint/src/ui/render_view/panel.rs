//! The Render view's settings.

use std::ops::RangeInclusive;

use eframe::egui::{self, DragValue, ProgressBar, Slider, Ui};
use pipeline::{LightingPreset, Tracing};
use voxcade_defs::Choice;

use super::RenderView;
use crate::ui::buttons::Buttons;
use crate::ui::render_options::{Background, LARGEST_PICTURE, RenderOptions, size_like};
use crate::ui::style::{ROW, WARNING, choices, heading, named, shared_width};
use crate::ui::view::View;

/// The room beside a slider, for its number and its name.
const BESIDE_SLIDER: f32 = 118.0;
/// With these, a turntable's pictures take at most half a gigabyte.
const LARGEST_TURNTABLE: u32 = 1024;
const MOST_FRAMES: u32 = 120;

impl RenderView {
    pub fn show_panel(&self, ui: &mut Ui, view: &mut View, buttons: &mut Buttons) {
        ui.horizontal(|ui| {
            ui.strong("Render");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                buttons.text_button(ui, "render", "Back to painting");
            });
        });
        self.progress(ui, view.render.tracing.samples);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - BESIDE_SLIDER;
            light(ui, &mut view.render.tracing);
            background(ui, &mut view.render);
            camera(ui, view);
            saving(ui, view, buttons);
        });
    }

    fn progress(&self, ui: &mut Ui, wanted: u32) {
        if let Some(problem) = &self.problem {
            ui.colored_label(WARNING, problem);
            return;
        }
        let done = self.samples.min(wanted);
        ui.add(ProgressBar::new(done as f32 / wanted as f32).desired_height(4.0));
        ui.weak(if done == wanted {
            format!("Done, with {} samples", self.samples)
        } else {
            format!("{done} of {wanted} samples")
        });
    }
}

/// A slider for a setting that is the preset's `usual` until it is moved.
fn slider(ui: &mut Ui, name: &str, setting: &mut Option<f32>, usual: f32, range: RangeInclusive<f32>) {
    let mut value = setting.unwrap_or(usual);
    let is_angle = *range.end() >= 90.0;
    let slider = Slider::new(&mut value, range).text(name).clamping(egui::SliderClamping::Edits);
    let slider = if is_angle { slider.fixed_decimals(0).suffix("°") } else { slider.fixed_decimals(2) };
    if ui.add(slider).changed() {
        *setting = Some(value);
    }
}

fn light(ui: &mut Ui, tracing: &mut Tracing) {
    heading(ui, "Light");
    let width = shared_width(ui, 3);
    let presets: Vec<_> = LightingPreset::ALL.iter().zip(LightingPreset::WORDS).collect();
    for row in presets.chunks(3) {
        ui.horizontal(|ui| {
            for &(&preset, (word, help)) in row {
                let name = word[..1].to_uppercase() + &word[1..];
                let button = egui::Button::new(name).selected(tracing.preset == preset);
                if ui.add_sized([width, ROW], button).on_hover_text(*help).clicked() {
                    *tracing =
                        Tracing { preset, sun: None, sun_yaw: None, sun_pitch: None, glow: None, ..*tracing };
                }
            }
        });
    }
    let usual = tracing.lighting();
    slider(ui, "Sun", &mut tracing.sun, usual.sun.strength, 0.0..=3.0);
    slider(ui, "Direction", &mut tracing.sun_yaw, usual.sun.yaw, -180.0..=180.0);
    slider(ui, "Height", &mut tracing.sun_pitch, usual.sun.pitch, 0.0..=90.0);
    slider(ui, "Glowing", &mut tracing.glow, usual.glow, 0.0..=8.0);
    ui.add(Slider::new(&mut tracing.exposure, -3.0..=3.0).text("Exposure").fixed_decimals(2));
}

fn background(ui: &mut Ui, options: &mut RenderOptions) {
    heading(ui, "Background");
    ui.horizontal(|ui| {
        let kinds =
            [(Background::Backdrop, "Backdrop"), (Background::Clear, "Clear"), (Background::Color, "Colour")];
        choices(ui, &mut options.background, kinds);
        if options.background == Background::Color {
            ui.color_edit_button_srgb(&mut options.color);
        }
    });
    ui.checkbox(&mut options.tracing.ground, "Shadow on the ground");
}

fn camera(ui: &mut Ui, view: &mut View) {
    heading(ui, "Camera");
    ui.horizontal(|ui| {
        let orbit = &mut view.orbit;
        choices(ui, &mut orbit.is_orthographic, [(false, "Perspective"), (true, "Flat")]);
        if ui.button("Isometric").clicked() {
            orbit.look_from((orbit.yaw / 90.0).floor() * 90.0 + 45.0, Tracing::ISOMETRIC_PITCH);
        }
    });
    let tracing = &mut view.render.tracing;
    ui.add(Slider::new(&mut tracing.aperture, 0.0..=1.0).text("Blur").fixed_decimals(2))
        .on_hover_text("Depth of field. Click the picture where it should be sharp.");
    heading(ui, "Quality");
    ui.add(Slider::new(&mut tracing.samples, 4..=4096).logarithmic(true).text("Samples"));
    ui.checkbox(&mut tracing.denoise, "Smooth the noise away");
}

fn saving(ui: &mut Ui, view: &mut View, buttons: &mut Buttons) {
    heading(ui, "Save");
    let options = &mut view.render;
    ui.horizontal(|ui| {
        buttons.text_button(ui, "renderPicture", "Picture…");
        named(
            ui.add(DragValue::new(&mut options.picture_size).range(16..=LARGEST_PICTURE).speed(8)),
            "Picture size",
        );
        let [width, height] = size_like(view.rect.size(), options.picture_size);
        ui.weak(format!("{width} × {height}"));
    });
    ui.horizontal(|ui| {
        buttons.text_button(ui, "renderTurntable", "Turntable…");
        let size = DragValue::new(&mut options.turntable_size).range(16..=LARGEST_TURNTABLE).speed(4);
        named(ui.add(size), "Turntable size");
        let frames = DragValue::new(&mut options.turntable_frames).range(2..=MOST_FRAMES).suffix(" frames");
        named(ui.add(frames), "Turntable frames");
    });
}
