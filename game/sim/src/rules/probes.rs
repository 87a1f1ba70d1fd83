//! What is at a place, and what is along a line.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles};
use voxcade_defs::EntityId;

use super::area::Area;
use super::carving;
use super::places::{Circle, Places};
use super::walls::{Touch, Walls};
use crate::entities::Entities;
use crate::space::first_touch;

/// The targets and walls in play, as they are at one moment.
pub struct Colliders {
    targets: Places,
    walls: Option<Walls>,
}

impl Colliders {
    pub fn of(entities: &Entities) -> Self {
        let mut circles = Vec::new();
        for (id, target) in entities.tables.target_handler.iter().filter(|&(id, _)| entities.is_active(id)) {
            let pose = entities.pose(id);
            let radius = carving::voxel_reach(entities, id).unwrap_or(target.radius) * pose.scale;
            circles.push(Circle { id, mask: target.collider_mask, middle: pose.position.xz(), radius });
        }
        Self { targets: Places::new(circles), walls: Walls::of(entities) }
    }

    /// The targets on some layers, and the walls that block those, that a circle touches. The nearest is first.
    pub fn overlap(&mut self, entities: &Entities, centre: Vec2, radius: f32, mask: u32) -> Vec<EntityId> {
        let mut found = Vec::new();
        let near = self.targets.near(Area::swept(centre, centre, radius));
        for Circle { id, middle, radius: own_radius, .. } in near.filter(|target| target.mask & mask != 0) {
            let distance = middle.distance(centre);
            let is_solid = || entities.tables.destructible.has(id) && entities.model_of(id).is_some();
            if distance <= radius + own_radius
                && (!is_solid() || carving::first_voxel(entities, id, [centre; 2], radius).is_some())
            {
                found.push((distance, id));
            }
        }
        if let Some(walls) = &mut self.walls {
            let targets: BTreeSet<_> = found.iter().map(|&(_, id)| id).collect();
            for slab in walls.near(centre, centre, radius).filter(|slab| slab.mask & mask != 0) {
                let (distance, _) = slab.distance(centre);
                if distance <= radius && !targets.contains(&slab.id) {
                    found.push((distance, slab.id));
                }
            }
        }
        found.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// The first of the same that a line meets, apart from `ignored` and all beneath it.
    pub fn cast(
        &mut self,
        entities: &Entities,
        [from, to]: [Vec2; 2],
        mask: u32,
        ignored: EntityId,
    ) -> Option<Touch> {
        let counts = |id: EntityId| entities.lineage(id).all(|(above, _)| above != ignored);
        let meet = |Circle { id, mut middle, radius, .. }| {
            let mut time = first_touch(from - middle, to - middle, radius).filter(|_| counts(id))?;
            if carving::voxel_radius(entities, id).is_some() {
                (time, middle) = carving::first_voxel(entities, id, [from, to], 0.0)?;
            }
            Some(Touch { id, time, normal: (from.lerp(to, time) - middle).normalize_or_zero() })
        };
        let near = self.targets.near(Area::swept(from, to, 0.0));
        let targets = near.filter(|target| target.mask & mask != 0).filter_map(meet);
        let wall = self.walls.as_mut().and_then(|walls| {
            walls.first_touch(from, to, 0.0, |slab| slab.mask & mask != 0 && counts(slab.id))
        });
        targets.chain(wall).min_by(|a, b| a.time.total_cmp(&b.time))
    }
}

/// The steps of a script's work that a probe is charged.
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
