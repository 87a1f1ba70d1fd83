//! The level from left to right, by the seconds that it takes to play.

mod backdrop;
mod chips;
mod rows;
mod scale;

use chips::{Chip, Group};
use egui::{
    Align2, Color32, FontId, Id, PointerButton, Pos2, Rangef, Rect, Response, Sense, Shape, Stroke,
    StrokeKind, Ui, UiBuilder, pos2, vec2,
};
use rows::Rows;
use scale::{Scale, Window};
use serde_json::json;
use voxcade_sim::{TICK, TICK_RATE};

use super::actions::{ADDITIONS, RUN};
use super::desk::{Desk, DraggedPrefab, snapped};
use super::style::{self, ACCENT, WELL, spell_moment};
use crate::editor::Editor;
use crate::rehearsal::{Axis, Moment, Take};

const TITLES_WIDTH: f32 = 76.0;
const RULER_HEIGHT: f32 = 28.0;
const THREAT_HEIGHT: f32 = 40.0;
const OVERVIEW_HEIGHT: f32 = 10.0;
/// Ticks of room after the last event.
const ROOM_AT_END: u32 = 10 * TICK_RATE;

#[derive(Default)]
pub struct Timeline {
    window: Window,
    /// An edit changes how long the waits are, but not while it is being dragged.
    axis: Axis,
    rows: Rows,
    /// Where a box selection began.
    corner: Option<Pos2>,
    last_playhead: Moment,
    across: Option<Rangef>,
}

/// The timeline's parts, from the top, without the titles at their left.
struct Areas {
    ruler: Rect,
    rows: Rect,
    threat: Rect,
    overview: Rect,
}

impl Areas {
    fn allocate(ui: &mut Ui) -> Self {
        let rows_height = Group::ALL.map(Group::height).iter().sum();
        let heights = [RULER_HEIGHT, rows_height, THREAT_HEIGHT, OVERVIEW_HEIGHT];
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), heights.iter().sum()));
        let across =
            Rangef::new(whole.left() + TITLES_WIDTH, whole.right().max(whole.left() + 2.0 * TITLES_WIDTH));
        let mut top = whole.top();
        let [ruler, rows, threat, overview] = heights.map(|height| {
            top += height;
            Rect::from_x_y_ranges(across, top - height..=top)
        });
        Self { ruler, rows, threat, overview }
    }
}

impl Timeline {
    /// Where a moment was last shown, from the left of the window.
    pub fn x_of(&self, moment: Moment) -> Option<f32> {
        Some(Scale { window: self.window, across: self.across?, axis: &self.axis }.x_of(moment))
    }

    pub fn keep_draft(&mut self, editor: &mut Editor) {
        self.rows.keep_draft(editor);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.add_space(3.0);
        ui.horizontal(|ui| self.header(ui, desk));
        let areas = Areas::allocate(ui);
        let whole = areas.ruler.union(areas.threat);
        let background = ui.interact(whole, Id::unique("timeline"), Sense::click_and_drag());
        self.across = Some(whole.x_range());
        self.follow_run(ui, desk, &background, areas.overview);

        let scale = Scale { window: self.window, across: whole.x_range(), axis: &self.axis };
        let mut inner = ui.new_child(UiBuilder::new().max_rect(whole));
        inner.shrink_clip_rect(whole);
        let chips = draw_backdrop(ui, &inner, desk, &areas, scale);
        for (rect, name) in [(areas.ruler, "Ruler"), (areas.threat, "Threat")] {
            scrub(&inner, desk, scale, rect, name);
        }
        follow_background(&inner, desk, scale, &background, &chips, &mut self.corner);
        // The chips are older than an event that was just dropped.
        match background.dnd_release_payload::<DraggedPrefab>() {
            Some(prefab) => drop_prefab(ui, desk, scale, &prefab.0),
            None => self.rows.show(&mut inner, desk, scale, &chips),
        }
        if let Some(rehearsal) = desk.editor.rehearsal() {
            draw_playhead(&inner, whole, scale.x_of(rehearsal.playhead()));
        }
    }

    fn header(&mut self, ui: &mut Ui, desk: &mut Desk) {
        RUN.button(ui, desk, if desk.choices.is_running { "Stop" } else { "Run" });
        if let Some(rehearsal) = desk.editor.rehearsal() {
            let playhead = rehearsal.playhead();
            let seconds = self.axis.tick_of(playhead) / TICK_RATE;
            ui.allocate_ui(vec2(220.0, ui.spacing().interact_size.y), |ui| {
                ui.set_min_width(220.0);
                ui.strong(spell_moment(playhead))
                    .on_hover_text("The level's clock, and how long it has waited there");
                ui.weak(format!("{}:{:02} into the run", seconds / 60, seconds % 60));
            });
        }
        for action in ADDITIONS {
            action.button(ui, desk, action.label);
        }
        if ui.button("Show all").on_hover_text("The wheel zooms, and the right button pans").clicked() {
            self.window = Window { start: 0.0, length: f32::MAX };
        }
    }

    /// Takes up the latest run, and keeps the page within it.
    fn follow_run(&mut self, ui: &Ui, desk: &Desk, background: &Response, overview: Rect) {
        let rehearsal = desk.editor.rehearsal();
        if self.rows.drag.is_none() {
            self.axis = rehearsal.map(|rehearsal| rehearsal.known().axis.clone()).unwrap_or_default();
        }
        let ends = desk.editor.plan().events.iter().map(|planned| planned.clock_of(planned.last_copy()));
        let last_event = self.axis.tick_of(Moment { clock: ends.max().unwrap_or(0), waited: 0 });
        let total = self.axis.last_tick().max(last_event.saturating_add(ROOM_AT_END)) as f32;
        self.window.follow(ui, background, overview.x_range());
        let playhead = rehearsal.map(|rehearsal| rehearsal.playhead()).unwrap_or_default();
        if playhead != self.last_playhead && !ui.input(|input| input.pointer.any_down()) {
            self.window.reveal(self.axis.tick_of(playhead) as f32);
        }
        self.last_playhead = playhead;
        let bar = ui.interact(overview, Id::unique("overview"), Sense::click_and_drag());
        if let Some(pointer) = bar.interact_pointer_pos() {
            self.window.start =
                (pointer.x - overview.left()) / overview.width() * total - self.window.length / 2.0;
        }
        self.window.keep_within(total);
        let x = |tick: f32| overview.left() + overview.width() * (tick / total).min(1.0);
        let page = x(self.window.start)..=x(self.window.start + self.window.length);
        let thumb = Rect::from_x_y_ranges(page, overview.y_range()).shrink2(vec2(0.0, 2.0));
        ui.painter().rect_filled(thumb, 3.0, Color32::from_gray(if bar.hovered() { 120 } else { 80 }));
    }
}

/// Returns the chips, which go on top.
fn draw_backdrop(ui: &Ui, inner: &Ui, desk: &Desk, areas: &Areas, scale: Scale) -> Vec<Chip> {
    let painter = inner.painter();
    let plan = desk.editor.plan();
    let title = |top: f32, text: &str, color: Color32| {
        let at = pos2(areas.rows.left() - TITLES_WIDTH, top + 3.0);
        ui.painter().text(at, Align2::LEFT_TOP, text, FontId::proportional(11.0), color);
    };
    painter.rect_filled(areas.rows.union(areas.threat), 0.0, WELL);
    backdrop::ruler(painter, areas.ruler, scale, plan);
    let mut chips = Vec::new();
    let mut top = areas.rows.top();
    for group in Group::ALL {
        title(top, group.title(), group.color());
        chips.extend(chips::lay_out(group, plan, scale, top));
        top += group.height();
        painter.hline(areas.rows.x_range(), top, (1.0, Color32::from_gray(44)));
    }
    if let Some(rehearsal) = desk.editor.rehearsal() {
        let take = rehearsal.known();
        backdrop::waits(painter, areas.rows.union(areas.threat), scale, take);
        let most_shots = backdrop::threat(painter, areas.threat, scale, take);
        title(top, &format!("Shots, to {most_shots}"), backdrop::SHOTS);
        title(top + 13.0, &format!("Deaths: {}", take.deaths.len()), Color32::WHITE);
        title(top + 26.0, &format!("Runs: {}", take.seeds), Color32::from_gray(140));
    }
    chips
}

fn draw_playhead(ui: &Ui, whole: Rect, x: f32) {
    let top = whole.top() + RULER_HEIGHT / 2.0;
    ui.painter().vline(x, top..=whole.bottom(), (1.5, ACCENT));
    let head = vec![pos2(x - 6.0, top), pos2(x + 6.0, top), pos2(x, top + 10.0)];
    ui.painter().add(Shape::convex_polygon(head, ACCENT, Stroke::NONE));
}

fn seek(desk: &mut Desk, scale: Scale, x: f32) {
    desk.choices.is_running = false;
    if let Some(rehearsal) = desk.editor.rehearsal_mut() {
        rehearsal.seek(scale.axis.moment_at(scale.tick_at(x).min(scale.axis.last_tick())));
    }
}

fn scrub(ui: &Ui, desk: &mut Desk, scale: Scale, rect: Rect, name: &str) {
    let response = ui.interact(rect, Id::unique(name), Sense::click_and_drag());
    style::name(&response, name);
    if let Some(pointer) = response.interact_pointer_pos() {
        seek(desk, scale, pointer.x);
        ui.ctx().request_repaint();
    } else if name == "Threat" {
        response.on_hover_text(format!(
            "Enemy shots on the field in this run, and where a slow autopilot loses a life with {} other seeds",
            Take::SEEDS
        ));
    }
}

/// A click moves the playhead, and a drag selects.
fn follow_background(
    ui: &Ui,
    desk: &mut Desk,
    scale: Scale,
    background: &Response,
    chips: &[Chip],
    corner: &mut Option<Pos2>,
) {
    if background.drag_started_by(PointerButton::Primary) {
        *corner = ui.input(|input| input.pointer.press_origin());
    }
    let Some(pointer) = background.interact_pointer_pos() else {
        *corner = None;
        return;
    };
    if background.clicked() {
        desk.select(ui, &[]);
        seek(desk, scale, pointer.x);
    }
    let Some(area) = corner.map(|corner| Rect::from_two_pos(corner, pointer)) else { return };
    ui.painter().rect(area, 0.0, ACCENT.gamma_multiply(0.12), (1.0, ACCENT), StrokeKind::Inside);
    if background.drag_stopped() {
        let within: Vec<usize> =
            chips.iter().filter(|chip| chip.rect.intersects(area)).map(|chip| chip.event).collect();
        desk.select(ui, &within);
    }
}

/// It starts wherever the prefab itself says.
fn drop_prefab(ui: &Ui, desk: &mut Desk, scale: Scale, prefab: &str) {
    let Some(pointer) = ui.ctx().pointer_latest_pos() else { return };
    let time = snapped(scale.moment_at(pointer.x).clock as f32 * TICK, desk.steps(ui).seconds);
    desk.select(ui, &[]);
    desk.editor.add_event(time, json!({"prefab": prefab}));
}
