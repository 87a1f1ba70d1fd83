//! Turning towards the nearest target.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::nearest::Targets;
use crate::entities::Entities;
use crate::rules::motion::turn;
use crate::space::{heading, wrapped};
use crate::time::TICK;

fn targets_on(entities: &Entities, mask: u32) -> Targets {
    let sought = entities.tables.target_handler.iter().filter(|&(id, target)| {
        target.collider_mask & mask != 0 && entities.tables.health.has(id) && entities.is_active(id)
    });
    Targets::new(sought.map(|(id, _)| (id, entities.position(id))).collect())
}

pub fn steer(entities: &mut Entities) {
    if entities.tables.homing.ids().is_empty() {
        return;
    }
    // Masks that differ only in layers that no target is on share their targets.
    let used = entities.tables.target_handler.iter().fold(0, |used, (_, own)| used | own.collider_mask);
    let mut by_mask = BTreeMap::new();
    for id in entities.tables.homing.ids().to_vec() {
        let Some(homing) = entities.tables.homing.get(id) else { continue };
        let pose = entities.pose(id);
        let mask = homing.collider_mask & used;
        let targets = by_mask.entry(mask).or_insert_with(|| targets_on(entities, mask));
        let Some(target) = targets.nearest(id, pose.position, homing.range) else { continue };
        let course = match entities.tables.linear_velocity.get(id) {
            Some(own) if own.velocity.xz() != Vec2::ZERO => {
                entities.parent_pose(id).unwrap_or_default().rotation * own.velocity
            }
            _ => pose.rotation * Vec3::NEG_Z,
        };
        let wanted = wrapped(heading(target - pose.position) - heading(course));
        let most = homing.turn_rate.abs() * TICK;
        turn(&mut entities.tables, id, wanted.clamp(-most, most));
    }
}
