//! Marching grids.

use std::collections::BTreeMap;

use glam::Vec3;
use voxcade_defs::EntityId;
use voxcade_defs::components::Formation;

use crate::space::bounded;
use crate::world::Recipe;
use crate::{TICK, World};

/// Units a second at which a formation steps down.
const DROP_SPEED: f32 = 6.0;

/// Within the declared range, which a save need not keep to.
fn columns(formation: &Formation) -> usize {
    formation.columns.clamp(1, 256) as usize
}

/// The place of member `index`, from the formation's middle.
fn slot(formation: &Formation, index: usize) -> Vec3 {
    let (columns, rows) = (columns(formation), formation.rows.len());
    let centred = |step: usize, steps: usize| step as f32 - (steps as f32 - 1.0) / 2.0;
    Vec3::new(
        centred(index % columns, columns) * formation.spacing[0],
        0.0,
        centred(index / columns, rows) * formation.spacing[1],
    )
}

impl World {
    fn survivors(&self, formation: &Formation) -> Vec<usize> {
        (0..formation.members.len()).filter(|&index| self.identities.has(formation.members[index])).collect()
    }

    /// A formation's velocity to the right.
    pub(crate) fn marching_speed(&self, formation: &Formation) -> f32 {
        // An empty row is a gap, not a loss.
        let all = formation.members.iter().filter(|&&member| member != EntityId::default()).count();
        let [slow, fast] = formation.speed;
        let gone = (all - self.survivors(formation).len()) as f32 / all.saturating_sub(1).max(1) as f32;
        // Squared, so that most of the speed comes with the last few.
        (slow + (fast - slow) * gone * gone) * if formation.leftward { -1.0 } else { 1.0 }
    }
}

pub fn march(world: &mut World) {
    for id in world.tables.formation.ids().to_vec() {
        let Some(mut formation) =
            world.tables.formation.get(id).filter(|formation| !formation.rows.is_empty()).cloned()
        else {
            continue;
        };
        if formation.members.is_empty() {
            let prefabs = formation
                .rows
                .iter()
                .flat_map(|prefab| std::iter::repeat_n(prefab, columns(&formation)))
                .enumerate();
            let members = prefabs.map_while(|(index, prefab)| match prefab.is_empty() {
                true => Some(EntityId::default()),
                false => {
                    world.spawn(Recipe { shift: slot(&formation, index), ..Recipe::child_of(prefab, id) })
                }
            });
            formation.members = members.collect::<Vec<_>>().into();
        }
        let survivors = world.survivors(&formation);
        if survivors.is_empty() {
            world.despawn(id);
            continue;
        }
        step(world, id, &mut formation, &survivors);
        command(world, &mut formation, &survivors);
        world.tables.formation.update(id, formation);
    }
}

fn step(world: &mut World, id: EntityId, formation: &mut Formation, survivors: &[usize]) {
    let (pose, speed) = (world.pose(id), world.marching_speed(formation));
    let places = survivors.iter().map(|&index| pose.point(slot(formation, index)));
    let (low, high) = (places.clone().fold(Vec3::MAX, Vec3::min), places.fold(Vec3::MIN, Vec3::max));
    let room = world.half_field().x - formation.margin - if formation.leftward { -low.x } else { high.x };
    let mut movement = Vec3::ZERO;
    if formation.dropping > 0.0 {
        movement.z = formation.dropping.min(DROP_SPEED * TICK);
        formation.dropping -= movement.z;
    } else if room <= speed.abs() * TICK && speed != 0.0 {
        (formation.leftward, formation.dropping) = (!formation.leftward, formation.drop);
    } else {
        movement.x = speed * TICK;
    }
    if let Some(transform) = world.tables.transform.get_mut(id) {
        transform.position = bounded(transform.position + movement);
    }
    if formation.landing.is_some_and(|landing| high.z >= landing) {
        for player in world.tables.player_control.ids().to_vec() {
            if world.is_active(player) {
                world.destroy(player, Vec3::ZERO);
            }
            if let Some(player) = world.tables.player_control.get_mut(player) {
                player.lives = 0;
            }
        }
    }
}

fn command(world: &mut World, formation: &mut Formation, survivors: &[usize]) {
    let fire_rate = world.content.game.scaling(world.progress.difficulty).fire_rate;
    let intervals = [
        formation.fire_interval / fire_rate,
        if formation.signal.is_empty() { 0.0 } else { formation.signal_interval },
    ];
    let [fires, signals] = [0, 1].map(|which| {
        let clock = &mut formation.clocks[which];
        *clock = if *clock + TICK < intervals[which] { *clock + TICK } else { 0.0 };
        *clock == 0.0 && intervals[which] > 0.0
    });
    let columns = columns(formation);
    if fires {
        let lowest: BTreeMap<usize, usize> =
            survivors.iter().map(|&index| (index % columns, index)).collect();
        let front: Vec<_> = lowest.into_values().map(|index| formation.members[index]).collect();
        let shooter = world.random().pick(&front).unwrap_or_default();
        if let Some(weapon) = world.tables.weapon.get_mut(shooter) {
            weapon.ordered = true;
        }
    }
    if signals {
        let listeners: Vec<_> = survivors
            .iter()
            .map(|&index| formation.members[index])
            .filter(|&id| world.tables.state_machine.has(id))
            .collect();
        if let Some(listener) = world.random().pick(&listeners) {
            world.signal(Some(listener), &formation.signal);
        }
    }
}
