//! What a hit does, and what destruction does.

use glam::Vec3;
use voxcade_defs::EntityId;

use super::carving::{self, Hit};
use super::players::{lose_life, toughness};
use super::signals;
use super::spawning::{Source, spawn_list};
use crate::cue::Cue;
use crate::entities::Entities;
use crate::entities::lifecycle::despawn;
use crate::journal::Cause;
use crate::outbox::{Outbox, ScriptEvent};
use crate::progress::Progress;

pub fn strike(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    id: EntityId,
    hit: &Hit,
) {
    let Some(target) = entities.tables.target_handler.get(id).cloned() else { return };
    let &Hit { damage, point, velocity, .. } = hit;
    let source = Source { owner: id, position: point, push: velocity };
    spawn_list(entities, &mut progress.random(), outbox, &target.on_hit, source);
    if entities.tables.script.has(id) {
        outbox.script_events.push_back(ScriptEvent::Hit { target: id, damage, point, velocity });
    }
    if !is_invulnerable(entities, id) {
        let parent = entities.parent(id);
        let aftermath = carving::carve(entities, &mut outbox.cues, id, hit);
        for child in aftermath.fallen_children {
            destroy(entities, progress, outbox, child, velocity, Cause::LostMount);
        }
        if aftermath.collapses {
            let cause = collapse_of(entities, id);
            destroy(entities, progress, outbox, id, velocity, cause);
        } else {
            hurt(entities, progress, outbox, id, damage, velocity);
        }
        if target.parent_damage > 0.0 {
            hurt(entities, progress, outbox, parent, damage * target.parent_damage, velocity);
        }
    }
    if entities.is_active(id) {
        outbox.play(&target.hit_sound, 1.0);
    }
}

fn collapse_of(entities: &Entities, id: EntityId) -> Cause {
    let tables = &entities.tables;
    let limit = tables.destructible.get(id).map_or(0.0, |own| own.collapse);
    let health = tables.health.get(id).map(|own| own.health / own.max_health);
    Cause::Collapsed { limit, health }
}

fn is_invulnerable(entities: &Entities, id: EntityId) -> bool {
    entities.tables.health.get(id).is_some_and(|own| own.invulnerable)
}

pub fn hurt(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    id: EntityId,
    damage: f32,
    push: Vec3,
) {
    if !entities.is_active(id) || is_invulnerable(entities, id) {
        return;
    }
    let taken = damage / toughness(entities, id);
    let Some(own) = entities.tables.health.get_mut(id) else { return };
    own.health -= taken;
    if own.health <= 0.0 {
        destroy(entities, progress, outbox, id, push, Cause::NoHealth);
    } else {
        outbox.cues.push(Cue::Flash(id));
    }
}

/// In play, an entity with no health left is destroyed, whoever took it.
pub fn destroy_if_dead(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox, id: EntityId) {
    if entities.tables.health.get(id).is_some_and(|own| own.health <= 0.0) {
        destroy(entities, progress, outbox, id, Vec3::ZERO, Cause::NoHealth);
    }
}

/// Destroys an entity as damage does: it scores, and so do its children.
pub fn destroy(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    id: EntityId,
    push: Vec3,
    cause: Cause,
) {
    if !entities.tables.player_control.has(id) {
        award(entities, progress, outbox, id);
        let mut parts = entities.children(id).to_vec();
        parts.retain(|&child| entities.tables.target_handler.has(child));
        for part in parts {
            destroy(entities, progress, outbox, part, push, Cause::ParentDestroyed);
        }
    }
    shatter(entities, progress, outbox, id, push, cause);
}

/// Removes an entity with all the show of its destruction.
pub fn shatter(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    id: EntityId,
    push: Vec3,
    cause: Cause,
) {
    if !entities.identities.has(id) {
        return;
    }
    outbox.journal.end(id, cause);
    let target = entities.tables.target_handler.get(id).cloned().unwrap_or_default();
    let source = Source { owner: id, position: entities.position(id), push };
    outbox.count_steps(entities.position_steps(id));
    if entities.tables.wreck.has(id) {
        outbox.cues.push(Cue::Wreck(id));
    } else if target.burst {
        carving::burst(entities, outbox, id, push);
    }
    if entities.tables.player_control.has(id) {
        lose_life(entities, progress, outbox, id);
    } else {
        despawn(entities, outbox, id);
    }
    spawn_list(entities, &mut progress.random(), outbox, &target.on_destroy, source);
    outbox.play(&target.destroy_sound, 1.0);
    signals::broadcast(&entities.tables, outbox, &target.destroy_signal);
    outbox.shake(target.shake);
    if target.hit_stop > 0.0 {
        outbox.cues.push(Cue::HitStop(target.hit_stop));
    }
}

/// Adds an entity's points to the score.
pub fn award(entities: &Entities, progress: &mut Progress, outbox: &mut Outbox, id: EntityId) {
    let Some(score) = entities.tables.score.get(id) else { return };
    let game = &entities.content.game;
    let multiplier = progress.multiplier(game);
    let mut points = u64::from(score.points);
    progress.tally.kills = progress.tally.kills.saturating_add(score.chain.into());
    if score.chain && game.chain_time > 0.0 {
        points *= u64::from(multiplier);
        progress.chain = progress.chain.saturating_add(1);
        progress.chain_wait = game.chain_time;
        progress.tally.best_chain = progress.tally.best_chain.max(progress.chain);
    }
    if progress.multiplier(game) > multiplier {
        outbox.play(&game.chain_sound, 1.0);
    }
    progress.add_score(outbox.scorer, points as i64);
    outbox.cues.push(Cue::Points { points, position: entities.position(id) });
}
