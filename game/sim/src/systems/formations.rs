//! Marching grids.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use voxcade_defs::EntityId;
use voxcade_defs::components::Formation;

use crate::entities::lifecycle::despawn;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::entities::{Entities, Tables};
use crate::journal::Cause;
use crate::outbox::Outbox;
use crate::progress::Progress;
use crate::random::Random;
use crate::rules::{damage, signals};
use crate::space::bounded;
use crate::time::TICK;

/// Units a second at which a formation steps down.
const DROP_SPEED: f32 = 6.0;

/// Within the declared range, which a save need not keep to.
fn columns(formation: &Formation) -> usize {
    formation.columns.clamp(1, 256) as usize
}

/// The place of member `index`, from the formation's middle.
fn slot(formation: &Formation, index: usize) -> Vec3 {
    let columns = columns(formation);
    let centred = |step: usize, steps: usize| step as f32 - (steps as f32 - 1.0) / 2.0;
    Vec3::new(
        centred(index % columns, columns) * formation.spacing[0],
        0.0,
        centred(index / columns, formation.rows.len()) * formation.spacing[1],
    )
}

fn survivors(entities: &Entities, formation: &Formation) -> Vec<usize> {
    (0..formation.members.len()).filter(|&index| entities.identities.has(formation.members[index])).collect()
}

/// A formation's velocity to the right.
pub fn marching_speed(entities: &Entities, formation: &Formation) -> f32 {
    // An empty row is a gap, not a loss.
    let all = formation.members.iter().filter(|&&member| member != EntityId::default()).count();
    let [slow, fast] = formation.speed;
    let gone = (all - survivors(entities, formation).len()) as f32 / all.saturating_sub(1).max(1) as f32;
    // Squared, so that most of the speed comes with the last few.
    (slow + (fast - slow) * gone * gone) * if formation.leftward { -1.0 } else { 1.0 }
}

pub fn march(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox, half_field: Vec2) {
    for id in entities.tables.formation.ids().to_vec() {
        let Some(mut formation) = entities.tables.formation.get(id).cloned() else { continue };
        if formation.rows.is_empty() {
            continue;
        }
        if formation.members.is_empty() {
            formation.members = spawn_members(entities, outbox, id, &formation).into();
        }
        let survivors = survivors(entities, &formation);
        if survivors.is_empty() {
            outbox.journal.end(id, Cause::Emptied);
            despawn(entities, outbox, id);
            continue;
        }
        let front = advance(entities, id, &mut formation, &survivors, half_field.x);
        if formation.landing.is_some_and(|landing| front >= landing) {
            end_all_lives(entities, progress, outbox);
        }
        let fire_rate = entities.content.game.scaling(progress.difficulty).fire_rate;
        let random = &mut progress.random();
        order_fire(&mut entities.tables, random, &mut formation, &survivors, fire_rate);
        send_signal(&mut entities.tables, random, outbox, &mut formation, &survivors);
        entities.tables.formation.update(id, formation);
    }
}

fn spawn_members(
    entities: &mut Entities,
    outbox: &mut Outbox,
    id: EntityId,
    formation: &Formation,
) -> Vec<EntityId> {
    let prefabs = formation.rows.iter().flat_map(|prefab| std::iter::repeat_n(prefab, columns(formation)));
    let mut members = Vec::new();
    for (index, prefab) in prefabs.enumerate() {
        if prefab.is_empty() {
            members.push(EntityId::default());
            continue;
        }
        let request = SpawnRequest { shift: slot(formation, index), ..SpawnRequest::child_of(prefab, id) };
        let Some(member) = spawn(entities, outbox, request) else { break };
        members.push(member);
    }
    members
}

/// Moves a formation sideways or down, and returns the Z that its front row had before.
fn advance(
    entities: &mut Entities,
    id: EntityId,
    formation: &mut Formation,
    survivors: &[usize],
    half_width: f32,
) -> f32 {
    let pose = entities.pose(id);
    let speed = marching_speed(entities, formation);
    let places = survivors.iter().map(|&index| pose.point(slot(formation, index)));
    let low = places.clone().fold(Vec3::MAX, Vec3::min);
    let high = places.fold(Vec3::MIN, Vec3::max);
    let room = half_width - formation.margin - if formation.leftward { -low.x } else { high.x };
    let mut movement = Vec3::ZERO;
    if formation.dropping > 0.0 {
        movement.z = formation.dropping.min(DROP_SPEED * TICK);
        formation.dropping -= movement.z;
    } else if room <= speed.abs() * TICK && speed != 0.0 {
        formation.leftward = !formation.leftward;
        formation.dropping = formation.drop;
    } else {
        movement.x = speed * TICK;
    }
    if let Some(transform) = entities.tables.transform.get_mut(id) {
        transform.position = bounded(transform.position + movement);
    }
    high.z
}

fn end_all_lives(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox) {
    for id in entities.tables.player_control.ids().to_vec() {
        if entities.is_active(id) {
            damage::destroy(entities, progress, outbox, id, Vec3::ZERO, Cause::Invaded);
        }
        if let Some(player) = entities.tables.player_control.get_mut(id) {
            player.lives = 0;
        }
    }
}

/// Runs a clock for a tick, and says whether `interval` is up. One of 0 never is.
fn is_due(clock: &mut f32, interval: f32) -> bool {
    *clock = if *clock + TICK < interval { *clock + TICK } else { 0.0 };
    *clock == 0.0 && interval > 0.0
}

fn order_fire(
    tables: &mut Tables,
    random: &mut Random,
    formation: &mut Formation,
    survivors: &[usize],
    fire_rate: f32,
) {
    let [fire_clock, _] = &mut formation.clocks;
    if !is_due(fire_clock, formation.fire_interval / fire_rate) {
        return;
    }
    let columns = columns(formation);
    let lowest: BTreeMap<usize, usize> = survivors.iter().map(|&index| (index % columns, index)).collect();
    let front: Vec<_> = lowest.into_values().map(|index| formation.members[index]).collect();
    let shooter = random.pick(&front).unwrap_or_default();
    if let Some(weapon) = tables.weapon.get_mut(shooter) {
        weapon.ordered = true;
    }
}

fn send_signal(
    tables: &mut Tables,
    random: &mut Random,
    outbox: &mut Outbox,
    formation: &mut Formation,
    survivors: &[usize],
) {
    let interval = if formation.signal.is_empty() { 0.0 } else { formation.signal_interval };
    let [_, signal_clock] = &mut formation.clocks;
    if !is_due(signal_clock, interval) {
        return;
    }
    let members = survivors.iter().map(|&index| formation.members[index]);
    let listeners: Vec<_> = members.filter(|&id| tables.state_machine.has(id)).collect();
    if let Some(listener) = random.pick(&listeners) {
        signals::send(tables, outbox, listener, &formation.signal);
    }
}
