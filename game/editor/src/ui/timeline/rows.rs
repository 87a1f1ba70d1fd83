//! Drawing the chips, and what a click or a drag on them does.

use egui::{
    Align2, Color32, CursorIcon, FontId, Id, Key, PointerButton, Rect, Response, Sense, StrokeKind, Ui, vec2,
};
use serde_json::json;
use voxcade_sim::TICK;

use super::chips::{Chip, Group};
use super::scale::Scale;
use crate::editor::Editor;
use crate::ui::actions::{self, SELECTION};
use crate::ui::desk::{Desk, snapped};
use crate::ui::style::{self, MISTAKE};

/// Of a stream, only so many get a notch.
const MOST_NOTCHES: u32 = 100;

/// Each keeps how things were at its start. Times are seconds of the level's clock.
pub enum Drag {
    /// `time` is that of the event that was taken, which is what snaps.
    Time {
        grabbed: f32,
        time: f32,
        earliest: f32,
    },
    Interval {
        event: usize,
        time: f32,
        gaps: f32,
    },
}

#[derive(Default)]
pub struct Rows {
    pub drag: Option<Drag>,
    /// The message that is being written, with its event.
    draft: Option<(usize, String)>,
}

fn seconds_at(scale: Scale, x: f32) -> f32 {
    scale.moment_at(x).clock as f32 * TICK
}

impl Rows {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, scale: Scale, chips: &[Chip]) {
        let editor = &*desk.editor;
        let faulty: Vec<usize> =
            editor.mistakes_in(editor.level()).filter_map(|(path, _)| editor.event_at(path)).collect();
        let mut responses = Vec::new();
        for chip in chips {
            let response =
                ui.interact(chip.rect, Id::unique((chip.group, chip.event)), Sense::click_and_drag());
            style::name(&response, &format!("{}: {}", chip.group.title(), chip.label));
            draw(ui, desk, scale, chip, response.hovered(), faulty.contains(&chip.event));
            responses.push(response);
        }
        for chip in chips {
            self.interval_handle(ui, desk, scale, chip);
        }
        // A menu can delete events, so the chips are not looked at again after one has acted.
        let count = desk.editor.plan().events.len();
        for (chip, response) in chips.iter().zip(responses) {
            if desk.editor.plan().events.len() == count {
                self.follow_pointer(ui, desk, scale, chip, response);
            }
        }
        self.carry_on(ui, desk, scale);
        self.write_message(ui, desk, chips);
    }

    fn follow_pointer(&mut self, ui: &Ui, desk: &mut Desk, scale: Scale, chip: &Chip, response: Response) {
        let index = chip.event;
        if response.double_clicked() && chip.group == Group::Messages {
            desk.choices.writing = Some(index);
        } else if response.double_clicked() {
            desk.editor.go_to_event(index);
        } else if response.clicked() {
            desk.select(ui, &[index]);
        } else if response.secondary_clicked() {
            desk.grab(ui, index);
        } else if response.drag_started_by(PointerButton::Primary)
            && let Some(press) = ui.input(|input| input.pointer.press_origin())
        {
            desk.grab(ui, index);
            let time_of = |&index: &usize| desk.editor.plan().events[index].event.time;
            let earliest = desk.editor.selection.iter().map(time_of).fold(f32::INFINITY, f32::min);
            self.drag =
                Some(Drag::Time { grabbed: seconds_at(scale, press.x), time: time_of(&index), earliest });
        }
        let time = desk.editor.plan().events[index].event.time;
        response.on_hover_text(format!("{time} s: {}", chip.label)).context_menu(|ui| menu(ui, desk, index));
    }

    /// The last of a selected row or stream.
    fn interval_handle(&mut self, ui: &Ui, desk: &Desk, scale: Scale, chip: &Chip) {
        let planned = &desk.editor.plan().events[chip.event];
        let is_stream = planned.event.count > 1 && !matches!(chip.group, Group::Flow | Group::Messages);
        if !is_stream || desk.only_selected() != Some(chip.event) {
            return;
        }
        let x = if planned.event.interval > 0.0 {
            scale.x_of_copy(planned, planned.last_copy())
        } else {
            chip.rect.right()
        };
        let rect =
            Rect::from_center_size([x, chip.rect.center().y].into(), vec2(7.0, chip.rect.height() + 4.0));
        let handle = ui.interact(rect, Id::unique("interval"), Sense::drag());
        style::name(&handle, "Interval");
        ui.painter().rect_filled(rect.shrink2(vec2(1.5, 0.0)), 2.0, Color32::WHITE);
        if handle.drag_started_by(PointerButton::Primary) {
            self.drag = Some(Drag::Interval {
                event: chip.event,
                time: planned.event.time,
                gaps: planned.last_copy() as f32,
            });
        }
        handle.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text("Drag to change the interval");
    }

    /// It goes by the button and not by the chip, which may leave the timeline's page on the way.
    fn carry_on(&mut self, ui: &Ui, desk: &mut Desk, scale: Scale) {
        let (Some(drag), Some(pointer)) = (&self.drag, ui.ctx().pointer_latest_pos()) else { return };
        let now = seconds_at(scale, pointer.x);
        let step = desk.steps(ui).seconds;
        match *drag {
            Drag::Time { grabbed, time, earliest } => {
                let delay = snapped(time + now - grabbed, step) - time;
                desk.editor.delay_selection(delay.max(-earliest), desk.gesture());
            }
            Drag::Interval { event, time, gaps } => {
                desk.editor.set_interval(event, snapped((now - time) / gaps, step / 5.0), desk.gesture());
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.drag = None;
        }
    }

    /// Writes the message that is being typed, if there is one.
    pub fn keep_draft(&mut self, editor: &mut Editor) {
        if let Some((index, text)) = self.draft.take() {
            let message = (!text.is_empty()).then_some(text);
            editor.set_event_keys(index, &json!({"message": message}), None);
        }
    }

    /// Enter keeps it, Shift+Enter starts a line, and Esc puts the old one back.
    fn write_message(&mut self, ui: &mut Ui, desk: &mut Desk, chips: &[Chip]) {
        let Some(index) = desk.choices.writing.filter(|&index| index < desk.editor.plan().events.len())
        else {
            self.draft = None;
            return;
        };
        let id = Id::unique("message");
        let is_new = self.draft.as_ref().is_none_or(|(own, _)| *own != index);
        if is_new {
            self.draft = Some((index, desk.editor.plan().events[index].event.message.to_string()));
        }
        let Some((_, text)) = &mut self.draft else { return };
        let chip = chips.iter().find(|chip| chip.event == index && chip.group == Group::Messages);
        let corner = chip.map_or(ui.max_rect().center(), |chip| chip.rect.min);
        let is_entered = style::is_entered(ui);
        let area = egui::Area::new(id.with("area")).fixed_pos(corner).order(egui::Order::Foreground);
        let shown = area.show(ui.ctx(), |ui| style::lines(text).id(id).desired_width(280.0).show(ui));
        let mut field = shown.inner;
        if is_new {
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(text.chars().count()),
            );
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), id);
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.draft = None;
            desk.choices.writing = None;
        } else if is_entered || !is_new && field.response.clicked_elsewhere() {
            self.keep_draft(desk.editor);
            desk.choices.writing = None;
        } else {
            field.response.request_focus();
        }
    }
}

fn draw(ui: &Ui, desk: &Desk, scale: Scale, chip: &Chip, is_hovered: bool, is_faulty: bool) {
    let plan = desk.editor.plan();
    let planned = &plan.events[chip.event];
    let is_selected = desk.editor.selection.contains(&chip.event);
    let color = if is_faulty { MISTAKE } else { chip.group.color() };
    let strength = match (is_selected || is_faulty, is_hovered) {
        (true, _) => 0.6,
        (_, true) => 0.42,
        _ if chip.event < plan.inherited => 0.16,
        _ => 0.28,
    };
    let rect = chip.rect;
    let painter = ui.painter().with_clip_rect(rect);
    painter.rect_filled(rect, 2.0, style::WELL.lerp_to_gamma(color, strength));
    painter.rect_filled(rect.with_max_x(rect.left() + 2.0), 0.0, color);
    if planned.event.interval > 0.0 && !matches!(chip.group, Group::Flow | Group::Messages) {
        for copy in 1..planned.event.count.min(MOST_NOTCHES) {
            painter.vline(scale.x_of_copy(planned, copy), rect.bottom() - 3.5..=rect.bottom(), (1.0, color));
        }
    }
    let text_start = rect.left_center().max(egui::pos2(scale.across.min, 0.0)) + vec2(5.0, -0.5);
    painter.text(
        text_start,
        Align2::LEFT_CENTER,
        &chip.label,
        FontId::proportional(11.0),
        Color32::from_gray(235),
    );
    if is_selected {
        painter.rect_stroke(rect, 2.0, (1.0, Color32::WHITE), StrokeKind::Inside);
    }
}

fn menu(ui: &mut Ui, desk: &mut Desk, index: usize) {
    let event = desk.editor.plan().events[index].event.clone();
    let switches = [
        ("waitUntilCleared", "Wait until cleared first", event.wait_until_cleared),
        ("checkpoint", "Checkpoint", event.checkpoint),
    ];
    for (key, label, mut is_on) in switches {
        if ui.checkbox(&mut is_on, label).changed() {
            desk.editor.set_event_keys(index, &json!({key: is_on.then_some(true)}), None);
        }
    }
    if ui.button("Write its message").clicked() {
        desk.choices.writing = Some(index);
    }
    if ui.button("Move the playhead here").clicked() {
        desk.editor.go_to_event(index);
    }
    ui.separator();
    actions::menu(ui, desk, SELECTION);
}
