//! Changing a live entity's components, and changing them back.

use voxcade_defs::components::{TimedEffect, Undo};
use voxcade_defs::{ComponentKind, EntityId, Map, Override, Value};

use super::World;

fn is_kept(kind: ComponentKind, key: &str) -> bool {
    kind.record_shape().fields.iter().any(|field| field.kept && field.key == key)
}

/// A field that is a table merges name by name, and `null` takes a name out.
fn merged(old: Option<Value>, new: &Map) -> Value {
    let mut table = old.and_then(|old| old.as_object().cloned()).unwrap_or_default();
    table.extend(new.clone());
    table.retain(|_, value| !value.is_null());
    table.into()
}

impl World {
    /// Removes components, then sets fields, adding the components that are missing.
    pub(crate) fn apply(&mut self, id: EntityId, components: &[Override], remove: &[ComponentKind]) {
        if !self.identities.has(id) {
            return;
        }
        remove
            .iter()
            .filter(|&&kind| kind != ComponentKind::Transform)
            .for_each(|&kind| self.tables.of_mut(kind).remove(id));
        for Override { kind, fields } in components {
            let table = self.tables.of_mut(*kind);
            table.ensure(id);
            let set = |(key, value): (&String, &Value)| match value.as_object().filter(|_| kind.merges(key)) {
                Some(new) => table.set_field(id, key, &merged(table.field(id, key), new)),
                None => table.set_field(id, key, value),
            };
            if let Err(error) = fields.iter().try_for_each(set) {
                self.fail(format!("{}: {error}", kind.name()));
            }
            if *kind == ComponentKind::Transform && fields.contains_key("position") {
                self.jumped(id);
            }
        }
        if let Some(health) = self
            .tables
            .health
            .get_mut(id)
            .filter(|health| health.health <= 0.0 || health.health > health.max_health)
        {
            health.health = health.max_health;
        }
    }

    /// Like `apply`, and returns the way back.
    pub(crate) fn apply_undoably(
        &mut self,
        id: EntityId,
        components: &[Override],
        remove: &[ComponentKind],
    ) -> Undo {
        let (mut restore, mut added) = (Vec::new(), Vec::new());
        for &kind in remove {
            let whole = self.tables.of(kind).value(id).and_then(|value| value.as_object().cloned());
            restore.extend(
                whole.filter(|_| kind != ComponentKind::Transform).map(|fields| Override { kind, fields }),
            );
        }
        for Override { kind, fields } in components {
            let table = self.tables.of(*kind);
            if table.value(id).is_none() || remove.contains(kind) {
                added.push(*kind);
            } else {
                let old = fields.iter().filter(|(key, _)| !is_kept(*kind, key)).filter_map(|(key, new)| {
                    let old = table.field(id, key)?;
                    let names = new.as_object().filter(|_| kind.merges(key));
                    let only_those = names
                        .map(|names| names.keys().map(|name| (name.clone(), old[name].clone())).collect());
                    Some((key.clone(), only_those.unwrap_or(old)))
                });
                restore.push(Override { kind: *kind, fields: old.collect() });
            }
        }
        self.apply(id, components, remove);
        Undo { restore: restore.into(), remove: added.into() }
    }

    pub(crate) fn undo(&mut self, id: EntityId, undo: &Undo) {
        self.apply(id, &undo.restore, &undo.remove);
    }

    /// Runs `change` on an entity as it is without its timed effects, which then take hold again. So
    /// effects and states can begin and end in any order.
    pub(crate) fn beneath_effects(&mut self, id: EntityId, change: impl FnOnce(&mut Self)) {
        let active = |world: &Self| -> Vec<_> {
            let effects = world
                .children(id)
                .iter()
                .filter_map(|&child| Some((child, world.tables.timed_effect.get(child)?.clone())));
            effects.filter(|(_, effect)| effect.undo.is_some()).collect()
        };
        let health = |world: &Self| world.tables.health.get(id).map(|health| health.health);
        let with_effects = health(self);
        active(self)
            .iter()
            .rev()
            .filter_map(|(_, effect)| effect.undo.as_ref())
            .for_each(|undo| self.undo(id, undo));
        let without_effects = health(self);
        change(self);
        let is_health_untouched = health(self) == without_effects;
        for (child, mut effect) in active(self) {
            // Health or a position that an effect gave is given only once.
            let mut components = effect.components.to_vec();
            components
                .iter_mut()
                .for_each(|Override { kind, fields }| fields.retain(|key, _| !is_kept(*kind, key)));
            effect.undo = Some(self.apply_undoably(id, &components, &effect.remove));
            self.tables.timed_effect.update(child, effect);
        }
        // Lifting an effect for a moment must not cost the health that it made room for.
        if let Some((health, before)) = self.tables.health.get_mut(id).zip(with_effects)
            && is_health_untouched
        {
            health.health = before.min(health.max_health);
        }
    }

    /// Lets a timed effect take hold of its parent.
    pub(crate) fn begin_effect(&mut self, id: EntityId, effect: &TimedEffect) -> Undo {
        // Effects unwind from the last child to the first, so the latest must be the last.
        let parent = self.parent(id);
        self.leave_parent(id, parent);
        if let Some(parent) = self.identities.get_mut(parent) {
            parent.children.push(id);
        }
        self.apply_undoably(parent, &effect.components, &effect.remove)
    }

    /// If an entity is a timed effect that has taken hold, lifts it from its parent.
    pub(crate) fn end_effect(&mut self, id: EntityId) {
        if self.tables.timed_effect.get(id).is_some_and(|effect| effect.undo.is_some()) {
            self.beneath_effects(self.parent(id), |world| {
                if let Some(effect) = world.tables.timed_effect.get_mut(id) {
                    effect.undo = None;
                }
            });
        }
    }
}
