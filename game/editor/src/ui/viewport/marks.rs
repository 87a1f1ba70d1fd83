//! What is drawn over the picture of the field.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::{Vec3, vec3};
use voxcade_sim::dev::path_line;

use super::handles::{Grip, Handle, Handles};
use super::projection::Projection;
use crate::baked::Sort;
use crate::plan::{PlannedEvent, Route};
use crate::rehearsal::Forecast;
use crate::ui::desk::Desk;
use crate::ui::style::{ACCENT, FLOW, color_of};

/// Units between the lines of the grid, in a field of the usual size.
const GRID: f32 = 4.0;
const MOST_GRID_LINES: f32 = 24.0;
const PATH_PIECES: u32 = 160;
/// Of a row, only so many get a dot.
const MOST_DOTS: u32 = 64;
/// What moves further than this between two points of its trail has jumped.
const JUMP: f32 = 8.0;

pub struct Marks<'a> {
    pub painter: &'a Painter,
    pub projection: Projection,
}

impl Marks<'_> {
    fn line(&self, points: impl IntoIterator<Item = Vec3>, stroke: impl Into<Stroke>) {
        let points = points.into_iter().filter_map(|point| self.projection.on_screen(point));
        self.painter.add(Shape::line(points.collect(), stroke.into()));
    }

    pub fn caption(&self, at: Pos2, anchor: Align2, text: &str, color: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.5), color);
        let rect = anchor.anchor_size(at, galley.size());
        self.painter.rect_filled(rect.expand2(vec2(3.0, 1.0)), 3.0, Color32::from_black_alpha(170));
        self.painter.galley(rect.min, galley, color);
    }

    pub fn ring(&self, place: Vec3, label: &str, color: Color32) {
        if let Some(at) = self.projection.on_screen(place) {
            self.painter.circle_stroke(at, 7.0, (2.0, color));
            self.caption(at + vec2(13.0, 0.0), Align2::LEFT_CENTER, label, color);
        }
    }

    pub fn field(&self, [width, depth]: [f32; 2]) {
        let corner = vec3(width, 0.0, depth) / 2.0;
        let spacing = GRID * (width.max(depth) / GRID / MOST_GRID_LINES).ceil();
        let lines = |half: f32| {
            (-(half / spacing) as i32..=(half / spacing) as i32).map(|line| line as f32 * spacing)
        };
        let faint = |at: f32| (1.0, Color32::from_white_alpha(if at == 0.0 { 22 } else { 8 }));
        for x in lines(corner.x) {
            self.line([vec3(x, 0.0, -corner.z), vec3(x, 0.0, corner.z)], faint(x));
        }
        for z in lines(corner.z) {
            self.line([vec3(-corner.x, 0.0, z), vec3(corner.x, 0.0, z)], faint(z));
        }
        let round = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]];
        self.line(round.map(|[x, z]| corner * vec3(x, 0.0, z)), (1.0, Color32::from_white_alpha(110)));
    }

    pub fn trails(&self, forecast: &Forecast, is_selected: impl Fn(usize) -> bool) {
        for trail in forecast.trails.values() {
            let stroke = match (trail.is_shot, trail.event.is_some_and(&is_selected)) {
                (true, _) => Stroke::new(1.0, Color32::from_rgba_unmultiplied(255, 90, 200, 70)),
                (false, true) => Stroke::new(1.6, Color32::from_white_alpha(170)),
                (false, false) => Stroke::new(1.0, color_of(Sort::Enemy).gamma_multiply(0.45)),
            };
            for stretch in trail.points.chunk_by(|a, b| a.distance(*b) < JUMP) {
                self.line(stretch.iter().copied(), stroke);
            }
        }
    }

    pub fn handles(&self, desk: &Desk, handles: &Handles, hovered: Option<Grip>) {
        let editor = &*desk.editor;
        for disc in handles.discs.iter().filter(|disc| !disc.is_scenery) {
            if disc.id == desk.choices.picked {
                self.painter.circle_stroke(disc.middle, disc.radius + 2.0, (2.0, Color32::WHITE));
            } else if disc.event.is_some_and(|event| editor.selection.contains(&event)) {
                self.painter.circle_stroke(
                    disc.middle,
                    disc.radius + 2.0,
                    (1.0, Color32::from_white_alpha(90)),
                );
            }
        }
        if let Some(route) = &handles.route {
            self.route(route);
        }
        for handle in &handles.all {
            self.handle(desk, handle, hovered == Some(handle.grip));
        }
    }

    fn route(&self, route: &Route) {
        let line = path_line(&route.path, PATH_PIECES);
        // The dark edge sets it off from a sea of its own colour.
        for stroke in [(4.5, Color32::from_black_alpha(150)), (2.0, ACCENT)] {
            self.line(line.iter().map(|&point| route.place(point)), stroke);
        }
        if let [.., before, end] = line[..]
            && let Some(before) = self.projection.on_screen(route.place(before))
            && let Some(end) = self.projection.on_screen(route.place(end))
        {
            self.painter.arrow(end, (end - before).normalized() * 22.0, (2.0, ACCENT));
        }
    }

    fn handle(&self, desk: &Desk, handle: &Handle, is_hovered: bool) {
        let events = &desk.editor.plan().events;
        let at = handle.on_screen;
        let grow = if is_hovered { 1.5 } else { 0.0 };
        let start_of = |index: usize| self.projection.on_screen(events.get(index)?.start);
        match handle.grip {
            Grip::Event(index) => {
                if let Some(planned) = events.get(index) {
                    let is_selected = desk.editor.selection.contains(&index);
                    self.event(planned, at, is_selected, is_hovered);
                    // The captions of several would cover each other.
                    if is_hovered || is_selected && desk.editor.selection.len() == 1 {
                        let text = format!("{}, {} s", planned.label(), planned.event.time);
                        self.caption(at + vec2(0.0, 13.0), Align2::CENTER_TOP, &text, Color32::WHITE);
                    }
                }
            }
            Grip::Turn(index) => {
                self.painter.line_segment([start_of(index).unwrap_or(at), at], (1.0, Color32::WHITE));
                self.painter.circle(at, 4.0 + grow, Color32::BLACK, (1.5, Color32::WHITE));
            }
            Grip::RowEnd(index) => {
                self.painter
                    .line_segment([start_of(index).unwrap_or(at), at], (1.0, Color32::from_white_alpha(120)));
                self.painter.rect_filled(
                    Rect::from_center_size(at, Vec2::splat(8.0 + 2.0 * grow)),
                    1.0,
                    Color32::WHITE,
                );
            }
            Grip::Point(index) => {
                let fill = if desk.choices.point == Some(index) { Color32::WHITE } else { ACCENT };
                self.painter.circle(at, 5.0 + grow, fill, (1.0, Color32::BLACK));
            }
            Grip::NewPoint(_) => {
                self.painter.circle(at, 3.0 + grow, Color32::from_black_alpha(160), (1.0, ACCENT));
            }
        }
    }

    fn event(&self, planned: &PlannedEvent, at: Pos2, is_selected: bool, is_hovered: bool) {
        let color = planned.sort.map_or(FLOW, color_of);
        if planned.event.offset != Vec3::ZERO && (is_selected || planned.sort != Some(Sort::Other)) {
            let places = (1..planned.event.count.min(MOST_DOTS))
                .map(|copy| planned.start + planned.event.offset * copy as f32);
            for dot in places.filter_map(|place| self.projection.on_screen(place)) {
                self.painter.circle(dot, 3.0, color, (1.0, Color32::BLACK));
            }
        }
        let size = if is_selected || is_hovered { 8.0 } else { 6.5 };
        let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * size);
        let edge = Stroke::new(1.5, if is_selected { Color32::WHITE } else { Color32::BLACK });
        self.painter.add(Shape::convex_polygon(corners.to_vec(), color, edge));
    }
}

/// What the pointer would do to a handle.
pub fn hint(grip: Grip) -> &'static str {
    match grip {
        Grip::Event(_) => "Drag to move the event",
        Grip::Turn(_) => "Drag to turn it",
        Grip::RowEnd(_) => "Drag to spread them in a row",
        Grip::Point(_) => "Drag to move the point, or click it and press Delete",
        Grip::NewPoint(_) => "Drag to add a point",
    }
}
