//! Things that last for a while.

use glam::{Vec3, Vec3Swizzles};

use voxcade_defs::EntityId;

use crate::{World, ticks};

impl World {
    /// Winds back an effect's time, and its state machine and those beneath it.
    pub(crate) fn restart_effect(&mut self, id: EntityId) {
        if let Some(effect) = self.tables.timed_effect.get_mut(id) {
            effect.age = 0;
        }
        if let Some(machine) = self.tables.state_machine.get_mut(id) {
            (machine.current, machine.taken) = Default::default();
        }
        self.children(id).to_vec().into_iter().for_each(|child| self.restart_effect(child));
    }
}

pub fn run_effects(world: &mut World) {
    for id in world.tables.timed_effect.ids().to_vec() {
        let Some(mut effect) = world.tables.timed_effect.get(id).cloned() else { continue };
        if effect.age >= ticks(effect.duration) {
            world.despawn(id);
            continue;
        }
        effect.age += 1;
        if effect.undo.is_none() {
            effect.undo = Some(world.begin_effect(id, &effect));
        }
        world.tables.timed_effect.update(id, effect);
    }
}

pub fn expire(world: &mut World) {
    for id in world.tables.auto_destroy.ids().to_vec() {
        let (position, half) = (world.position(id), world.half_field());
        let Some(own) = world.tables.auto_destroy.get_mut(id) else { continue };
        own.age = own.age.saturating_add(1);
        let is_outside = own.outside.map(|margin| position.xz().abs().cmpgt(half + margin).any());
        own.entered |= is_outside == Some(false);
        if own.life_time > 0.0 && own.age >= ticks(own.life_time) {
            let spawns = own.on_expire.clone();
            world.despawn(id);
            world.scatter(&spawns, id, position, Vec3::ZERO);
        } else if own.entered && is_outside == Some(true) {
            world.despawn(id);
        }
    }
}
