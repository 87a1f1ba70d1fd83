//! Tethers. Each pulls only its own entity, so a chain hangs from its first link.

use voxcade_defs::{EntityId, Name};

use crate::space::bounded;
use crate::{TICK, World};

fn find_anchor(world: &World, id: EntityId, name: &Name) -> EntityId {
    let owner_of = |id: EntityId| world.identities.get(id).map(|identity| identity.owner).unwrap_or_default();
    let (owner, named) = (owner_of(id), world.named(name).filter(|&other| other != id));
    let kin = named.clone().find(|&other| other == owner || owner_of(other) == owner);
    if name.is_empty() { owner } else { kin.or(named.clone().next()).unwrap_or_default() }
}

pub fn pull(world: &mut World) {
    for id in world.tables.joint.ids().to_vec() {
        let Some(mut joint) = world.tables.joint.get(id).cloned() else { continue };
        // An anchor that a later event creates is found when it comes.
        joint.link = joint.link.or_else(|| {
            Some(find_anchor(world, id, &joint.anchor)).filter(|&found| world.identities.has(found))
        });
        if let Some(anchor) = joint.link.filter(|&anchor| world.identities.has(anchor)) {
            let position = world.position(id);
            let (direction, distance) = (world.position(anchor) - position).normalize_and_length();
            if distance > joint.length || joint.rigid {
                let correction = direction * (distance - joint.length) * joint.stiffness;
                world.set_position(id, position + correction);
                // What the tether moved it by is part of its speed from now on, which makes it swing.
                let local = world
                    .parent_pose(id)
                    .map_or(correction, |parent| parent.rotation.inverse() * correction / parent.scale);
                world
                    .tables
                    .linear_velocity
                    .get_mut(id)
                    .into_iter()
                    .for_each(|own| own.velocity = bounded(own.velocity + local / TICK));
            }
        }
        world.tables.joint.update(id, joint);
    }
}
