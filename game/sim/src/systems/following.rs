//! Keeping a camera, or anything else, with the players.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::Name;
use voxcade_defs::components::Follow;

use crate::entities::Entities;
use crate::rules::area::Area;
use crate::space::bounded;
use crate::time::TICK;

/// The share of the view that several targets may spread over before it widens.
const SPREAD: f32 = 0.6;

pub fn follow(entities: &mut Entities, half_field: Vec2) {
    let mut areas = BTreeMap::new();
    for id in entities.tables.follow.ids().to_vec() {
        let Some(mut follow) = entities.tables.follow.get(id).cloned() else { continue };
        let around = around_targets(entities, &follow.target, &mut areas);
        let wanted = around.map(|around| wanted_focus(around, &follow, half_field));
        let Some(wanted) = wanted.or(follow.focus) else { continue };
        let share = if follow.lag > 0.0 { 1.0 - libm::expf(-TICK / follow.lag) } else { 1.0 };
        let focus = bounded(follow.focus.map_or(wanted, |focus| focus.lerp(wanted, share)));
        follow.focus = Some(focus);
        entities.set_position(id, Vec3::new(focus.x, 0.0, focus.z) + follow.offset * focus.y);
        entities.tables.follow.update(id, follow);
    }
}

/// The box around the entities with a name, or with none around the players. `known` keeps it for the next
/// follower, by the name's hash, unless following moves one of them.
fn around_targets(entities: &Entities, name: &Name, known: &mut BTreeMap<u64, Area>) -> Option<Area> {
    if let Some(&around) = known.get(&name.hash()) {
        return Some(around);
    }
    let targets: Vec<_> = if name.is_empty() {
        let players = entities.tables.player_control.ids().iter().copied();
        players.filter(|&id| entities.is_active(id)).collect()
    } else {
        entities.named(name).collect()
    };
    if targets.is_empty() {
        return None;
    }
    let places = targets.iter().map(|&id| entities.position(id).xz());
    let around = Area::around(places.map(|place| Area { low: place, high: place }));
    let mut carriers = targets.iter().flat_map(|&id| entities.lineage(id));
    if !carriers.any(|(id, _)| entities.tables.follow.has(id)) {
        known.insert(name.hash(), around);
    }
    Some(around)
}

/// The point to look at in X and Z, and in Y how many times as far to stand back.
fn wanted_focus(around: Area, follow: &Follow, half_field: Vec2) -> Vec3 {
    let middle = (around.low + around.high) / 2.0;
    let view = Vec2::from(follow.view);
    if view.min_element() <= 0.0 {
        return Vec3::new(middle.x, 1.0, middle.y);
    }
    let whole_field = (2.0 * half_field / view).max_element();
    let zoom = (around.size() / (view * SPREAD)).max_element().min(whole_field).max(1.0);
    let room = (half_field - view * zoom / 2.0).max(Vec2::ZERO);
    let inside = middle.clamp(-room, room);
    Vec3::new(inside.x, zoom, inside.y)
}
