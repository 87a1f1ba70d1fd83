//! Things that last for a while.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::entities::Entities;
use crate::entities::lifecycle::despawn;
use crate::entities::overrides::begin_effect;
use crate::journal::Cause;
use crate::outbox::Outbox;
use crate::random::Random;
use crate::rules::spawning::{Source, spawn_list};
use crate::time::ticks;

pub fn run_effects(entities: &mut Entities, outbox: &mut Outbox) {
    for id in entities.tables.timed_effect.ids().to_vec() {
        let Some(mut effect) = entities.tables.timed_effect.get(id).cloned() else { continue };
        if effect.age >= ticks(effect.duration) {
            outbox.journal.end(id, Cause::Expired);
            despawn(entities, outbox, id);
            continue;
        }
        effect.age += 1;
        if effect.undo.is_none() {
            effect.undo = Some(begin_effect(entities, outbox, id, &effect));
        }
        entities.tables.timed_effect.update(id, effect);
    }
}

pub fn expire(entities: &mut Entities, random: &mut Random, outbox: &mut Outbox, half_field: Vec2) {
    for id in entities.tables.auto_destroy.ids().to_vec() {
        let position = entities.position(id);
        let Some(own) = entities.tables.auto_destroy.get_mut(id) else { continue };
        own.age = own.age.saturating_add(1);
        let is_outside = own.outside.map(|margin| position.xz().abs().cmpgt(half_field + margin).any());
        own.entered |= is_outside == Some(false);
        if own.life_time > 0.0 && own.age >= ticks(own.life_time) {
            let spawns = own.on_expire.clone();
            outbox.journal.end(id, Cause::Expired);
            despawn(entities, outbox, id);
            spawn_list(entities, random, outbox, &spawns, Source { owner: id, position, push: Vec3::ZERO });
        } else if own.entered && is_outside == Some(true) {
            outbox.journal.end(id, Cause::LeftField);
            despawn(entities, outbox, id);
        }
    }
}
