//! The palette, the present colour and its material.

use eframe::egui::ecolor::{Hsva, HsvaGamma};
use eframe::egui::{self, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};
use voxcade_defs::Color;

use super::picker;
use super::style::{ACCENT, heading, named, pressed_at};
use super::workspace::Workspace;
use crate::MaterialSetting;

const SLIDERS: [(&str, MaterialSetting); 4] = [
    ("Glow", MaterialSetting::Glow),
    ("Glass", MaterialSetting::Glass),
    ("Metal", MaterialSetting::Metal),
    ("Rough", MaterialSetting::Roughness),
];

#[derive(Default)]
pub struct PalettePanel {
    /// The other end of a ramp.
    second: Option<u8>,
    /// The picker's own value, which keeps a hue that grey would lose.
    picked: HsvaGamma,
    hex: String,
}

impl PalettePanel {
    pub fn make_ramp(&self, workspace: &mut Workspace) {
        let second = self.second.unwrap_or(workspace.editor.color);
        workspace.edit("Make a ramp", |editor| editor.ramp(editor.color, second));
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        heading(ui, "Palette");
        self.swatches(ui, workspace);
        ui.horizontal(|ui| self.present_color(ui, workspace));
        heading(ui, "Material");
        material(ui, workspace);
    }

    fn swatches(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let cell = Vec2::new(ui.available_width() / 16.0, 13.0);
        let (rect, response) = ui.allocate_exact_size(cell * 16.0, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, "Colours"));
        if let Some((position, modifiers)) = pressed_at(ui, &response) {
            let steps = ((position - rect.min) / cell).clamp(Vec2::ZERO, Vec2::splat(15.0));
            let color = (steps.y as u8 * 16 + steps.x as u8).max(1);
            if modifiers.shift {
                self.second = Some(color);
            } else {
                workspace.editor.color = color;
                self.second = None;
            }
        }

        let place = |color: u8| {
            let steps = Vec2::new(f32::from(color % 16), f32::from(color / 16));
            Rect::from_min_size(rect.min + steps * cell, cell)
        };
        let painter = ui.painter();
        let palette = workspace.editor.document.scene.palette();
        for color in 1..=255 {
            let swatch = palette[color];
            let [r, g, b, _] = swatch.color;
            painter.rect_filled(place(color).shrink(0.5), 0.0, Color32::from_rgb(r, g, b));
            // A dot marks a colour that glows, is glass or is metal.
            if !swatch.takes_occlusion() || swatch.metal > 0 {
                painter.circle(place(color).center(), 2.0, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
            }
        }
        let outline = |color: u8, tint: Color32| {
            painter.rect_stroke(place(color), 1.0, Stroke::new(2.0, tint), StrokeKind::Outside);
            painter.rect_stroke(place(color), 0.0, Stroke::new(1.0, Color32::BLACK), StrokeKind::Inside);
        };
        if let Some(second) = self.second {
            outline(second, ACCENT);
        }
        outline(workspace.editor.color, Color32::WHITE);
        response.on_hover_text("Click to choose a colour. Shift+click another for a ramp between them.");
    }

    fn present_color(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let color = workspace.editor.color;
        let [r, g, b, _] = workspace.editor.document.scene.colors[usize::from(color)];
        if Hsva::from(self.picked).to_srgb() != [r, g, b] {
            self.picked = Color32::from_rgb(r, g, b).into();
        }
        let picked = picker::button(ui, &mut self.picked).then(|| Hsva::from(self.picked).to_srgb());
        let typed = self.hex_field(ui, [r, g, b], &mut workspace.message);
        ui.weak(format!("No. {color}"));
        if self.second.is_some() && ui.button("Ramp").clicked() {
            self.make_ramp(workspace);
        }
        if let Some(rgb) = typed.or(picked) {
            workspace.edit_live("Change colour", |editor| editor.set_rgb(color, rgb));
        }
    }

    /// Returns a colour that has just been typed.
    fn hex_field(&mut self, ui: &mut Ui, [r, g, b]: [u8; 3], message: &mut String) -> Option<[u8; 3]> {
        let field = egui::TextEdit::singleline(&mut self.hex)
            .font(egui::TextStyle::Monospace)
            .align(egui::Align2::LEFT_CENTER);
        let field = named(ui.add_sized([76.0, 22.0], field), "Hex colour");
        let digits = self.hex.trim().trim_start_matches('#');
        // Not whenever the field is left: a click on another swatch would give it this text.
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let is_complete = field.changed() && digits.len() == 6;
        if is_entered || is_complete {
            let Some(Color([r, g, b, _])) = Color::parse(&format!("#{digits}")) else {
                *message = "A colour is six hex digits, such as #ff8800.".to_owned();
                return None;
            };
            return Some([r, g, b]);
        }
        if !field.has_focus() {
            self.hex = format!("#{r:02x}{g:02x}{b:02x}");
        }
        None
    }
}

fn material(ui: &mut Ui, workspace: &mut Workspace) {
    let color = workspace.editor.color;
    let swatch = workspace.editor.document.scene.palette()[color];
    let is_cloud = workspace.editor.is_cloud(color);
    ui.spacing_mut().slider_width = 118.0;
    for (name, setting) in SLIDERS {
        let mut amount = setting.of(swatch);
        let applies = !is_cloud || setting == MaterialSetting::Glass;
        ui.add_enabled(applies, egui::Slider::new(&mut amount, 0..=255).text(name))
            .on_disabled_hover_text("This colour is one of MagicaVoxel's clouds, which have only Glass.");
        if amount != setting.of(swatch) {
            workspace.edit_live("Change material", |editor| editor.set_material(color, setting, amount));
        }
    }
}
