//! Finding players, and their lives.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::{EntityId, Targeting};

use crate::entities::lifecycle::despawn;
use crate::entities::{Entities, Tables};
use crate::outbox::Outbox;
use crate::progress::{Outcome, Progress};

/// Ticks for which an enemy that takes turns aims at one player.
const TURN_TICKS: u32 = 150;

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

/// The position of the player that an enemy at `from` aims at in this tick.
pub fn chosen_player(entities: &Entities, enemy: EntityId, from: Vec3, tick: u32) -> Option<Vec3> {
    if entities.mode.players == 1 || entities.content.game.coop.targeting == Targeting::Nearest {
        return nearest_player(entities, from);
    }
    let mut players = entities.tables.player_control.ids().to_vec();
    players.retain(|&id| entities.is_active(id));
    let turn = (tick / TURN_TICKS + enemy.index) as usize;
    Some(entities.position(players[turn.checked_rem(players.len())?]))
}

/// What damage to an entity is divided by: more than 1 for a boss that several players fight.
pub fn toughness(entities: &Entities, id: EntityId) -> f32 {
    let partners = entities.mode.players - 1;
    if partners > 0 && entities.lineage(id).any(|(id, _)| entities.tables.health_bar.has(id)) {
        1.0 + entities.content.game.coop.boss_toughness * partners as f32
    } else {
        1.0
    }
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
