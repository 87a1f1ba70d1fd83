//! Finding players, and their lives.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

use crate::entities::lifecycle::despawn;
use crate::entities::{Entities, Tables};
use crate::outbox::Outbox;
use crate::progress::{Outcome, Progress};

/// Whether an entity is a player, or is beneath one.
pub fn is_part_of_player(entities: &Entities, id: EntityId) -> bool {
    entities.lineage(id).any(|(id, _)| entities.tables.player_control.has(id))
}

/// The position of the nearest player that is in play.
pub fn nearest_player(entities: &Entities, from: Vec3) -> Option<Vec3> {
    let players = entities.tables.player_control.ids().iter().filter(|&&id| entities.is_active(id));
    let distance = |point: &Vec3| (*point - from).xz().length_squared();
    players.map(|&id| entities.position(id)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Whether shots pass through an entity: a player that is dashing, has just come back or has won.
pub fn is_untouchable(tables: &Tables, outcome: Outcome, id: EntityId) -> bool {
    let Some(player) = tables.player_control.get(id) else { return false };
    outcome == Outcome::Cleared || player.safe > 0.0 || player.dashing > 0.0
}

/// Takes a life, and puts the player out of play, mended, until it comes back.
pub fn lose_life(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox, id: EntityId) {
    let mut effects = entities.children(id).to_vec();
    outbox.count_steps(effects.len());
    effects.retain(|&child| entities.tables.timed_effect.has(child));
    for effect in effects {
        despawn(entities, outbox, effect);
    }
    if let Some(player) = entities.tables.player_control.get_mut(id) {
        player.lives = player.lives.saturating_sub(1);
        player.down = player.respawn_delay;
        player.dashing = 0.0;
    }
    if let Some(own) = entities.tables.health.get_mut(id) {
        own.health = own.max_health;
    }
    if let Some(destructible) = entities.tables.destructible.get_mut(id) {
        destructible.carved = Default::default();
    }
    if let Some(identity) = entities.identities.get_mut(id) {
        identity.dormant = true;
    }
    progress.chain = 0;
    progress.tally.deaths = progress.tally.deaths.saturating_add(1);
}
