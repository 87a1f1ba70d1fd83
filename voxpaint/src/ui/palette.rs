//! The palette, the colour picker and the material.

use eframe::egui::{self, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, ecolor::HsvaGamma};
use voxcade_defs::Color;

use super::{ACCENT, App, heading, named, picker};

#[derive(Default)]
pub struct State {
    /// The other end of a ramp.
    second: Option<u8>,
    /// The picker's own value, which keeps a hue that grey would lose.
    picked: HsvaGamma,
    hex: String,
}

impl App {
    pub(super) fn make_ramp(&mut self) {
        let second = self.palette.second.unwrap_or(self.editor.color);
        self.perform("Make a ramp", |editor| editor.ramp(editor.color, second));
    }

    pub(super) fn palette_panel(&mut self, ui: &mut Ui) {
        heading(ui, "Palette");
        self.swatches(ui);
        let color = self.editor.color;
        let mut swatch = self.editor.document.scene.palette()[color];
        let [r, g, b, _] = swatch.color;
        let rgb_of = |picked: HsvaGamma| egui::ecolor::Hsva::from(picked).to_srgb();
        if rgb_of(self.palette.picked) != [r, g, b] {
            self.palette.picked = Color32::from_rgb(r, g, b).into();
        }
        let mut rgb = None;
        ui.horizontal(|ui| {
            rgb = picker::button(ui, &mut self.palette.picked).then(|| rgb_of(self.palette.picked));
            let field = egui::TextEdit::singleline(&mut self.palette.hex).font(egui::TextStyle::Monospace);
            let field =
                named(ui.add_sized([76.0, 22.0], field.align(egui::Align2::LEFT_CENTER)), "Hex colour");
            // Not whenever the field is left: a click on another swatch would give it this text.
            let digits = self.palette.hex.trim().trim_start_matches('#');
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if is_entered || field.changed() && digits.len() == 6 {
                rgb = Color::parse(&format!("#{digits}")).map(|Color([r, g, b, _])| [r, g, b]);
                if rgb.is_none() {
                    self.message = "A colour is six hex digits, such as #ff8800.".to_owned();
                }
            } else if !field.has_focus() {
                self.palette.hex = format!("#{r:02x}{g:02x}{b:02x}");
            }
            ui.weak(format!("No. {color}"));
            if self.palette.second.is_some() && ui.button("Ramp").clicked() {
                self.make_ramp();
            }
        });
        if let Some(rgb) = rgb {
            self.tweak("Change colour", |editor| editor.set_rgb(color, rgb));
        }
        heading(ui, "Material");
        let (before, mut clear) = (swatch, 255 - swatch.color[3]);
        ui.spacing_mut().slider_width = 118.0;
        for (name, value) in [
            ("Glow", &mut swatch.emission),
            ("Glass", &mut clear),
            ("Metal", &mut swatch.metal),
            ("Rough", &mut swatch.roughness),
        ] {
            ui.add(egui::Slider::new(value, 0..=255).text(name));
        }
        swatch.color[3] = 255 - clear;
        if swatch != before {
            self.tweak("Change material", |editor| editor.set_swatch(color, swatch));
        }
    }

    fn swatches(&mut self, ui: &mut Ui) {
        let cell = Vec2::new(ui.available_width() / 16.0, 13.0);
        let (rect, response) = ui.allocate_exact_size(cell * 16.0, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, "Colours"));
        let place = |color: u8| {
            Rect::from_min_size(
                rect.min + Vec2::new(f32::from(color % 16), f32::from(color / 16)) * cell,
                cell,
            )
        };
        if let Some(pointer) = response.interact_pointer_pos() {
            let steps = ((pointer - rect.min) / cell).clamp(Vec2::ZERO, Vec2::splat(15.0));
            let color = (steps.y as u8 * 16 + steps.x as u8).max(1);
            if ui.input(|input| input.modifiers.shift) {
                self.palette.second = Some(color)
            } else {
                (self.editor.color, self.palette.second) = (color, None)
            }
        }
        let palette = self.editor.document.scene.palette();
        for color in 1..=255 {
            let (swatch, [r, g, b, _]) = (palette[color], palette[color].color);
            ui.painter().rect_filled(place(color).shrink(0.5), 0.0, Color32::from_rgb(r, g, b));
            // A dot marks a colour that glows, is glass or is metal.
            if !swatch.takes_occlusion() || swatch.metal > 0 {
                ui.painter().circle(
                    place(color).center(),
                    2.0,
                    Color32::WHITE,
                    Stroke::new(1.0, Color32::BLACK),
                );
            }
        }
        for (color, outline) in self
            .palette
            .second
            .map(|second| (second, ACCENT))
            .into_iter()
            .chain([(self.editor.color, Color32::WHITE)])
        {
            ui.painter().rect_stroke(place(color), 1.0, Stroke::new(2.0, outline), StrokeKind::Outside);
            ui.painter().rect_stroke(place(color), 0.0, Stroke::new(1.0, Color32::BLACK), StrokeKind::Inside);
        }
        response.on_hover_text("Click to choose a colour. Shift+click another for a ramp between them.");
    }
}
