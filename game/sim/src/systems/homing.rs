//! Turning towards the nearest target.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

use crate::space::{heading, wrapped};
use crate::{TICK, World};

/// The targets on some layers, from left to right.
struct Quarry(Vec<(Vec3, EntityId)>);

impl Quarry {
    fn new(world: &World, mask: u32) -> Self {
        let sought = world.tables.target_handler.iter().filter(|&(id, target)| {
            target.collider_mask & mask != 0 && world.tables.health.has(id) && world.is_active(id)
        });
        let mut targets: Vec<_> = sought.map(|(id, _)| (world.position(id), id)).collect();
        targets.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Self(targets)
    }

    /// Looks outwards to both sides, until the gap in X alone is too much.
    fn nearest(&self, seeker: EntityId, from: Vec3, range: f32) -> Option<Vec3> {
        let (left, right) = self.0.split_at(self.0.partition_point(|target| target.0.x < from.x));
        let (mut best, mut least) = (None, (range * range).next_up());
        for step in 0.. {
            let mut is_open = false;
            for &(position, id) in left.iter().nth_back(step).into_iter().chain(right.get(step)) {
                let apart = (position - from).xz();
                is_open |= apart.x * apart.x < least;
                if id != seeker && apart.length_squared() < least {
                    (best, least) = (Some(position), apart.length_squared());
                }
            }
            if !is_open {
                break;
            }
        }
        best
    }
}

pub fn steer(world: &mut World) {
    let mut quarries = BTreeMap::new();
    for id in world.tables.homing.ids().to_vec() {
        let Some(homing) = world.tables.homing.get(id) else { continue };
        let (pose, most, mask) = (world.pose(id), homing.turn_rate.abs() * TICK, homing.collider_mask);
        let quarry = quarries.entry(mask).or_insert_with(|| Quarry::new(world, mask));
        let Some(target) = quarry.nearest(id, pose.position, homing.range) else { continue };
        let velocity = world.tables.linear_velocity.get(id).map(|own| own.velocity);
        let course = match velocity.filter(|velocity| velocity.xz() != Vec2::ZERO) {
            Some(velocity) => world.parent_pose(id).unwrap_or_default().rotation * velocity,
            None => pose.rotation * Vec3::NEG_Z,
        };
        world.turn(id, wrapped(heading(target - pose.position) - heading(course)).clamp(-most, most));
    }
}
