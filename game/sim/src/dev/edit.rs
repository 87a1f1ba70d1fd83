//! Editing entities between ticks.

use glam::Vec3;
use voxcade_defs::{EntityId, Name, Override};

use crate::entities::overrides;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::outbox::Fault;
use crate::rules::damage;
use crate::world::World;

/// Sets fields of an entity's component, which is added if it is missing. As when a script sets it, an
/// entity that is left with no health is destroyed.
pub fn edit(world: &mut World, id: EntityId, written: Override) -> Result<(), Fault> {
    let World { entities, progress, outbox, .. } = world;
    if !entities.identities.has(id) {
        return Ok(());
    }
    let had_health = entities.tables.health.has(id);
    overrides::write(entities, outbox, id, &written);
    if had_health {
        damage::destroy_if_dead(entities, progress, outbox, id);
    }
    overrides::fill_health(entities, id);
    outbox.take_fault()
}

/// Creates an entity from a prefab.
pub fn place(world: &mut World, prefab: &Name, position: Vec3) -> Result<EntityId, Fault> {
    let request = SpawnRequest { position: Some(position), ..SpawnRequest::of(prefab, EntityId::default()) };
    let id = spawn(&mut world.entities, &mut world.outbox, request);
    world.outbox.take_fault()?;
    Ok(id.unwrap_or_default())
}
