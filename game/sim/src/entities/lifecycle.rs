//! Creating and removing entities.

use voxcade_defs::EntityId;
use voxcade_defs::components::Transform;

use super::identity::{Identity, MAX_DEPTH, MAX_ENTITIES};
use super::overrides::end_effect;
use super::store::Entities;
use crate::outbox::{Outbox, ScriptEvent};

/// The steps of a script's work that creating or removing an entity takes.
const ENTITY_STEPS: usize = 6;

/// A new entity with only a `Transform`, unless a limit is reached, which ends the run.
pub fn create(entities: &mut Entities, outbox: &mut Outbox, mut identity: Identity) -> Option<EntityId> {
    if outbox.fault.is_some() {
        return None;
    }
    if entities.identities.ids().len() >= MAX_ENTITIES {
        outbox.fail(too_many(entities, &identity));
        return None;
    }
    let depth = entities.lineage(identity.parent).count();
    if depth >= MAX_DEPTH as usize {
        outbox.fail(too_deep(&identity));
        return None;
    }
    outbox.count_steps(ENTITY_STEPS + depth);
    if entities.mode.players > 1 {
        let own = entities.player_of(identity.owner);
        identity.player = if own > 0 { own } else { outbox.scorer } as u32;
    }
    let id = entities.slots.allocate();
    if let Some(parent) = entities.identities.get_mut(identity.parent) {
        parent.children.push(id);
    }
    entities.identities.insert(id, identity);
    entities.index_names(entities.identities.ids().len() - 1);
    entities.tables.transform.insert(id, Transform::default());
    Some(id)
}

fn describe(identity: &Identity) -> String {
    if identity.prefab.is_empty() {
        "an entity".to_owned()
    } else {
        format!("the prefab `{}`", identity.prefab)
    }
}

fn too_many(entities: &Entities, identity: &Identity) -> String {
    let what = describe(identity);
    let mut message = format!("runaway spawning: {what} would pass the limit of {MAX_ENTITIES} entities");
    if let Some((prefab, count)) = entities.live().into_iter().max_by_key(|(_, count)| *count) {
        message += &format!("; {count} are `{prefab}`");
    }
    message
}

pub(super) fn too_deep(identity: &Identity) -> String {
    let what = describe(identity);
    format!("runaway spawning: {what} would nest deeper than the limit of {MAX_DEPTH} entities")
}

/// Removes an entity and all beneath it, quietly.
pub fn despawn(entities: &mut Entities, outbox: &mut Outbox, id: EntityId) {
    end_effect(entities, outbox, id);
    if !entities.tables.script.ids().is_empty() {
        queue_destroy_events(entities, outbox, id);
    }
    let Some(identity) = entities.take_identity(id) else { return };
    outbox.count_steps(ENTITY_STEPS);
    entities.forget_child(id, identity.parent);
    entities.tables.remove_all(id);
    entities.slots.free.push(id.index);
    for child in identity.children {
        despawn(entities, outbox, child);
    }
}

/// Tells the scripts of an entity and of all beneath it that they are going, while each still has a place.
fn queue_destroy_events(entities: &mut Entities, outbox: &mut Outbox, id: EntityId) {
    outbox.count_steps(1);
    if let Some(script) = entities.tables.script.take(id)
        && *script.script == script.running
    {
        outbox.count_steps(entities.position_steps(id));
        let position = entities.position(id);
        outbox.script_events.push_back(ScriptEvent::Destroyed { entity: id, script, position });
    }
    for child in entities.children(id).to_vec() {
        queue_destroy_events(entities, outbox, child);
    }
}
