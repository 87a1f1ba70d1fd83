//! Keeping targets out of walls.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

use crate::entities::Entities;
use crate::rules::walls::{Slab, Walls};
use crate::time::TICK;

/// The most stretches that one tick's way is taken in.
const MAX_STRETCHES: u32 = 64;
/// A smaller circle counts as this large, so that it has a stretch to go by.
const LEAST_RADIUS: f32 = 0.05;
/// In a sharp corner, leaving one wall leads into the other.
const ROUNDS: usize = 4;

pub fn slide(entities: &mut Entities) {
    let Some(mut walls) = Walls::of(entities) else { return };
    for id in entities.tables.target_handler.ids().to_vec() {
        if !can_be_stopped(entities, id) {
            continue;
        }
        let Some(target) = entities.tables.target_handler.get(id) else { continue };
        let pose = entities.pose(id);
        let radius = (target.radius * pose.scale).max(LEAST_RADIUS);
        let to = pose.position.xz();
        // One that is new, or was teleported, has still drifted since.
        let drift =
            entities.tables.linear_velocity.get(id).map_or(Vec2::ZERO, |own| own.velocity.xz() * TICK);
        let from = entities.start(id).unwrap_or(to - drift);
        // Sliding can take it as far aside as it meant to go.
        let near = walls.near(from, to, 2.0 * radius + from.distance(to));
        let in_the_way = near.filter(|slab| slab.mask & target.collider_mask != 0);
        if let Some(end) = slide_along(in_the_way, from, to, radius) {
            entities.set_position(id, Vec3::new(end.x, pose.position.y, end.y));
        }
    }
}

/// What a parent or a path places would only be put back.
fn can_be_stopped(entities: &Entities, id: EntityId) -> bool {
    let tables = &entities.tables;
    entities.parent(id) == EntityId::default()
        && entities.is_active(id)
        && !tables.wall.has(id)
        && !tables.path_follower.has(id)
}

/// Where a circle ends, if a wall has been in its way. No stretch is longer than its radius, so it passes none.
fn slide_along<'a>(
    walls: impl Iterator<Item = &'a Slab> + Clone,
    from: Vec2,
    to: Vec2,
    radius: f32,
) -> Option<Vec2> {
    let stretches = (libm::ceilf(from.distance(to) / (0.9 * radius)) as u32).max(1);
    let stretch = (to - from) / stretches as f32;
    if stretches > MAX_STRETCHES && walls.clone().next().is_none() {
        return None;
    }
    let mut at = from;
    let mut was_pushed = false;
    for _ in 0..stretches.min(MAX_STRETCHES) {
        at += stretch;
        for _ in 0..ROUNDS {
            let before = at;
            for wall in walls.clone() {
                let (distance, outward) = wall.distance(at);
                if distance < radius {
                    at += outward * (radius - distance);
                }
            }
            if at == before {
                break;
            }
            was_pushed = true;
        }
    }
    (was_pushed || stretches > MAX_STRETCHES).then_some(at)
}
