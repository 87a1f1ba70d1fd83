//! The lists of spawns that hits, deaths, expiry and states have.

use glam::Vec3;
use voxcade_defs::EntityId;
use voxcade_defs::components::Spawn;

use super::motion::add_velocity;
use crate::entities::Entities;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::outbox::Outbox;
use crate::random::Random;

/// What a list of spawns comes from.
#[derive(Clone, Copy)]
pub struct Source {
    pub owner: EntityId,
    pub position: Vec3,
    /// The velocity of the shot that caused them.
    pub push: Vec3,
}

pub fn spawn_list(
    entities: &mut Entities,
    random: &mut Random,
    outbox: &mut Outbox,
    list: &[Spawn],
    source: Source,
) {
    outbox.count_steps(list.len());
    for entry in list {
        let happens =
            entry.when.holds(entities.mode) && (entry.chance >= 1.0 || random.unit() < entry.chance);
        if !happens {
            continue;
        }
        for _ in 0..entry.spawn_count {
            let shift = source.position + entry.offset;
            let request = SpawnRequest { shift, ..SpawnRequest::of(&entry.prefab, source.owner) };
            let Some(id) = spawn(entities, outbox, request) else { return };
            let [low, high] = entry.bullet_velocity_factor;
            let inherited = source.push * random.between(low, high);
            let own = random.in_box(entry.min_random_velocity_range, entry.max_random_velocity_range);
            add_velocity(&mut entities.tables, id, inherited + own);
        }
    }
}
