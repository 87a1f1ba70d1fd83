//! Editing the events of the level.

use std::collections::BTreeSet;

use glam::{Quat, Vec3};
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Step};
use voxcade_sim::{TICK, ticks};

use super::own_events::OwnEvents;
use super::{Editor, number, vector};
use crate::baked::{items, kind_of};
use crate::error::EditError;
use crate::plan::{Plan, PlannedEvent};
use crate::rehearsal::Moment;
use crate::sources::Gesture;

/// Between the entities of a row that has had only one.
const FIRST_INTERVAL: f32 = 0.4;

impl Editor {
    /// The last whole `step` of the level's clock that has passed at the playhead, in seconds. In a wait it is
    /// the time of that wait, and an event at that time comes after it.
    pub fn time_at_playhead(&self, step: f32) -> f32 {
        let playhead = self.rehearsal().map(|rehearsal| rehearsal.playhead()).unwrap_or_default();
        if playhead.waited > 0 {
            return playhead.clock as f32 * TICK;
        }
        let step = ticks(step).max(1);
        (playhead.clock / step * step) as f32 * TICK
    }

    /// Adds an event among those of its time, selects it, and moves the playhead to where it has just happened.
    pub fn add_event(&mut self, time: f32, mut event: Value) {
        if time > 0.0 {
            event["time"] = number(time);
        }
        let clock = ticks(time);
        let earlier = self.plan.events.iter().rposition(|planned| planned.clock() <= clock);
        let index = earlier.map_or(0, |index| index + 1).max(self.plan.inherited);
        let level = self.level.clone();
        let is_added = self.edit("Add an event", None, |folder, baked| {
            OwnEvents::claim(folder, baked, &level, &BTreeSet::new())?.insert(index, &event)
        });
        if is_added {
            self.selection = [index].into();
            self.go_to_event(index);
        }
    }

    /// Adds an event that creates a prefab at `position`, whatever path it follows.
    pub fn place_prefab(&mut self, prefab: &str, time: f32, position: Vec3) {
        let mut event = json!({"prefab": prefab});
        PlannedEvent::of(self.folder(), &self.baked, &event).start_at(&mut event, position);
        self.add_event(time, event);
    }

    /// The index of the event that a way into the level's definition leads to.
    pub fn event_at(&self, path: &[Step]) -> Option<usize> {
        let [Step::Key(key), Step::Index(index), ..] = path else { return None };
        let index = self.plan().inherited + index;
        (key == "events" && index < self.plan().events.len()).then_some(index)
    }

    pub fn go_to_event(&mut self, index: usize) {
        if let Some(planned) = self.plan.events.get(index)
            && let Some(rehearsal) = &mut self.rehearsal
        {
            rehearsal.seek(Moment { clock: planned.clock().saturating_add(1), waited: 0 });
        }
    }

    fn change_events(
        &mut self,
        label: &str,
        indices: &BTreeSet<usize>,
        gesture: Option<Gesture>,
        change: impl Fn(&PlannedEvent, &mut Value),
    ) {
        let level = self.level.clone();
        self.edit(label, gesture, |folder, baked| {
            let plan = Plan::of(folder, baked, &level);
            let mut changed = Vec::new();
            for (index, planned) in indices.iter().filter_map(|&index| Some((index, plan.events.get(index)?)))
            {
                let mut written =
                    if planned.written.is_object() { planned.written.clone() } else { json!({}) };
                change(planned, &mut written);
                if written != planned.written {
                    changed.push((index, written));
                }
            }
            if changed.is_empty() {
                return Ok(());
            }
            let mut own =
                OwnEvents::claim(folder, baked, &level, &changed.iter().map(|(index, _)| *index).collect())?;
            changed.iter().try_for_each(|(index, written)| own.set(*index, written))
        });
    }

    /// Sets keys of an event. `null` takes one out.
    pub fn set_event_keys(&mut self, index: usize, keys: &Value, gesture: Option<Gesture>) {
        self.change_events("Edit an event", &[index].into(), gesture, |_, written| {
            for (key, value) in keys.as_object().into_iter().flatten() {
                put(written, key, value.clone());
            }
        });
    }

    pub fn set_event(&mut self, index: usize, event: &Value, gesture: Option<Gesture>) {
        self.change_events("Edit an event", &[index].into(), gesture, |_, written| written.clone_from(event));
    }

    pub fn set_offset(&mut self, index: usize, offset: Vec3, gesture: Option<Gesture>) {
        self.set_event_keys(
            index,
            &json!({"offset": (offset != Vec3::ZERO).then(|| vector(offset))}),
            gesture,
        );
    }

    pub fn set_interval(&mut self, index: usize, seconds: f32, gesture: Option<Gesture>) {
        self.set_event_keys(index, &json!({"interval": (seconds > 0.0).then(|| number(seconds))}), gesture);
    }

    /// Makes an event's entities follow a path from its first point.
    pub fn set_path(&mut self, index: usize, path: &str) {
        self.change_events("Follow a path", &[index].into(), None, |planned, written| {
            let follower = follower_in(written);
            follower["path"] = path.into();
            follower["relative"] = false.into();
            if planned.route.is_none() {
                follower["end"] = "destroy".into();
            }
            put(written, "position", Value::Null);
        });
    }

    pub fn move_selection(&mut self, shift: Vec3, gesture: Option<Gesture>) {
        self.change_events("Move", &self.selection.clone(), gesture, |planned, written| {
            if planned.is_placed() && shift != Vec3::ZERO {
                planned.start_at(written, planned.start + shift);
            }
        });
    }

    /// Anticlockwise on the screen. Several go round their middle, and a row turns with its first.
    pub fn turn_selection(&mut self, degrees: f32, middle: Vec3, gesture: Option<Gesture>) {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        self.change_events("Turn", &self.selection.clone(), gesture, |planned, written| {
            if !planned.is_placed() || degrees == 0.0 {
                return;
            }
            let heading = (planned.rotation.y + degrees + 180.0).rem_euclid(360.0) - 180.0;
            written["rotation"] = vector(planned.rotation.with_y(heading));
            if planned.event.offset != Vec3::ZERO {
                written["offset"] = vector(turn * planned.event.offset);
            }
            let start = middle + turn * (planned.start - middle);
            if start.distance(planned.start) > 0.001 {
                planned.start_at(written, start);
            }
        });
    }

    /// The middle of the places of the selected events.
    pub fn selection_middle(&self) -> Option<Vec3> {
        let selected = self.selection.iter().filter_map(|&index| self.plan.events.get(index));
        let starts = selected.filter(|planned| planned.is_placed()).map(|planned| planned.start);
        Some(starts.clone().reduce(Vec3::min)?.midpoint(starts.reduce(Vec3::max)?))
    }

    /// Swaps left and right of the field.
    pub fn mirror_selection(&mut self) {
        let flip = Vec3::new(-1.0, 1.0, 1.0);
        self.change_events("Mirror", &self.selection.clone(), None, |planned, written| {
            if !planned.is_placed() {
                return;
            }
            let is_placed_by_path = planned.route.as_ref().is_some_and(|route| !route.is_relative);
            if planned.start.x != 0.0 && !is_placed_by_path {
                written["position"] = vector(planned.start * flip);
            }
            if planned.event.offset.x != 0.0 {
                written["offset"] = vector(planned.event.offset * flip);
            }
            if planned.rotation.y % 180.0 != 0.0 || planned.rotation.z != 0.0 {
                written["rotation"] = vector(planned.rotation * -flip);
            }
            if let Some(route) = &planned.route {
                follower_in(written)["mirror"] = (!route.is_mirrored).into();
            }
        });
    }

    /// None goes before the level's start.
    pub fn delay_selection(&mut self, seconds: f32, gesture: Option<Gesture>) {
        self.change_events("Move in time", &self.selection.clone(), gesture, |planned, written| {
            if seconds != 0.0 {
                written["time"] = number((planned.event.time + seconds).max(0.0));
            }
        });
    }

    /// Makes each selected row longer or shorter. One that gets its second entity also gets an interval.
    pub fn lengthen_selection(&mut self, by: i32) {
        self.change_events("Change the count", &self.selection.clone(), None, |planned, written| {
            let event = &planned.event;
            if planned.sort.is_none() {
                return;
            }
            let count = event.count.saturating_add_signed(by).max(1);
            put(written, "count", if count > 1 { count.into() } else { Value::Null });
            if count > 1 && event.interval == 0.0 && event.offset == Vec3::ZERO {
                written["interval"] = number(FIRST_INTERVAL);
            }
        });
    }

    /// Each copy is written below its original, and the copies are then the selection.
    pub fn duplicate_selection(&mut self) {
        let selection = self.selection.clone();
        if self.for_each_selected("Duplicate", |own, index| own.duplicate(index)) {
            self.selection = selection.iter().zip(1..).map(|(index, copies)| index + copies).collect();
        }
    }

    pub fn delete_selection(&mut self) {
        self.for_each_selected("Delete", |own, index| own.remove(index));
    }

    /// From the last to the first, so that no index moves before its turn.
    fn for_each_selected(
        &mut self,
        label: &str,
        edit: impl Fn(&mut OwnEvents, usize) -> Result<(), EditError>,
    ) -> bool {
        let selection = self.selection.clone();
        let level = self.level.clone();
        !selection.is_empty()
            && self.edit(label, None, |folder, baked| {
                let mut own = OwnEvents::claim(folder, baked, &level, &selection)?;
                selection.iter().rev().try_for_each(|&index| edit(&mut own, index))
            })
    }
}

impl PlannedEvent {
    /// A path that would take the entity to its own first point is made to start there instead.
    fn start_at(&self, written: &mut Value, position: Vec3) {
        written["position"] = vector(position);
        if self.route.as_ref().is_some_and(|route| !route.is_relative) {
            follower_in(written)["relative"] = true.into();
        }
    }
}

fn put(object: &mut Value, key: &str, value: Value) {
    let Some(fields) = object.as_object_mut() else { return };
    if value.is_null() {
        fields.remove(key);
    } else {
        fields.insert(key.to_owned(), value);
    }
}

/// The event's own fields of `PathFollower`, which are added if it has none.
fn follower_in(event: &mut Value) -> &mut Value {
    let mut components = items(&event["components"]).to_vec();
    let place = components.iter().rposition(|own| kind_of(own) == Some(ComponentKind::PathFollower));
    let place = place.unwrap_or(components.len());
    if place == components.len() {
        components.push(json!({"type": "PathFollower"}));
    }
    event["components"] = components.into();
    &mut event["components"][place]
}
