//! The curves of one channel of the present node.

use eframe::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Sense, Stroke, Ui, UiBuilder, pos2,
};
use voxcade_voxel::{Channel, Track};

use super::dragging::Surface;
use super::fields::channel_title;
use super::marks::{Mark, Target, paint_key};
use super::ruler::{Ruler, round_step};
use crate::KeyId;
use crate::ui::outliner;
use crate::ui::picture::AXIS_COLORS;
use crate::ui::style::AXES;
use crate::ui::workspace::Workspace;

// In points.
const MARGIN: f32 = 12.0;
const LINE_SPACING: f32 = 24.0;
const SAMPLE_SPACING: f32 = 2.0;

#[derive(Default)]
pub struct Curves {
    /// What the artist has asked for. It shows wherever it has keys.
    channel: Option<Channel>,
    hidden: [bool; 3],
}

/// From values to the window.
struct Scale {
    values: Rangef,
    area: Rangef,
}

impl Scale {
    fn units_a_point(&self) -> f32 {
        self.values.span() / self.area.span().max(1.0)
    }

    fn y_of(&self, value: f32) -> f32 {
        self.area.max - (value - self.values.min) / self.units_a_point()
    }

    fn paint(&self, painter: &Painter, rect: Rect, suffix: &str) {
        let step = round_step(LINE_SPACING * self.units_a_point());
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        for count in (self.values.min / step).floor() as i32..=(self.values.max / step).ceil() as i32 {
            let value = count as f32 * step;
            let y = self.y_of(value);
            let alpha = if count == 0 { 22 } else { 6 };
            painter.hline(rect.x_range(), y, Stroke::new(1.0, Color32::from_white_alpha(alpha)));
            let label = format!("{value:.decimals$}{suffix}");
            let font = FontId::proportional(10.5);
            painter.text(
                pos2(rect.right() - 2.0, y),
                Align2::RIGHT_BOTTOM,
                label,
                font,
                Color32::from_gray(140),
            );
        }
    }
}

fn axis_color(axis: usize) -> Color32 {
    let [r, g, b] = AXIS_COLORS[axis];
    Color32::from_rgb(r, g, b)
}

/// From the lowest to the highest value of some axes, the rest value included.
fn extent(track: &Track, channel: Channel, axes: &[usize]) -> Rangef {
    let mut extent = Rangef::point(channel.rest()[0]);
    for value in track.keys(channel).iter().flat_map(|key| axes.iter().map(|&axis| key.value[axis])) {
        extent = Rangef::new(extent.min.min(value), extent.max.max(value));
    }
    extent
}

impl Curves {
    pub fn show(&mut self, ui: &mut Ui, ruler: &Ruler, clip: &str, workspace: &Workspace) -> Surface {
        let (whole, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let rect = ruler.times_of(whole);
        let response = ui.interact(rect, ui.scope_id().with("curves"), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Curve view"));
        let editor = &workspace.editor;
        let bone = editor.bone();
        let track = editor.track(&bone, clip);
        let mut wanted =
            self.channel.into_iter().chain([Channel::Rotation, Channel::Position, Channel::Scale]);
        let channel = wanted.find(|&channel| !track.keys(channel).is_empty()).unwrap_or(Channel::Rotation);
        self.legend(
            ui,
            ruler.names_of(whole),
            outliner::bone_title(&editor.document, &bone),
            &track,
            channel,
        );

        // The axis that moves most lies on top, and so is the one that a press meets.
        let mut axes: Vec<usize> = (0..3).filter(|&axis| !self.hidden[axis]).collect();
        let settled = editor.committed().node(&bone).map(|node| node.track(clip)).unwrap_or_default();
        axes.sort_by(|&a, &b| {
            extent(&settled, channel, &[a]).span().total_cmp(&extent(&settled, channel, &[b]).span())
        });
        let least_span = if channel == Channel::Rotation { 20.0 } else { 1.0 };
        let values = extent(&settled, channel, &axes);
        let values = values.expand((least_span - values.span()).max(0.0) / 2.0);
        let scale = Scale { values, area: rect.y_range().shrink(MARGIN) };

        let painter = ui.painter().with_clip_rect(rect);
        scale.paint(&painter, rect, if channel == Channel::Rotation { "°" } else { "" });
        let mut marks = Vec::new();
        for &axis in &axes {
            let point = |step: usize| {
                let x = rect.left() + step as f32 * SAMPLE_SPACING;
                pos2(x, scale.y_of(track.value(channel, ruler.time_at(x))[axis]))
            };
            let line: Vec<Pos2> = (0..=(rect.width() / SAMPLE_SPACING) as usize).map(point).collect();
            painter.line(line, Stroke::new(1.5, axis_color(axis)));
        }
        for axis in axes {
            for key in track.keys(channel) {
                let id = KeyId::new(&bone, channel, key.time);
                let position = pos2(ruler.x_of(key.time), scale.y_of(key.value[axis]));
                paint_key(
                    &painter,
                    position,
                    5.5,
                    key.ease,
                    axis_color(axis),
                    workspace.posing.keys.contains(&id),
                );
                marks.push(Mark { position, target: Target::Value { key: id, axis } });
            }
        }
        Surface { response, marks, units_a_point: scale.units_a_point() }
    }

    fn legend(&mut self, ui: &mut Ui, rect: Rect, name: String, track: &Track, shown: Channel) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        ui.set_clip_rect(rect);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(3.0);
        ui.add(egui::Label::new(egui::RichText::new(name).strong()).truncate());
        ui.horizontal(|ui| {
            for (axis, letter) in AXES {
                let color = if self.hidden[axis] { ui.visuals().weak_text_color() } else { axis_color(axis) };
                let mut is_shown = !self.hidden[axis];
                ui.checkbox(&mut is_shown, egui::RichText::new(letter).color(color));
                self.hidden[axis] = !is_shown;
            }
        });
        for channel in Channel::ALL {
            let button = egui::Button::selectable(channel == shown, channel_title(channel));
            if ui.add_enabled(!track.keys(channel).is_empty(), button).clicked() {
                self.channel = Some(channel);
            }
        }
    }
}
