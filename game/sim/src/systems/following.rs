//! Keeping a camera, or anything else, with the players.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::Follow;

use crate::entities::Entities;
use crate::rules::broad_phase::Area;
use crate::space::bounded;
use crate::time::TICK;

/// The share of the view that several targets may spread over before it widens.
const SPREAD: f32 = 0.6;

pub fn follow(entities: &mut Entities, half_field: Vec2) {
    for id in entities.tables.follow.ids().to_vec() {
        let Some(mut follow) = entities.tables.follow.get(id).cloned() else { continue };
        let Some(wanted) = wanted_focus(entities, &follow, half_field).or(follow.focus) else { continue };
        let share = if follow.lag > 0.0 { 1.0 - libm::expf(-TICK / follow.lag) } else { 1.0 };
        let focus = bounded(follow.focus.map_or(wanted, |focus| focus.lerp(wanted, share)));
        follow.focus = Some(focus);
        entities.set_position(id, Vec3::new(focus.x, 0.0, focus.z) + follow.offset * focus.y);
        entities.tables.follow.update(id, follow);
    }
}

/// The point to look at in X and Z, and in Y how many times as far to stand back.
fn wanted_focus(entities: &Entities, follow: &Follow, half_field: Vec2) -> Option<Vec3> {
    let targets: Vec<_> = if follow.target.is_empty() {
        let players = entities.tables.player_control.ids().iter().copied();
        players.filter(|&id| entities.is_active(id)).collect()
    } else {
        entities.named(&follow.target).collect()
    };
    if targets.is_empty() {
        return None;
    }
    let places = targets.iter().map(|&id| entities.position(id).xz());
    let around = Area::around(places.map(|place| Area { low: place, high: place }));
    let middle = (around.low + around.high) / 2.0;
    let view = Vec2::from(follow.view);
    if view.min_element() <= 0.0 {
        return Some(Vec3::new(middle.x, 1.0, middle.y));
    }
    let whole_field = (2.0 * half_field / view).max_element();
    let zoom = (around.size() / (view * SPREAD)).max_element().min(whole_field).max(1.0);
    let room = (half_field - view * zoom / 2.0).max(Vec2::ZERO);
    let inside = middle.clamp(-room, room);
    Some(Vec3::new(inside.x, zoom, inside.y))
}
