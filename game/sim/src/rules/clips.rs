//! The clips of an entity's model or sprite.

use voxcade_defs::{EntityId, Name};

use crate::entities::Entities;

/// The length of a clip, if the entity's model or sprite has it.
pub fn seconds(entities: &Entities, id: EntityId, clip: &Name) -> Option<f32> {
    let of_model = entities.model_of(id).and_then(|(_, info)| info.model.clip_seconds(clip));
    of_model.or_else(|| entities.content.sprite(&entities.tables.sprite.get(id)?.sprite)?.clip_seconds(clip))
}

/// Whether the entity's clip has played once through. So has one that it lacks, or nothing would follow that.
pub fn has_ended(entities: &Entities, id: EntityId) -> bool {
    let Some(animation) = entities.tables.animation.get(id) else { return true };
    let length = seconds(entities, id, &animation.clip).unwrap_or(0.0);
    // The clock is a tick ahead of what shows, and the last pose and its events must have had their tick.
    animation.playing.as_ref() == Some(&animation.clip) && animation.time > length
}
