//! A level's events as they are written now, which may be ahead of the last bake or have mistakes.

use std::rc::Rc;

use glam::Vec3;
use pipeline::AssetId;
use serde_json::{Value, json};
use voxcade_defs::components::{PathFollower, Transform};
use voxcade_defs::{Event, Kind, Path};
use voxcade_sim::ticks;

use crate::baked::{Baked, Sort, component, items, take_fields};
use crate::sources::Folder;

#[derive(Default)]
pub struct Plan {
    /// In the order that they are written, and so by the indices that the simulation gives them.
    pub events: Vec<PlannedEvent>,
    /// How many of the first are those of the level that this one extends.
    pub inherited: usize,
    /// The comments that head paragraphs of events, each with the index of its first.
    pub headings: Vec<(usize, String)>,
}

pub struct PlannedEvent {
    pub written: Value,
    /// The fields that are written rightly.
    pub event: Event,
    /// What it creates, if anything.
    pub sort: Option<Sort>,
    /// Where its first entity appears, by whichever of the event, the prefab and the path decides.
    pub start: Vec3,
    pub rotation: Vec3,
    pub route: Option<Route>,
    /// Whether it is, or comes after, a wait at its own time.
    pub follows_wait: bool,
}

/// A path as one entity follows it.
#[derive(Clone)]
pub struct Route {
    pub id: AssetId,
    pub path: Path,
    pub is_relative: bool,
    pub is_mirrored: bool,
    shift: Vec3,
}

/// A definition as it is written. One of a base pack is a patch that changes nothing, if it can be patched.
pub fn as_written(folder: &Folder, baked: &Baked, id: &AssetId) -> Value {
    match folder.written(id) {
        Some(written) => written.clone(),
        None if matches!(id.kind, Kind::Level | Kind::Prefab) => json!({"extends": id.name}),
        None => Rc::unwrap_or_clone(baked.definition(id.kind, &id.name)),
    }
}

pub fn lists(level: &Value, list: &str, key: &str) -> bool {
    items(&level[list]).iter().any(|listed| listed == key)
}

impl Plan {
    pub(crate) fn of(folder: &Folder, baked: &Baked, level: &AssetId) -> Self {
        let written = as_written(folder, baked, level);
        let parent = baked.parent(level, &written);
        let is_kept = written["events"].is_null() || lists(&written, "append", "events");
        let inherited =
            if is_kept && !lists(&written, "remove", "events") { items(&parent["events"]) } else { &[] };
        let mut events = Vec::new();
        let mut waits = Vec::new();
        for written in inherited.iter().chain(items(&written["events"])) {
            let mut planned = PlannedEvent::of(folder, baked, written);
            if planned.event.wait_until_cleared {
                waits.push(planned.clock());
            }
            planned.follows_wait = waits.contains(&planned.clock());
            events.push(planned);
        }
        let mut headings = folder.headings(level, "events");
        for (index, _) in &mut headings {
            *index += inherited.len();
        }
        Self { events, inherited: inherited.len(), headings }
    }
}

impl PlannedEvent {
    pub(crate) fn of(folder: &Folder, baked: &Baked, written: &Value) -> Self {
        let mut event = Event::default();
        take_fields(&mut event, written);
        let prefab = baked.prefab_of(written);
        let layers = [&*prefab, written];
        let transform: Transform = component(&layers).unwrap_or_default();
        let mut start = event.position.unwrap_or(transform.position);
        let follower = component::<PathFollower>(&layers).filter(|follower| !follower.path.is_empty());
        let route = follower.and_then(|follower| Route::followed(folder, baked, &follower, start));
        if let Some(route) = &route {
            start = route.place(route.path.points[0]);
        }
        let creates = event.target.is_empty() && !(event.prefab.is_empty() && event.components.is_empty());
        Self {
            written: written.clone(),
            sort: creates.then(|| baked.sort_of(written)),
            start,
            rotation: event.rotation.unwrap_or(transform.rotation),
            route,
            follows_wait: false,
            event,
        }
    }

    /// The tick of the level's clock at which it first happens.
    pub fn clock(&self) -> u32 {
        ticks(self.event.time)
    }

    /// The same for one of its `count`.
    pub fn clock_of(&self, copy: u32) -> u32 {
        ticks(self.event.time + self.event.interval * copy as f32)
    }

    pub fn last_copy(&self) -> u32 {
        self.event.count.saturating_sub(1)
    }

    /// Whether it puts something somewhere, and so can be moved, turned and mirrored.
    pub fn is_placed(&self) -> bool {
        self.sort.is_some() || self.event.position.is_some()
    }

    /// A few words for what it does, apart from its message.
    pub fn label(&self) -> String {
        let event = &self.event;
        let own_component = event.components.first().map(|own| own.kind.name().into()).unwrap_or_default();
        let doings = [
            (&*event.prefab, ""),
            (&event.target, "change "),
            (&event.name, ""),
            (&own_component, ""),
            (&event.signal, "signal "),
            (&*event.sound, "sound "),
        ];
        let label = match doings.into_iter().find(|(name, _)| !name.is_empty()) {
            Some((name, verb)) => format!("{verb}{}", pipeline::last_part(name)),
            None if event.finish.is_some() => "finish".to_owned(),
            None if event.music.is_some() => "music".to_owned(),
            None if event.camera.is_some() => "camera".to_owned(),
            None if event.wait_until_cleared => "wait".to_owned(),
            None if event.checkpoint => "checkpoint".to_owned(),
            None if !event.message.is_empty() => "message".to_owned(),
            None => "event".to_owned(),
        };
        if event.count > 1 { format!("{label} ×{}", event.count) } else { label }
    }
}

impl Route {
    /// A path where it is written to be. `None` if it has no point.
    pub(crate) fn plain(folder: &Folder, baked: &Baked, id: AssetId) -> Option<Self> {
        let mut path = Path::default();
        take_fields(&mut path, &as_written(folder, baked, &id));
        let route = Self { id, path, is_relative: false, is_mirrored: false, shift: Vec3::ZERO };
        (!route.path.points.is_empty()).then_some(route)
    }

    fn followed(folder: &Folder, baked: &Baked, follower: &PathFollower, from: Vec3) -> Option<Self> {
        let mut route = Self::plain(folder, baked, baked.resolve(Kind::Path, &follower.path))?;
        route.is_relative = follower.relative;
        route.is_mirrored = follower.mirror;
        if follower.relative {
            route.shift = from - route.place(route.path.points[0]);
        }
        Some(route)
    }

    fn flip(&self) -> Vec3 {
        Vec3::new(if self.is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0)
    }

    /// Where a point of the path is in the world.
    pub fn place(&self, point: Vec3) -> Vec3 {
        point * self.flip() + self.shift
    }

    /// The point of the path that is at `place` in the world.
    pub fn point_at(&self, place: Vec3) -> Vec3 {
        (place - self.shift) * self.flip()
    }
}
