//! Tethers. Each moves only its own entity, so a chain hangs from its first link.

use std::collections::BTreeMap;

use voxcade_defs::{EntityId, Name};

use crate::space::bounded;
use crate::{TICK, World};

/// The named entities, by the hash of their name: once with their owner, and once without.
struct Anchors(BTreeMap<(u64, Option<EntityId>), Vec<EntityId>>);

impl Anchors {
    fn new(world: &World) -> Self {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (id, identity) in world.identities.iter().filter(|(_, identity)| !identity.name.is_empty()) {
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
fn find_anchor(world: &World, anchors: &mut Option<Anchors>, id: EntityId, name: &Name) -> Option<EntityId> {
    let owner = world.identities.get(id)?.owner;
    match world.identities.get(owner) {
        Some(identity) if name.is_empty() || identity.name == *name => Some(owner),
        None if name.is_empty() => None,
        _ => {
            let anchors = anchors.get_or_insert_with(|| Anchors::new(world));
            anchors.find(name, Some(owner), id).or_else(|| anchors.find(name, None, id))
        }
    }
}

/// Adds the velocity that would move an entity by `distance`, in world space, in one tick.
fn push(world: &mut World, id: EntityId, distance: glam::Vec3) {
    let local = world.in_parent_space(id, distance);
    if let Some(own) = world.tables.linear_velocity.get_mut(id) {
        own.velocity = bounded(own.velocity + local / TICK);
    }
}

pub fn pull(world: &mut World) {
    let mut anchors = None;
    for id in world.tables.joint.ids().to_vec() {
        let Some(mut joint) = world.tables.joint.get(id).cloned() else { continue };
        // An anchor that a later event creates is found when it comes.
        joint.link = joint.link.or_else(|| find_anchor(world, &mut anchors, id, &joint.anchor));
        if let Some(anchor) = joint.link.filter(|&anchor| world.identities.has(anchor)) {
            let position = world.position(id);
            let (direction, distance) = (world.position(anchor) - position).normalize_and_length();
            if distance > joint.length || joint.rigid {
                let correction = direction * (distance - joint.length) * joint.stiffness;
                world.set_position(id, position + correction);
                // What the tether moved it by is part of its speed from now on, which makes it swing.
                push(world, id, correction);
                // A link feels the pull of the next. Without that, a chain gains energy and whips.
                if world.tables.joint.has(anchor) {
                    push(world, anchor, -correction);
                }
            }
        }
        world.tables.joint.update(id, joint);
    }
}
