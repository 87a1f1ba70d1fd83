//! What a level waits for.

use voxcade_defs::EntityId;

use super::players::is_part_of_player;
use crate::content::Timeline;
use crate::entities::Entities;
use crate::progress::Progress;

/// The enemies that are left, and the formations that have yet to make theirs.
pub fn remaining(entities: &Entities) -> impl Iterator<Item = EntityId> {
    let tables = &entities.tables;
    let alive = tables.health.iter().filter(|&(id, own)| own.objective && !is_part_of_player(entities, id));
    let forming = tables.formation.iter().filter(|(_, own)| own.members.is_empty() && !own.rows.is_empty());
    alive.map(|(id, _)| id).chain(forming.map(|(id, _)| id))
}

/// Whether every event has happened and no objective is left.
pub fn is_spent(entities: &Entities, progress: &Progress, timeline: &Timeline) -> bool {
    progress.next_event as usize >= timeline.schedule.len() && remaining(entities).next().is_none()
}
