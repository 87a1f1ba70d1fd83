//! What touches what. Both sides are swept from where they began the tick, so nothing tunnels.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_defs::components::RecentHit;

use super::broad_phase::{Area, BroadPhase};
use super::damage::Hit;
use crate::space::first_touch;
use crate::world::Recipe;
use crate::{TICK, World, count_down};

/// How many targets of a crowded place a shot tries first, if it can hit only one.
const FIRST_FEW: usize = 8;

/// A circle's way through one tick.
#[derive(Clone, Copy)]
struct Sweep {
    id: EntityId,
    mask: u32,
    from: Vec2,
    to: Vec2,
    radius: f32,
}

impl Sweep {
    fn new(world: &World, id: EntityId, mask: u32, radius: f32) -> Self {
        let to = world.position(id).xz();
        let scale: f32 = world
            .lineage(id)
            .filter_map(|(id, _)| world.tables.transform.get(id))
            .map(|transform| transform.scale)
            .product();
        Self { id, mask, from: world.start(id).unwrap_or(to), to, radius: (radius * scale).min(1e6) }
    }

    fn area(&self) -> Area {
        [self.from.min(self.to) - self.radius, self.from.max(self.to) + self.radius]
    }
}

/// Every target in play.
struct Targets {
    sweeps: Vec<Sweep>,
    /// For each mask that has been asked for, the targets on its layers and their grid. So a crowd
    /// costs nothing to shots that cannot hit it.
    layers: BTreeMap<u32, (Vec<Sweep>, BroadPhase)>,
    near: Vec<u32>,
}

impl Targets {
    /// `by_voxels` makes a destructible target's circle the one around its model.
    fn new(world: &World, by_voxels: bool) -> Self {
        let active = world.tables.target_handler.iter().filter(|&(id, _)| world.is_active(id));
        let radius =
            |id: EntityId, own: f32| by_voxels.then(|| world.body_radius(id)).flatten().unwrap_or(own);
        let sweeps: Vec<_> = active
            .map(|(id, target)| Sweep::new(world, id, target.collider_mask, radius(id, target.radius)))
            .collect();
        Self { sweeps, layers: BTreeMap::new(), near: Vec::new() }
    }

    /// The targets whose circles `mover` meets, each with the share of the tick at which it does, and
    /// whether those are all. If a place has more than `most`, they are only the first few.
    fn touching(
        &mut self,
        world: &World,
        mover: Sweep,
        most: usize,
    ) -> (impl Iterator<Item = (f32, &Sweep)> + use<'_>, bool) {
        let (sweeps, grid) = self.layers.entry(mover.mask).or_insert_with(|| {
            let sweeps: Vec<_> =
                self.sweeps.iter().copied().filter(|target| target.mask & mover.mask != 0).collect();
            let grid = BroadPhase::new(&sweeps.iter().map(Sweep::area).collect::<Vec<_>>());
            (sweeps, grid)
        });
        let is_gone = |index: u32| !world.is_active(sweeps[index as usize].id);
        let is_all = grid.near(mover.area(), most, is_gone, &mut self.near);
        let matching = self
            .near
            .iter()
            .map(|&index| &sweeps[index as usize])
            .filter(move |target| target.id != mover.id);
        let touching = matching.filter_map(move |target| {
            Some((
                first_touch(mover.from - target.from, mover.to - target.to, mover.radius + target.radius)?,
                target,
            ))
        });
        (touching, is_all)
    }
}

pub fn remember_starts(world: &mut World) {
    let mut starts = std::mem::take(&mut world.scratch.starts);
    starts.clear();
    let tables = &world.tables;
    for &id in
        [tables.projectile.ids(), tables.target_handler.ids(), tables.pickup.ids()].into_iter().flatten()
    {
        starts.resize(starts.len().max(id.index as usize + 1), Default::default());
        starts[id.index as usize] = (id, world.position(id).xz());
    }
    world.scratch.starts = starts;
}

pub fn hit_targets(world: &mut World) {
    if world.tables.projectile.ids().is_empty() {
        return;
    }
    world.refuse_oversized();
    let (mut targets, mut contacts) = (Targets::new(world, true), Vec::new());
    for id in world.tables.projectile.ids().to_vec() {
        let Some(projectile) = world.tables.projectile.get_mut(id) else { continue };
        projectile.recent.retain_mut(|recent| !count_down(&mut recent.wait));
        projectile.recent.sort_by_key(|recent| recent.target);
        let (mask, radius) = (projectile.collider_mask, projectile.radius);
        let is_last_hit = projectile.hits > 0 && projectile.landed >= projectile.hits - 1;
        let shot = Sweep::new(world, id, mask, radius);
        let can_hit = |target: EntityId| {
            let is_recent =
                world.tables.projectile.get(id).is_some_and(|own| {
                    own.recent.binary_search_by_key(&target, |recent| recent.target).is_ok()
                });
            !is_recent
                && world.is_active(id)
                && world.is_active(target)
                && !world.is_untouchable(target)
                && world.lineage(id).all(|(above, _)| above != target)
        };
        let contact = |(time, target): (f32, &Sweep)| {
            let (time, point) = match world.body_radius(target.id) {
                // As the target sees it, which is where it ends the tick.
                Some(_) => world.first_voxel(
                    target.id,
                    [shot.from + target.to - target.from, shot.to],
                    shot.radius,
                )?,
                None => (
                    time,
                    target.to
                        + (shot.from.lerp(shot.to, time) - target.from.lerp(target.to, time))
                            .clamp_length_max(target.radius),
                ),
            };
            Some((time, target.id, point))
        };
        for most in [if is_last_hit { FIRST_FEW } else { usize::MAX }, usize::MAX] {
            let (touching, is_all) = targets.touching(world, shot, most);
            contacts.clear();
            contacts.extend(touching.filter(|(_, target)| can_hit(target.id)).filter_map(contact));
            // Of the targets that it starts in, the first is hit first, so a heap need not be searched.
            if is_all || contacts.iter().any(|contact| contact.0 == 0.0) {
                break;
            }
        }
        contacts.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, target, point) in &contacts {
            if world.is_active(id) && world.is_active(target) {
                land(world, shot, target, point);
            }
        }
    }
}

fn land(world: &mut World, shot: Sweep, target: EntityId, point: Vec2) {
    let moved = (shot.to - shot.from) / TICK;
    let velocity = world
        .tables
        .linear_velocity
        .get(shot.id)
        .map_or(Vec3::new(moved.x, 0.0, moved.y), |own| own.velocity);
    let point = Vec3::new(point.x, world.position(target).y, point.y);
    let Some(projectile) = world.tables.projectile.get_mut(shot.id) else { return };
    projectile.recent.push(RecentHit { target, wait: projectile.hit_interval });
    projectile.landed = projectile.landed.saturating_add(1);
    let hit = Hit { damage: projectile.damage, carve: projectile.carve, point, velocity };
    if projectile.hits > 0 && projectile.landed >= projectile.hits {
        // A mine that is a target too goes out with its own bang.
        if world.tables.target_handler.has(shot.id) {
            world.shatter(shot.id, Vec3::ZERO)
        } else {
            world.despawn(shot.id)
        }
    }
    world.strike(target, &hit);
}

pub fn collect_pickups(world: &mut World) {
    if world.tables.pickup.ids().is_empty() {
        return;
    }
    let mut targets = Targets::new(world, false);
    for id in world.tables.pickup.ids().to_vec() {
        let Some(pickup) = world.tables.pickup.get(id).cloned() else { continue };
        let sweep = Sweep::new(world, id, pickup.collider_mask, pickup.radius);
        let touching =
            targets.touching(world, sweep, usize::MAX).0.filter(|(_, target)| world.is_active(target.id));
        let Some(collector) = touching.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target.id) else {
            continue;
        };
        world
            .tables
            .health
            .get_mut(collector)
            .into_iter()
            .for_each(|health| health.health = (health.health + pickup.heal).min(health.max_health));
        if let Some(player) = world.tables.player_control.get_mut(collector) {
            (player.lives, player.bombs) = (
                player.lives.saturating_add(pickup.lives).min(99),
                player.bombs.saturating_add(pickup.bombs).min(99),
            );
        }
        let is_same = |&child: &EntityId| {
            world.identities.get(child).is_some_and(|identity| identity.prefab == *pickup.effect)
        };
        if !pickup.effect.is_empty() {
            match world.children(collector).iter().copied().find(is_same) {
                Some(effect) => world.restart_effect(effect),
                None => drop(world.spawn(Recipe::child_of(&pickup.effect, collector))),
            }
        }
        world.play(&pickup.sound, 1.0);
        world.progress.announce(&pickup.message);
        world.award(id);
        world.despawn(id);
    }
}
