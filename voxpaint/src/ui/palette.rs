//! The palette, the present colour and its material.

use eframe::egui::ecolor::{Hsva, HsvaGamma};
use eframe::egui::{
    self, Color32, Event, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
};
use voxcade_defs::Color;

use super::color_use::ColorUse;
use super::picker;
use super::style::{ACCENT, is_on, named, spare_heading};
use super::workspace::Workspace;
use crate::MaterialSetting;
use crate::document::hex_color;

const SLIDERS: [(&str, MaterialSetting); 4] = [
    ("Glow", MaterialSetting::Glow),
    ("Glass", MaterialSetting::Glass),
    ("Metal", MaterialSetting::Metal),
    ("Rough", MaterialSetting::Roughness),
];

/// A swatch moves only after a drag of so many points, and not after a shaky click.
const DRAG_DISTANCE: f32 = 10.0;

#[derive(Default)]
pub struct PalettePanel {
    pub marks_unused: bool,
    color_use: ColorUse,
    /// The swatch that is held, and where it was pressed.
    held: Option<(u8, Pos2)>,
    /// The picker's own value, which keeps a hue that grey would lose.
    picked: HsvaGamma,
    hex: String,
}

impl PalettePanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        spare_heading(ui, "Palette");
        self.swatches(ui, workspace);
        ui.horizontal(|ui| self.present_color(ui, workspace));
        spare_heading(ui, "Material");
        material(ui, workspace);
    }

    /// It goes by the events, because after a quick click in a slow frame the pointer is somewhere else.
    fn take_clicks(&mut self, ui: &Ui, swatches: &Response, workspace: &mut Workspace) {
        for event in ui.input(|input| input.events.clone()) {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } = event
            else {
                continue;
            };
            let held = self.held.take();
            if !ui.is_enabled() || !is_on(ui, swatches, pos) {
                continue;
            }
            let color = color_at(swatches.rect, pos);
            if pressed && modifiers.shift {
                workspace.options.ramp_end = Some(color);
            } else if pressed {
                workspace.editor.color = color;
                workspace.options.ramp_end = None;
                self.held = Some((color, pos));
            } else if let Some((from, start)) = held
                && from != color
                && start.distance(pos) > DRAG_DISTANCE
            {
                workspace.edit("Move a colour", |editor| editor.move_color(from, color));
            }
        }
    }

    fn swatches(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let width = ui.available_width() / 16.0;
        let cell = Vec2::new(width, (ui.ctx().content_rect().height() / 60.0).clamp(10.0, width.max(10.0)));
        let (rect, response) = ui.allocate_exact_size(cell * 16.0, Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, true, "Colours"));
        self.take_clicks(ui, &response, workspace);
        if self.marks_unused {
            self.color_use.update(workspace.editor.committed());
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
            let is_unused = self.marks_unused && self.color_use.of(color) == 0;
            let patch =
                if is_unused { place(color).scale_from_center(0.35) } else { place(color).shrink(0.5) };
            painter.rect_filled(patch, 0.0, Color32::from_rgb(r, g, b));
            // A dot marks a colour that glows, is glass or is metal.
            if !is_unused && (!swatch.takes_occlusion() || swatch.metal > 0) {
                painter.circle(place(color).center(), 2.0, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
            }
        }
        let outline = |color: u8, tint: Color32| {
            painter.rect_stroke(place(color), 1.0, Stroke::new(2.0, tint), StrokeKind::Outside);
            painter.rect_stroke(place(color), 0.0, Stroke::new(1.0, Color32::BLACK), StrokeKind::Inside);
        };
        let dragged_over =
            self.held.and(ui.ctx().pointer_latest_pos()).filter(|&position| rect.contains(position));
        if let Some(second) =
            dragged_over.map(|position| color_at(rect, position)).or(workspace.options.ramp_end)
        {
            outline(second, ACCENT);
        }
        outline(workspace.editor.color, Color32::WHITE);
        response
            .on_hover_text("Click to choose a colour, and drag to move it. Shift+click another for a ramp.");
    }

    fn present_color(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let color = workspace.editor.color;
        let [r, g, b, _] = workspace.editor.document.scene.colors[usize::from(color)];
        if Hsva::from(self.picked).to_srgb() != [r, g, b] {
            self.picked = Color32::from_rgb(r, g, b).into();
        }
        let picked = picker::button(ui, &mut self.picked).then(|| Hsva::from(self.picked).to_srgb());
        let typed = self.hex_field(ui, [r, g, b], &mut workspace.message);
        if workspace.options.ramp_end.is_some() {
            if ui.button("Ramp").on_hover_text("Blends the swatches between the two.").clicked() {
                workspace.make_ramp();
            }
        } else if self.marks_unused {
            ui.add(egui::Label::new(format!("{} voxels", self.color_use.of(color))).truncate());
        } else {
            ui.weak(format!("No. {color}"));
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
            self.hex = hex_color([r, g, b]);
        }
        None
    }
}

fn color_at(swatches: Rect, position: Pos2) -> u8 {
    let steps = ((position - swatches.min) / swatches.size() * 16.0).clamp(Vec2::ZERO, Vec2::splat(15.0));
    (steps.y as u8 * 16 + steps.x as u8).max(1)
}

fn material(ui: &mut Ui, workspace: &mut Workspace) {
    let color = workspace.editor.color;
    let swatch = workspace.editor.document.scene.palette()[color];
    let is_cloud = workspace.editor.is_cloud(color);
    ui.spacing_mut().slider_width = ui.available_width() - 100.0;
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
