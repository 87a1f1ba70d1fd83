//! The lane of a clip's events.

use eframe::egui::{self, Align2, Color32, FontId, Sense, Shape, Stroke, Ui, UiBuilder, pos2, vec2};
use voxcade_files::printable;
use voxcade_voxel::RigClip;

use super::dragging::Surface;
use super::marks::{Mark, Target};
use super::ruler::Ruler;
use crate::ui::buttons::Buttons;
use crate::ui::style::{ROW, WARNING, named};
use crate::ui::workspace::Workspace;

const COLOR: Color32 = Color32::from_rgb(205, 160, 255);

#[derive(Default)]
pub struct EventLane {
    /// What the field holds while it has the keyboard. Unlike an event's name, it may be empty.
    typed: String,
}

impl EventLane {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        ruler: &Ruler,
        clip: &RigClip,
        workspace: &mut Workspace,
        buttons: &mut Buttons,
    ) -> Surface {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let names = &mut ui.new_child(UiBuilder::new().max_rect(ruler.names_of(row)).layout(layout));
        names.spacing_mut().item_spacing.x = 4.0;
        buttons.icons(names, &["addEvent"], [16.0, ROW - 2.0]);
        match workspace.posing.event {
            Some(index) => self.name_field(names, clip, index, workspace),
            None => drop(names.label("Events")),
        }

        let rect = ruler.times_of(row);
        let response = ui.interact(rect, ui.scope_id().with("events"), Sense::click_and_drag());
        let painter = ui.painter().with_clip_rect(rect);
        painter.rect_filled(rect, 0.0, Color32::from_black_alpha(45));
        let mut marks = Vec::new();
        for (index, event) in clip.events.iter().enumerate() {
            let position = pos2(ruler.x_of(event.time), rect.center().y);
            let color = if workspace.posing.event == Some(index) { WARNING } else { COLOR };
            let corners = [vec2(-5.0, -5.0), vec2(5.0, -5.0), vec2(0.0, 6.0)].map(|corner| position + corner);
            painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
            let font = FontId::proportional(11.5);
            painter.text(position + vec2(8.0, 0.0), Align2::LEFT_CENTER, printable(&event.name), font, color);
            marks.push(Mark { position, target: Target::Event(index) });
        }
        Surface { response, marks, units_a_point: 0.0 }
    }

    fn name_field(&mut self, ui: &mut Ui, clip: &RigClip, index: usize, workspace: &mut Workspace) {
        let field = egui::TextEdit::singleline(&mut self.typed)
            .hint_text("Its name")
            .desired_width(ui.available_width() - 8.0);
        let field = named(ui.add(field), "Event name");
        if std::mem::take(&mut workspace.posing.is_event_new) {
            self.typed.clear();
            field.request_focus();
        } else if field.changed() && !self.typed.trim().is_empty() {
            workspace.edit_live("Rename event", |editor| {
                editor.rename_event(&clip.name, index, self.typed.trim())
            });
        } else if !field.has_focus() && self.typed != clip.events[index].name {
            self.typed = clip.events[index].name.clone();
            workspace.needs_repaint = true;
        }
    }
}
