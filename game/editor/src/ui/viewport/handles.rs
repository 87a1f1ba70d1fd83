//! What can be pointed at in the field.

use egui::{Pos2, Rect};
use glam::{IVec3, Quat, Vec3};
use voxcade_defs::{EntityId, Kind, Name};
use voxcade_sim::{Pose, TICK_RATE};

use super::projection::Projection;
use crate::baked::Sort;
use crate::plan::{PlannedEvent, Route};
use crate::rehearsal::Shown;
use crate::ui::desk::Desk;

/// Points within which the pointer takes a handle, and even the smallest entity.
const REACH: f32 = 10.0;
/// Points from an event's mark to the handle that turns it.
const ARM: f32 = 34.0;
/// An event has a mark from so many ticks before it until so many after.
const NEAR_TICKS: u32 = 2 * TICK_RATE;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// Where the event with this index starts.
    Event(usize),
    Turn(usize),
    /// The last of its row.
    RowEnd(usize),
    /// Of the path that is shown.
    Point(usize),
    /// Where a point with this index would be added.
    NewPoint(usize),
}

impl Grip {
    /// The event whose mark it is.
    pub fn event(self) -> Option<usize> {
        match self {
            Self::Event(index) => Some(index),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Handle {
    pub grip: Grip,
    pub place: Vec3,
    pub on_screen: Pos2,
}

/// Roughly what an entity covers of the picture.
pub struct Disc {
    pub id: EntityId,
    pub event: Option<usize>,
    pub model: Name,
    pub middle: Pos2,
    pub radius: f32,
    /// Whether it is off the play plane, or too large to be anything but a backdrop.
    pub is_scenery: bool,
}

pub struct Handles {
    /// The topmost last.
    pub all: Vec<Handle>,
    pub discs: Vec<Disc>,
    pub route: Option<Route>,
}

impl Handles {
    pub fn find(desk: &Desk, shown: &Shown, projection: Projection) -> Self {
        let editor = &*desk.editor;
        let events = &editor.plan().events;
        let only = desk.only_selected().filter(|_| desk.focus_on(Kind::Path).is_none());
        let route = match desk.focus_on(Kind::Path) {
            Some(path) => editor.route(path),
            None => only.and_then(|index| events[index].route.clone()),
        };
        let mut all = Vec::new();
        let mut add = |grip: Grip, place: Vec3| {
            all.extend(projection.on_screen(place).map(|on_screen| Handle { grip, place, on_screen }));
        };
        let clock = shown.scene.moment().clock;
        for (index, planned) in events.iter().enumerate().filter(|_| desk.focus_on(Kind::Path).is_none()) {
            if planned.is_placed() && !editor.selection.contains(&index) && is_near(planned, clock) {
                add(Grip::Event(index), planned.start);
            }
        }
        if let Some(route) = &route {
            path_handles(route, only.is_some(), &mut add);
        }
        if let Some(index) = only.filter(|&index| events[index].is_placed()) {
            event_handles(index, &events[index], projection, &mut add);
        }
        for &index in editor.selection.iter().filter(|_| desk.focus_on(Kind::Path).is_none()) {
            if events[index].is_placed() {
                add(Grip::Event(index), events[index].start);
            }
        }
        Self { all, discs: discs(shown, projection), route }
    }

    pub fn handle_at(&self, pointer: Pos2) -> Option<Handle> {
        self.all.iter().rfind(|handle| handle.on_screen.distance(pointer) <= REACH).copied()
    }

    /// A near, small thing wins over the scenery behind it.
    pub fn disc_at(&self, pointer: Pos2) -> Option<&Disc> {
        let hit = self.discs.iter().filter(|disc| disc.middle.distance(pointer) <= disc.radius);
        hit.min_by_key(|disc| (disc.is_scenery, (disc.middle.distance(pointer) + disc.radius / 2.0) as u32))
    }

    /// The events that have a mark or an entity in a box.
    pub fn events_in(&self, area: Rect) -> Vec<usize> {
        let marks = self.all.iter().filter(|handle| area.contains(handle.on_screen));
        let marked = marks.filter_map(|handle| handle.grip.event());
        let discs = self.discs.iter().filter(|disc| !disc.is_scenery && area.contains(disc.middle));
        marked.chain(discs.filter_map(|disc| disc.event)).collect()
    }
}

/// Lights and cameras have no place worth a mark, unless they are given one.
fn is_near(planned: &PlannedEvent, clock: u32) -> bool {
    let has_place = planned.sort != Some(Sort::Other) || planned.event.position.is_some();
    let last = planned.clock_of(planned.last_copy()).saturating_add(NEAR_TICKS);
    has_place && (planned.clock().saturating_sub(NEAR_TICKS)..=last).contains(&clock)
}

/// An event's own mark stands on the first point of its path.
fn path_handles(route: &Route, has_mark: bool, add: &mut impl FnMut(Grip, Vec3)) {
    let points = &route.path.points;
    for (index, pair) in points.windows(2).enumerate() {
        add(Grip::NewPoint(index + 1), route.place(pair[0].midpoint(pair[1])));
    }
    for (index, &point) in points.iter().enumerate().skip(usize::from(has_mark)) {
        add(Grip::Point(index), route.place(point));
    }
}

fn event_handles(
    index: usize,
    planned: &PlannedEvent,
    projection: Projection,
    add: &mut impl FnMut(Grip, Vec3),
) {
    let facing = Quat::from_rotation_y(planned.rotation.y.to_radians()) * Vec3::NEG_Z;
    if let Some(start) = projection.on_screen(planned.start)
        && let Some(ahead) = projection.on_screen(planned.start + facing)
    {
        let units_per_point = 1.0 / start.distance(ahead).max(0.01);
        add(Grip::Turn(index), planned.start + facing * ARM * units_per_point);
        if planned.event.count > 1 {
            // That of a stream stands aside, where it can be taken to make a row.
            let aside = Vec3::X * ARM * units_per_point * 0.7;
            let row = planned.event.offset * planned.last_copy() as f32;
            add(Grip::RowEnd(index), planned.start + if row == Vec3::ZERO { aside } else { row });
        }
    }
}

fn discs(shown: &Shown, projection: Projection) -> Vec<Disc> {
    let scene = &shown.scene;
    let disc = |id: EntityId, pose: &Pose, radius: f32, model: Name| {
        let middle = projection.on_screen(pose.position)?;
        let rim = projection.on_screen(pose.position + Vec3::X * radius * pose.scale)?;
        let is_scenery = pose.position.y.abs() > 2.5 || radius * pose.scale > 12.0;
        let radius = middle.distance(rim).max(REACH);
        Some(Disc { id, event: scene.event_behind(id), model, middle, radius, is_scenery })
    };
    let mut discs = Vec::new();
    for model in &shown.view.latest.models {
        let Some(info) = scene.world.content().model(&model.renderer.mesh) else { continue };
        let [low, high] = info.model.bounds.map(IVec3::from);
        let radius = (high - low).max_element() as f32 * model.renderer.voxel_size / 2.0;
        discs.extend(disc(model.id, &model.pose, radius, (*model.renderer.mesh).clone()));
    }
    let entities = &scene.world.entities;
    for sprite in shown.view.latest.sprites.iter().filter(|sprite| !entities.tables.projectile.has(sprite.id))
    {
        discs.extend(disc(sprite.id, &sprite.pose, sprite.sprite.size / 2.0, Name::default()));
    }
    discs
}
