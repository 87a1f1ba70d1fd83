//! Tethers. Each moves only its own entity, so a chain hangs from its first link.

use std::collections::BTreeMap;

use glam::Vec3;
use voxcade_defs::{EntityId, Name};

use crate::entities::Entities;
use crate::space::bounded;
use crate::time::TICK;

/// The named entities, by the hash of their name: once with their owner, and once without.
struct Anchors(BTreeMap<(u64, Option<EntityId>), Vec<EntityId>>);

impl Anchors {
    fn new(entities: &Entities) -> Self {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (id, identity) in entities.identities.iter().filter(|(_, identity)| !identity.name.is_empty()) {
            for owner in [Some(identity.owner), None] {
                named.entry((identity.name.hash(), owner)).or_default().push(id);
            }
        }
        Self(named)
    }

    fn find(&self, name: &Name, owner: Option<EntityId>, seeker: EntityId) -> Option<EntityId> {
        self.0.get(&(name.hash(), owner))?.iter().copied().find(|&other| other != seeker)
    }
}

/// The owner if it has the name, else one of the same owner, else any.
fn find_anchor(
    entities: &Entities,
    anchors: &mut Option<Anchors>,
    id: EntityId,
    name: &Name,
) -> Option<EntityId> {
    let owner = entities.identities.get(id)?.owner;
    match entities.identities.get(owner) {
        Some(identity) if name.is_empty() || identity.name == *name => Some(owner),
        None if name.is_empty() => None,
        _ => {
            let anchors = anchors.get_or_insert_with(|| Anchors::new(entities));
            anchors.find(name, Some(owner), id).or_else(|| anchors.find(name, None, id))
        }
    }
}

/// Adds the velocity that would move an entity by `distance`, in world space, in one tick.
fn push(entities: &mut Entities, id: EntityId, distance: Vec3) {
    let local = entities.in_parent_space(id, distance);
    if let Some(own) = entities.tables.linear_velocity.get_mut(id) {
        own.velocity = bounded(own.velocity + local / TICK);
    }
}

pub fn pull(entities: &mut Entities) {
    let mut anchors = None;
    for id in entities.tables.joint.ids().to_vec() {
        let Some(mut joint) = entities.tables.joint.get(id).cloned() else { continue };
        // An anchor that a later event creates is found when it comes.
        joint.link = joint.link.or_else(|| find_anchor(entities, &mut anchors, id, &joint.anchor));
        if let Some(anchor) = joint.link.filter(|&anchor| entities.identities.has(anchor)) {
            let position = entities.position(id);
            let (direction, distance) = (entities.position(anchor) - position).normalize_and_length();
            if distance > joint.length || joint.rigid {
                let correction = direction * (distance - joint.length) * joint.stiffness;
                entities.set_position(id, position + correction);
                // What the tether moved it by is part of its speed from now on, which makes it swing.
                push(entities, id, correction);
                // A link feels the pull of the next. Without that, a chain gains energy and whips.
                if entities.tables.joint.has(anchor) {
                    push(entities, anchor, -correction);
                }
            }
        }
        entities.tables.joint.update(id, joint);
    }
}
