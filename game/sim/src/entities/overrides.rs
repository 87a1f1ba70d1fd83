//! Laying definitions over a live entity's components, and taking them off again.
//!
//! Writing a field only writes it. What a value leads to is a step of its own, which the caller takes:
//! [`fill_health`] after a definition, and `damage::destroy_if_dead` after a change in play.

use voxcade_defs::components::{TimedEffect, Undo};
use voxcade_defs::{ComponentKind, EntityId, Map, Override, Value};

use super::store::Entities;
use super::table::AnyTable;
use crate::footprint::{entry_bytes, steps_to_copy};
use crate::outbox::Outbox;

/// Whether a field stays as it is when the state or effect that set it ends.
fn is_kept(kind: ComponentKind, key: &str) -> bool {
    kind.record_info().fields.iter().any(|field| field.kept && field.key == key)
}

/// A field that is a table merges name by name, and `null` takes a name out.
fn merged(old: Option<Value>, new: &Map) -> Value {
    let mut table = match old {
        Some(Value::Object(old)) => old,
        _ => Map::new(),
    };
    table.extend(new.clone());
    table.retain(|_, value| !value.is_null());
    table.into()
}

/// Writes the fields of a live entity's component, which is added if it is missing.
pub fn write(entities: &mut Entities, outbox: &mut Outbox, id: EntityId, written: &Override) {
    let Override { kind, fields } = written;
    let table = entities.tables.of_mut(*kind);
    table.ensure(id);
    for (key, given) in fields {
        let value = match given {
            Value::Object(new) if kind.merges(key) => &merged(table.field(id, key), new),
            _ => given,
        };
        outbox.count_steps(steps_to_copy(entry_bytes(key, value)));
        if let Err(error) = table.set_field(id, key, value) {
            outbox.fail(format!("{}: {error}", kind.name()));
            break;
        }
    }
    if *kind == ComponentKind::Transform && fields.contains_key("position") {
        outbox.count_steps(entities.mark_teleported(id));
    }
}

/// In a definition, a `health` of 0 is the default and means full, and none is above `maxHealth`.
pub fn fill_health(entities: &mut Entities, id: EntityId) {
    if let Some(own) = entities.tables.health.get_mut(id)
        && (own.health <= 0.0 || own.health > own.max_health)
    {
        own.health = own.max_health;
    }
}

/// Applies a definition: removes components, then writes the others.
pub fn apply(
    entities: &mut Entities,
    outbox: &mut Outbox,
    id: EntityId,
    components: &[Override],
    remove: &[ComponentKind],
) {
    if !entities.identities.has(id) {
        return;
    }
    for &kind in remove {
        if kind != ComponentKind::Transform {
            entities.tables.of_mut(kind).remove(id);
        }
    }
    for written in components {
        write(entities, outbox, id, written);
    }
    fill_health(entities, id);
}

/// Like [`apply`], and returns the way back.
pub fn apply_undoably(
    entities: &mut Entities,
    outbox: &mut Outbox,
    id: EntityId,
    components: &[Override],
    remove: &[ComponentKind],
) -> Undo {
    let mut restore = Vec::new();
    let mut added = Vec::new();
    for &kind in remove {
        if kind != ComponentKind::Transform
            && let Some(Value::Object(fields)) = entities.tables.of(kind).value(id)
        {
            restore.push(Override { kind, fields });
        }
    }
    for written in components {
        let table = entities.tables.of(written.kind);
        if !table.holds(id) || remove.contains(&written.kind) {
            added.push(written.kind);
        } else {
            restore.push(covered_by(table, id, written));
        }
    }
    apply(entities, outbox, id, components, remove);
    Undo { restore: restore.into(), remove: added.into() }
}

/// The present values of what `written` sets.
fn covered_by(table: &dyn AnyTable, id: EntityId, written: &Override) -> Override {
    let kind = written.kind;
    let mut fields = Map::new();
    for (key, new) in &written.fields {
        if is_kept(kind, key) {
            continue;
        }
        let Some(old) = table.field(id, key) else { continue };
        let covered = match new {
            Value::Object(names) if kind.merges(key) => {
                names.keys().map(|name| (name.clone(), old[name].clone())).collect()
            }
            _ => old,
        };
        fields.insert(key.clone(), covered);
    }
    Override { kind, fields }
}

pub fn undo(entities: &mut Entities, outbox: &mut Outbox, id: EntityId, undo: &Undo) {
    apply(entities, outbox, id, &undo.restore, &undo.remove);
}

/// The timed effects that have taken hold of an entity, oldest first.
fn active_effects(entities: &Entities, id: EntityId) -> Vec<(EntityId, TimedEffect)> {
    let mut effects = Vec::new();
    for &child in entities.children(id) {
        if let Some(effect) = entities.tables.timed_effect.get(child)
            && effect.undo.is_some()
        {
            effects.push((child, effect.clone()));
        }
    }
    effects
}

/// Runs `edit` on an entity as it is without its timed effects, which then take hold again. So effects
/// and states can begin and end in any order.
pub fn beneath_effects(
    entities: &mut Entities,
    outbox: &mut Outbox,
    id: EntityId,
    edit: impl FnOnce(&mut Entities, &mut Outbox),
) {
    let health = |entities: &Entities| entities.tables.health.get(id).map(|own| own.health);
    outbox.count_steps(entities.children(id).len());
    let health_with_effects = health(entities);
    for (_, effect) in active_effects(entities, id).iter().rev() {
        if let Some(way_back) = &effect.undo {
            undo(entities, outbox, id, way_back);
        }
    }
    let health_without_effects = health(entities);
    edit(entities, outbox);
    let is_health_untouched = health(entities) == health_without_effects;
    for (child, mut effect) in active_effects(entities, id) {
        // Health or a position that an effect gave is given only once.
        let mut components = effect.components.to_vec();
        for Override { kind, fields } in &mut components {
            fields.retain(|key, _| !is_kept(*kind, key));
        }
        effect.undo = Some(apply_undoably(entities, outbox, id, &components, &effect.remove));
        entities.tables.timed_effect.update(child, effect);
    }
    // Lifting an effect for a moment must not cost the health that it made room for.
    if is_health_untouched
        && let Some(before) = health_with_effects
        && let Some(own) = entities.tables.health.get_mut(id)
    {
        own.health = before.min(own.max_health);
    }
}

/// Lets a timed effect take hold of its parent.
pub fn begin_effect(
    entities: &mut Entities,
    outbox: &mut Outbox,
    id: EntityId,
    effect: &TimedEffect,
) -> Undo {
    // Effects unwind from the last child to the first, so the latest must be the last.
    let parent = entities.parent(id);
    entities.leave_parent(id, parent);
    if let Some(parent) = entities.identities.get_mut(parent) {
        parent.children.push(id);
    }
    apply_undoably(entities, outbox, parent, &effect.components, &effect.remove)
}

/// If an entity is a timed effect that has taken hold, lifts it from its parent.
pub(super) fn end_effect(entities: &mut Entities, outbox: &mut Outbox, id: EntityId) {
    if entities.tables.timed_effect.get(id).is_some_and(|effect| effect.undo.is_some()) {
        beneath_effects(entities, outbox, entities.parent(id), |entities, _| {
            if let Some(effect) = entities.tables.timed_effect.get_mut(id) {
                effect.undo = None;
            }
        });
    }
}
