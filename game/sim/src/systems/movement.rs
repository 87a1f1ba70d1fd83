//! Velocities, paths and wrapping.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::{AngularVelocity, LinearVelocity, PathEnd, PathFollower, Transform};

use super::coasting;
use crate::content::{PathPoint, Track};
use crate::entities::lifecycle::despawn;
use crate::entities::{Entities, Table};
use crate::journal::Cause;
use crate::outbox::Outbox;
use crate::space::{bounded, heading, wrapped};
use crate::time::TICK;

pub fn drift(velocities: &mut Table<LinearVelocity>, transforms: &mut Table<Transform>) {
    velocities.each_with_transforms(transforms, |velocities, transforms| {
        let done = coasting::advance(velocities, transforms);
        for (own, transform) in velocities[done..].iter_mut().zip(&mut transforms[done..]) {
            if own.acceleration != Vec3::ZERO || own.drag != 0.0 {
                own.velocity = bounded((own.velocity + own.acceleration * TICK) * (1.0 - own.drag * TICK));
            }
            transform.position = bounded(transform.position + own.velocity * TICK);
        }
    });
}

pub fn spin(velocities: &mut Table<AngularVelocity>, transforms: &mut Table<Transform>) {
    velocities.each_with_transforms(transforms, |velocities, transforms| {
        for (own, transform) in velocities.iter().zip(transforms) {
            transform.rotation = (transform.rotation + own.velocity * TICK).map(wrapped);
        }
    });
}

/// Where a follower's path puts it, before its shift.
pub fn on_path(track: &Track, follower: &PathFollower) -> PathPoint {
    let point = track.sample(follower.travelled);
    let flip = Vec3::new(if follower.mirror { -1.0 } else { 1.0 }, 1.0, 1.0);
    PathPoint { position: point.position * flip, direction: point.direction * flip }
}

pub fn follow_paths(entities: &mut Entities, outbox: &mut Outbox) {
    let content = entities.content.clone();
    for id in entities.tables.path_follower.ids().to_vec() {
        let Some(mut follower) = entities.tables.path_follower.get(id).cloned() else { continue };
        let Some(transform) = entities.tables.transform.get(id) else { continue };
        let Some(track) = content.paths.get(&follower.path.hash()) else { continue };
        if follower.following != *follower.path {
            follower.following = (*follower.path).clone();
            follower.travelled = 0.0;
            follower.ended = false;
            if follower.relative {
                follower.shift = bounded(transform.position - on_path(track, &follower).position);
            } else {
                follower.shift = Vec3::ZERO;
                entities.mark_teleported(id);
            }
        }
        let length = track.length();
        follower.travelled = (follower.travelled + follower.speed * TICK).min(1e9);
        if follower.travelled >= length {
            follower.ended = true;
            match follower.end {
                PathEnd::Stop => follower.travelled = length,
                PathEnd::Loop => {
                    follower.travelled =
                        if length > 0.0 { libm::fmodf(follower.travelled, length) } else { 0.0 };
                    entities.mark_teleported(id);
                }
                PathEnd::Continue => {}
                PathEnd::Destroy => {
                    outbox.journal.end(id, Cause::PathEnded);
                    despawn(entities, outbox, id);
                }
            }
        }
        if let Some(transform) = entities.tables.transform.get_mut(id) {
            let point = on_path(track, &follower);
            transform.position = bounded(point.position + follower.shift);
            if follower.face && point.direction.xz() != Vec2::ZERO {
                transform.rotation.y = heading(point.direction);
            }
        }
        entities.tables.path_follower.update(id, follower);
    }
}

pub fn wrap(entities: &mut Entities, half_field: Vec2) {
    let back = |wraps: bool, at: f32, reach: f32| {
        if wraps && at.abs() > reach { -2.0 * reach.copysign(at) } else { 0.0 }
    };
    for id in entities.tables.screen_wrap.ids().to_vec() {
        let Some(wrap) = entities.tables.screen_wrap.get(id) else { continue };
        let position = entities.position(id);
        let reach = half_field + wrap.margin;
        let across = back(wrap.horizontal, position.x, reach.x);
        let along = back(wrap.vertical, position.z, reach.y);
        let jump = Vec3::new(across, 0.0, along);
        if jump != Vec3::ZERO {
            // A path sets the position afresh each tick, so the path has to move too.
            let local = entities.in_parent_space(id, jump);
            if let Some(follower) = entities.tables.path_follower.get_mut(id) {
                follower.shift = bounded(follower.shift + local);
            }
            entities.set_position(id, position + jump);
            entities.mark_teleported(id);
        }
    }
}
