//! Creating and removing entities.

use std::collections::BTreeMap;

use voxcade_defs::components::Transform;
use voxcade_defs::{EntityId, Name, Record};

use super::World;
use crate::scripting::Happening;

/// The most entities that can be alive at once.
pub const MAX_ENTITIES: usize = 200_000;
/// The most generations from an entity up to the root.
pub const MAX_DEPTH: u32 = 64;

/// What an entity is, and how it is tied to others.
#[derive(Clone, Debug, Record)]
pub struct Identity {
    /// The prefab that it came from.
    pub prefab: Name,
    /// What events, joints and transitions call it.
    pub name: Name,
    /// The entity whose space it is in.
    pub parent: EntityId,
    /// The attachment point of the parent that it sits on.
    pub attach: Name,
    /// The entity that spawned it.
    pub owner: EntityId,
    /// The entities in its space, oldest first. A timed effect counts from when it takes hold.
    pub children: Vec<EntityId>,
    /// Whether it, and all beneath it, is hidden and out of play, as a player between lives is.
    pub dormant: bool,
}

/// The slots that entity ids point into.
#[derive(Clone, Debug, Record)]
pub struct Slots {
    /// The generation of each slot's latest entity.
    pub generations: Vec<u32>,
    /// Empty slots. The last is used first.
    pub free: Vec<u32>,
}

impl World {
    /// A new entity with only a `Transform`, unless a limit is reached, which ends the run.
    pub(crate) fn create(&mut self, identity: Identity) -> Option<EntityId> {
        let what = std::fmt::from_fn(|f| {
            if identity.prefab.is_empty() {
                write!(f, "an entity")
            } else {
                write!(f, "the prefab `{}`", identity.prefab)
            }
        });
        if self.scratch.fault.is_some() {
            return None;
        } else if self.identities.ids().len() >= MAX_ENTITIES {
            let most = self
                .live()
                .into_iter()
                .max_by_key(|(_, count)| *count)
                .map(|(prefab, count)| format!("; {count} are `{prefab}`"));
            self.fail(format!(
                "runaway spawning: {what} would pass the limit of {MAX_ENTITIES} entities{}",
                most.unwrap_or_default()
            ));
            return None;
        } else if self.lineage(identity.parent).count() >= MAX_DEPTH as usize {
            self.fail(format!(
                "runaway spawning: {what} would nest deeper than the limit of {MAX_DEPTH} entities"
            ));
            return None;
        }
        let Slots { generations, free } = &mut self.slots;
        let index = free.pop().unwrap_or_else(|| {
            generations.push(0);
            generations.len() as u32 - 1
        });
        let generation = &mut generations[index as usize];
        *generation = generation.checked_add(1).unwrap_or(1);
        let id = EntityId { index, generation: *generation };
        if let Some(parent) = self.identities.get_mut(identity.parent) {
            parent.children.push(id);
        }
        self.identities.insert(id, identity);
        self.tables.transform.insert(id, Transform::default());
        Some(id)
    }

    /// Removes an entity and all beneath it, quietly.
    pub(crate) fn despawn(&mut self, id: EntityId) {
        self.end_effect(id);
        self.mourn(id);
        let Some(identity) = self.identities.take(id) else { return };
        self.leave_parent(id, identity.parent);
        self.tables.remove_all(id);
        self.slots.free.push(id.index);
        identity.children.into_iter().for_each(|child| self.despawn(child));
    }

    /// Tells the scripts of an entity and of all beneath it that they are going, while each still has a place.
    fn mourn(&mut self, id: EntityId) {
        if self.tables.script.ids().is_empty() {
            return;
        }
        if let Some(script) = self.tables.script.take(id).filter(|script| *script.script == script.running) {
            self.scratch.happenings.push_back(Happening::Destroyed(id, script, self.position(id)));
        }
        self.children(id).to_vec().into_iter().for_each(|child| self.mourn(child));
    }

    /// Takes an entity off its parent's list of children.
    pub(super) fn leave_parent(&mut self, id: EntityId, parent: EntityId) {
        if let Some(Identity { children, .. }) = self.identities.get_mut(parent)
            && let Some(place) = children.iter().position(|&child| child == id)
        {
            children.remove(place);
        }
    }

    /// How many entities of each prefab are alive.
    pub fn live(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::<&str, usize>::new();
        let counted =
            self.identities.iter().filter(|(_, identity)| !identity.prefab.is_empty() && !identity.dormant);
        counted.for_each(|(_, identity)| *counts.entry(&identity.prefab).or_default() += 1);
        counts.into_iter().map(|(prefab, count)| (prefab.to_owned(), count)).collect()
    }

    /// The entities with this name.
    pub fn named<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = EntityId> + Clone + 'a {
        self.identities
            .iter()
            .take(if name.is_empty() { 0 } else { usize::MAX })
            .filter(move |(_, identity)| identity.name == *name)
            .map(|(id, _)| id)
    }
}
