//! Turning and pushing entities.

use glam::Vec3;
use voxcade_defs::EntityId;

use crate::entities::Tables;
use crate::space::{bounded, turned, wrapped};

/// Turns an entity and its velocity about Y.
pub fn turn(tables: &mut Tables, id: EntityId, degrees: f32) {
    if let Some(own) = tables.linear_velocity.get_mut(id) {
        own.velocity = bounded(turned(own.velocity, degrees));
    }
    if let Some(transform) = tables.transform.get_mut(id) {
        transform.rotation.y = wrapped(transform.rotation.y + degrees);
    }
}

/// Adds to an entity's `LinearVelocity`, which it gets if it needs one.
pub fn add_velocity(tables: &mut Tables, id: EntityId, velocity: Vec3) {
    if velocity != Vec3::ZERO {
        let own = tables.linear_velocity.get_or_add(id);
        own.velocity = bounded(own.velocity + velocity);
    }
}
