//! What a click or a drag in the field does.

use egui::{PointerButton, Pos2, Rect, Response, Ui};
use glam::Vec3;

use super::handles::{Grip, Handles};
use super::projection::Projection;
use crate::plan::Route;
use crate::ui::actions::{self, SELECTION};
use crate::ui::desk::{Desk, DraggedPrefab, Steps, snapped};

/// Each keeps how things were at its start.
pub enum Drag {
    /// `start` is that of the event that was taken, which is what snaps.
    Move {
        grabbed: Vec3,
        start: Vec3,
    },
    Turn {
        middle: Vec3,
        heading: f32,
    },
    Row {
        event: usize,
        start: Vec3,
        gaps: f32,
    },
    Point {
        route: Route,
        index: usize,
        height: f32,
        is_new: bool,
    },
    Box(Pos2),
}

pub fn on_grid(place: Vec3, steps: Steps) -> Vec3 {
    Vec3::new(snapped(place.x, steps.units), place.y, snapped(place.z, steps.units))
}

pub struct Pointer<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub projection: Projection,
    pub handles: &'a Handles,
}

impl Pointer<'_> {
    pub fn follow(&self, desk: &mut Desk, drag: &mut Option<Drag>) {
        let response = self.response;
        self.take_prefab(desk);
        if response.drag_started_by(PointerButton::Primary)
            && let Some(press) = self.ui.input(|input| input.pointer.press_origin())
        {
            *drag = self.begin(desk, press);
        }
        let pointer = response.interact_pointer_pos();
        if let (Some(drag), Some(pointer)) = (&*drag, pointer) {
            self.carry_on(desk, drag, pointer);
        }
        if !response.dragged()
            && let (Some(Drag::Box(corner)), Some(pointer)) = (drag.take(), pointer)
        {
            desk.select(self.ui, &self.handles.events_in(Rect::from_two_pos(corner, pointer)));
        }
        if let Some(pointer) = pointer {
            self.follow_clicks(desk, pointer);
        }
        response.context_menu(|ui| actions::menu(ui, desk, SELECTION));
    }

    fn take_prefab(&self, desk: &mut Desk) {
        if let Some(prefab) = self.response.dnd_release_payload::<DraggedPrefab>()
            && let Some(pointer) = self.ui.ctx().pointer_latest_pos()
            && let Some(place) = self.projection.at_height(pointer, 0.0)
        {
            let steps = desk.steps(self.ui);
            desk.select(self.ui, &[]);
            desk.editor.place_prefab(
                &prefab.0,
                desk.editor.time_at_playhead(steps.seconds),
                on_grid(place, steps),
            );
        }
    }

    fn follow_clicks(&self, desk: &mut Desk, pointer: Pos2) {
        let disc = self.handles.disc_at(pointer);
        let handle = self.handles.handle_at(pointer);
        if self.response.double_clicked()
            && let Some(disc) = disc.filter(|disc| !disc.model.is_empty())
        {
            desk.paint_model(&disc.model);
        } else if self.response.clicked() {
            match handle.map(|handle| handle.grip) {
                Some(Grip::Event(index)) => desk.select(self.ui, &[index]),
                Some(Grip::Point(index)) => desk.choices.point = Some(index),
                Some(_) => {}
                // A click on the backdrop is meant to select nothing.
                None => {
                    let disc =
                        disc.filter(|disc| !disc.is_scenery || self.ui.input(|input| input.modifiers.alt));
                    desk.select(self.ui, self.event_of(desk, disc.and_then(|disc| disc.event)).as_slice());
                    desk.choices.picked = disc.map(|disc| disc.id).unwrap_or_default();
                }
            }
        } else if self.response.secondary_clicked()
            && let Some(index) = self.event_at(desk, pointer)
        {
            desk.grab(self.ui, index);
        }
    }

    /// What is shown may be older than the events.
    fn event_of(&self, desk: &Desk, index: Option<usize>) -> Option<usize> {
        index.filter(|&index| index < desk.editor.plan().events.len())
    }

    fn event_at(&self, desk: &Desk, pointer: Pos2) -> Option<usize> {
        match self.handles.handle_at(pointer) {
            Some(handle) => handle.grip.event(),
            None => self.event_of(desk, self.handles.disc_at(pointer).filter(|disc| !disc.is_scenery)?.event),
        }
    }

    fn begin(&self, desk: &mut Desk, press: Pos2) -> Option<Drag> {
        desk.choices.is_running = false;
        if let Some(index) = self.event_at(desk, press) {
            desk.grab(self.ui, index);
            desk.choices.point = None;
            let start = desk.editor.plan().events[index].start;
            return Some(Drag::Move { grabbed: self.projection.at_height(press, start.y)?, start });
        }
        let Some(handle) = self.handles.handle_at(press) else { return Some(Drag::Box(press)) };
        let events = &desk.editor.plan().events;
        Some(match handle.grip {
            Grip::Event(_) => return None,
            Grip::Turn(index) => {
                Drag::Turn { middle: events[index].start, heading: events[index].rotation.y }
            }
            Grip::RowEnd(event) => {
                Drag::Row { event, start: events[event].start, gaps: events[event].last_copy() as f32 }
            }
            Grip::Point(index) | Grip::NewPoint(index) => {
                desk.choices.point = Some(index);
                let is_new = handle.grip == Grip::NewPoint(index);
                Drag::Point { route: self.handles.route.clone()?, index, height: handle.place.y, is_new }
            }
        })
    }

    fn carry_on(&self, desk: &mut Desk, drag: &Drag, pointer: Pos2) -> Option<()> {
        let steps = desk.steps(self.ui);
        let gesture = desk.gesture();
        let at = |height: f32| self.projection.at_height(pointer, height);
        match *drag {
            Drag::Move { grabbed, start } => {
                let place = on_grid(start + at(start.y)? - grabbed, steps);
                desk.editor.move_selection(place - start, gesture);
            }
            Drag::Turn { middle, heading } => {
                let way = at(middle.y)? - middle;
                let wanted = snapped((-way.x).atan2(-way.z).to_degrees(), steps.degrees);
                desk.editor.turn_selection(wanted - heading, middle, gesture);
            }
            Drag::Row { event, start, gaps } => {
                let halves = Steps { units: steps.units / 2.0, ..steps };
                desk.editor.set_offset(event, on_grid((at(start.y)? - start) / gaps, halves), gesture);
            }
            Drag::Point { ref route, index, height, is_new } => {
                let point = on_grid(route.point_at(at(height)?), steps);
                if is_new {
                    desk.editor.insert_point(&route.id, index, point, gesture);
                } else {
                    desk.editor.move_point(&route.id, index, point, gesture);
                }
            }
            Drag::Box(_) => {}
        }
        Some(())
    }
}
