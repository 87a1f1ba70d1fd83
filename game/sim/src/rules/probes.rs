//! What is at a place, and what is along a line.

use glam::{Vec2, Vec3Swizzles};
use voxcade_defs::EntityId;

use super::carving;
use super::walls::{Touch, Walls};
use crate::entities::Entities;
use crate::space::first_touch;

/// The targets in play on some layers, each with its place and radius.
fn circles(entities: &Entities, mask: u32) -> impl Iterator<Item = (EntityId, Vec2, f32)> {
    let targets = entities.tables.target_handler.iter();
    targets.filter(move |&(id, target)| target.collider_mask & mask != 0 && entities.is_active(id)).map(
        |(id, target)| {
            let pose = entities.pose(id);
            let radius = carving::voxel_reach(entities, id).unwrap_or(target.radius);
            (id, pose.position.xz(), radius * pose.scale)
        },
    )
}

/// The targets on some layers, and the walls that block those, that a circle touches. The nearest is first.
pub fn overlap(entities: &Entities, centre: Vec2, radius: f32, mask: u32) -> Vec<EntityId> {
    let mut found = Vec::new();
    for (id, place, own_radius) in circles(entities, mask) {
        let is_solid = entities.tables.destructible.has(id) && entities.model_of(id).is_some();
        let distance = place.distance(centre);
        if distance <= radius + own_radius
            && (!is_solid || carving::first_voxel(entities, id, [centre; 2], radius).is_some())
        {
            found.push((distance, id));
        }
    }
    if let Some(mut walls) = Walls::of(entities) {
        for slab in walls.near(centre, centre, radius).filter(|slab| slab.mask & mask != 0) {
            let (distance, _) = slab.distance(centre);
            if distance <= radius && found.iter().all(|&(_, id)| id != slab.id) {
                found.push((distance, slab.id));
            }
        }
    }
    found.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    found.into_iter().map(|(_, id)| id).collect()
}

/// The first of the same that a line meets, apart from `ignored` and all beneath it.
pub fn cast(entities: &Entities, from: Vec2, to: Vec2, mask: u32, ignored: EntityId) -> Option<Touch> {
    let counts = |id: EntityId| entities.lineage(id).all(|(above, _)| above != ignored);
    let meet = |(id, place, radius): (EntityId, Vec2, f32)| {
        let mut time = first_touch(from - place, to - place, radius)?;
        let mut middle = place;
        if carving::voxel_radius(entities, id).is_some() {
            (time, middle) = carving::first_voxel(entities, id, [from, to], 0.0)?;
        }
        Some(Touch { id, time, normal: (from.lerp(to, time) - middle).normalize_or_zero() })
    };
    let targets = circles(entities, mask).filter(|&(id, ..)| counts(id)).filter_map(meet);
    let wall = Walls::of(entities).and_then(|mut walls| {
        walls.first_touch(from, to, 0.0, |slab| slab.mask & mask != 0 && counts(slab.id))
    });
    targets.chain(wall).min_by(|a, b| a.time.total_cmp(&b.time))
}

/// The steps of a script's work that either takes.
pub fn steps(entities: &Entities) -> usize {
    const STEPS_EACH: usize = 8;
    /// Voxels that are looked at in a step.
    const VOXELS_PER_STEP: usize = 16;
    let tables = &entities.tables;
    let shapes = tables.target_handler.ids().iter().chain(tables.wall.ids());
    let solids = tables.destructible.ids().iter().filter_map(|&id| entities.model_of(id));
    shapes.map(|&id| STEPS_EACH + entities.position_steps(id)).sum::<usize>()
        + solids.map(|(_, info)| info.collider().spans.0.len() / VOXELS_PER_STEP).sum::<usize>()
}
