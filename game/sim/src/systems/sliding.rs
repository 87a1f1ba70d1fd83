//! Keeping targets out of walls.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

use crate::entities::Entities;
use crate::rules::area::Area;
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
        let reach = 2.0 * radius + from.distance(to);
        let blocks = |slab: &&Slab| slab.mask & target.collider_mask != 0;
        let mut slide = slide_along(walls.near(from, to, reach).filter(blocks), from, to, radius);
        if slide.is_cut_short || !Area::swept(from, to, reach).holds(&slide.covered) {
            slide = slide_along(walls.in_cells(from, to, reach).filter(blocks), from, to, radius);
        }
        if let Some(end) = slide.end {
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

/// A circle's way among walls.
struct Slide {
    /// Where it ends, if a wall has been in its way.
    end: Option<Vec2>,
    /// Around wherever it has been. A wall outside that would have changed nothing.
    covered: Area,
    /// Whether the way is too long to follow, so that any wall stops it.
    is_cut_short: bool,
}

/// No stretch is longer than its radius, so it passes none.
fn slide_along<'a>(
    walls: impl Iterator<Item = &'a Slab> + Clone,
    from: Vec2,
    to: Vec2,
    radius: f32,
) -> Slide {
    let stretches = (libm::ceilf(from.distance(to) / (0.9 * radius)) as u32).max(1);
    let stretch = (to - from) / stretches as f32;
    let is_cut_short = stretches > MAX_STRETCHES;
    let mut covered = Area::swept(from, to, radius);
    if is_cut_short && walls.clone().next().is_none() {
        return Slide { end: None, covered, is_cut_short };
    }
    let mut cover = |at: Vec2| covered = Area::around([covered, Area::swept(at, at, radius)]);
    let mut at = from;
    let mut was_pushed = false;
    for _ in 0..stretches.min(MAX_STRETCHES) {
        at += stretch;
        cover(at);
        for _ in 0..ROUNDS {
            let before = at;
            for wall in walls.clone() {
                let (distance, outward) = wall.distance(at);
                if distance < radius {
                    at += outward * (radius - distance);
                    cover(at);
                }
            }
            if at == before {
                break;
            }
            was_pushed = true;
        }
    }
    Slide { end: (was_pushed || is_cut_short).then_some(at), covered, is_cut_short }
}
