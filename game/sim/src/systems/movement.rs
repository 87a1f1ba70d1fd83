//! Velocities, paths and wrapping.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_defs::components::{PathEnd, PathFollower};

use crate::space::{bounded, heading, turned, wrapped};
use crate::{TICK, World};

pub fn drift(world: &mut World) {
    let tables = &mut world.tables;
    tables.linear_velocity.each_with(&mut tables.transform, |own, transform| {
        if own.acceleration != Vec3::ZERO || own.drag != 0.0 {
            own.velocity = bounded((own.velocity + own.acceleration * TICK) * (1.0 - own.drag * TICK));
        }
        if let Some(transform) = transform {
            transform.position = bounded(transform.position + own.velocity * TICK);
        }
    });
}

pub fn spin(world: &mut World) {
    let tables = &mut world.tables;
    tables.angular_velocity.each_with(&mut tables.transform, |own, transform| {
        if let Some(transform) = transform {
            transform.rotation = (transform.rotation + own.velocity * TICK).map(wrapped);
        }
    });
}

impl World {
    /// Turns an entity and its velocity about Y.
    pub(crate) fn turn(&mut self, id: EntityId, degrees: f32) {
        if let Some(own) = self.tables.linear_velocity.get_mut(id) {
            own.velocity = bounded(turned(own.velocity, degrees));
        }
        if let Some(transform) = self.tables.transform.get_mut(id) {
            transform.rotation.y = wrapped(transform.rotation.y + degrees);
        }
    }

    /// Where a follower's path puts it, before its shift, and the way that the path goes there.
    pub(crate) fn on_path(&self, follower: &PathFollower) -> Option<(Vec3, Vec3)> {
        let (point, direction) = self.content.paths.get(&follower.path.hash())?.sample(follower.travelled);
        let flip = Vec3::new(if follower.mirror { -1.0 } else { 1.0 }, 1.0, 1.0);
        Some((point * flip, direction * flip))
    }
}

pub fn follow_paths(world: &mut World) {
    for id in world.tables.path_follower.ids().to_vec() {
        let (Some(mut follower), Some(transform)) =
            (world.tables.path_follower.get(id).cloned(), world.tables.transform.get(id))
        else {
            continue;
        };
        let Some(length) = world.content.paths.get(&follower.path.hash()).map(|track| track.length()) else {
            continue;
        };
        if follower.following != *follower.path {
            (follower.following, follower.travelled, follower.ended) = ((*follower.path).clone(), 0.0, false);
            let start = world.on_path(&follower).filter(|_| follower.relative);
            follower.shift = start.map_or(Vec3::ZERO, |(start, _)| bounded(transform.position - start));
            if !follower.relative {
                world.jumped(id);
            }
        }
        follower.travelled = (follower.travelled + follower.speed * TICK).min(1e9);
        if follower.travelled >= length {
            follower.ended = true;
            match follower.end {
                PathEnd::Stop => follower.travelled = length,
                PathEnd::Loop => {
                    follower.travelled =
                        if length > 0.0 { libm::fmodf(follower.travelled, length) } else { 0.0 };
                    world.jumped(id);
                }
                PathEnd::Continue => {}
                PathEnd::Destroy => world.despawn(id),
            }
        }
        if let (Some((point, direction)), Some(transform)) =
            (world.on_path(&follower), world.tables.transform.get_mut(id))
        {
            transform.position = bounded(point + follower.shift);
            if follower.face && direction.xz() != glam::Vec2::ZERO {
                transform.rotation.y = heading(direction);
            }
        }
        world.tables.path_follower.update(id, follower);
    }
}

pub fn wrap(world: &mut World) {
    for id in world.tables.screen_wrap.ids().to_vec() {
        let Some(wrap) = world.tables.screen_wrap.get(id) else { continue };
        let (position, reach) = (world.position(id), world.half_field() + wrap.margin);
        let back = |wraps: bool, at: f32, reach: f32| {
            if wraps && at.abs() > reach { -2.0 * reach.copysign(at) } else { 0.0 }
        };
        let jump = Vec3::new(
            back(wrap.horizontal, position.x, reach.x),
            0.0,
            back(wrap.vertical, position.z, reach.y),
        );
        if jump != Vec3::ZERO {
            // A path sets the position afresh each tick, so the path has to move too.
            let local = world.in_parent_space(id, jump);
            if let Some(follower) = world.tables.path_follower.get_mut(id) {
                follower.shift = bounded(follower.shift + local);
            }
            world.set_position(id, position + jump);
            world.jumped(id);
        }
    }
}
