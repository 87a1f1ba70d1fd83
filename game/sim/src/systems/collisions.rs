//! What touches what. Both sides are swept from where they began the tick, so nothing tunnels.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::{Pickup, RecentHit};
use voxcade_defs::{EntityId, Name};

use crate::entities::Entities;
use crate::entities::lifecycle::despawn;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::journal::Cause;
use crate::outbox::Outbox;
use crate::progress::{Outcome, Progress};
use crate::rules::area::Area;
use crate::rules::broad_phase::BroadPhase;
use crate::rules::carving::{self, Hit};
use crate::rules::spawning::{Source, spawn_list};
use crate::rules::walls::{Touch, Walls};
use crate::rules::{damage, players};
use crate::space::first_touch;
use crate::time::{TICK, count_down};

/// How many targets of a crowded place a shot or a pickup tries first, for each that it can hit.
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
    fn new(entities: &Entities, id: EntityId, mask: u32, radius: f32) -> Self {
        let to = entities.position(id).xz();
        let transforms = entities.lineage(id).filter_map(|(id, _)| entities.tables.transform.get(id));
        let scale: f32 = transforms.map(|transform| transform.scale).product();
        Self { id, mask, from: entities.start(id).unwrap_or(to), to, radius: (radius * scale).min(1e6) }
    }

    fn area(&self) -> Area {
        Area::swept(self.from, self.to, self.radius)
    }
}

struct Contact {
    /// A share of the tick.
    time: f32,
    target: EntityId,
    point: Vec2,
}

/// The targets that one mask can hit.
struct Layer {
    sweeps: Vec<Sweep>,
    grid: BroadPhase,
}

/// Every target in play.
struct Targets {
    sweeps: Vec<Sweep>,
    /// The layers that any of them is on. Masks that differ only in others are one.
    used: u32,
    /// Whether any is a wall too. A shot that starts in one looks no further than the grid's first few.
    has_walls: bool,
    /// For each mask that has been asked for. So a crowd costs nothing to shots that cannot hit it.
    layers: BTreeMap<u32, Layer>,
    near: Vec<u32>,
}

impl Targets {
    /// `by_voxels` makes a destructible target's circle the one around its model.
    fn new(entities: &Entities, by_voxels: bool) -> Self {
        let mut sweeps = Vec::new();
        for (id, target) in entities.tables.target_handler.iter() {
            if entities.is_active(id) {
                let radius = if by_voxels { carving::voxel_reach(entities, id) } else { None };
                sweeps.push(Sweep::new(entities, id, target.collider_mask, radius.unwrap_or(target.radius)));
            }
        }
        let used = sweeps.iter().fold(0, |used, sweep| used | sweep.mask);
        let has_walls = entities.tables.wall.ids().iter().any(|&id| entities.tables.target_handler.has(id));
        Self { sweeps, used, has_walls, layers: BTreeMap::new(), near: Vec::new() }
    }

    /// The targets whose circles `mover` meets, each with the share of the tick at which it does, and
    /// whether those are all. If a place has more than `most`, they are only the first few.
    fn touching(
        &mut self,
        entities: &Entities,
        mover: Sweep,
        most: usize,
    ) -> (impl Iterator<Item = (f32, &Sweep)> + use<'_>, bool) {
        let Layer { sweeps, grid } = self.layers.entry(mover.mask & self.used).or_insert_with(|| {
            let sweeps: Vec<_> =
                self.sweeps.iter().copied().filter(|target| target.mask & mover.mask != 0).collect();
            let areas: Vec<_> = sweeps.iter().map(Sweep::area).collect();
            Layer { sweeps, grid: BroadPhase::new(areas) }
        });
        let is_gone = |index: u32| !entities.is_active(sweeps[index as usize].id);
        let is_all = if self.has_walls && most == FIRST_FEW {
            grid.in_cells(mover.area(), most, is_gone, &mut self.near)
        } else {
            grid.near(mover.area(), most, is_gone, &mut self.near)
        };
        let near = self.near.iter().map(|&index| &sweeps[index as usize]);
        let touching = near.filter(move |target| target.id != mover.id).filter_map(move |target| {
            let reach = mover.radius + target.radius;
            let time = first_touch(mover.from - target.from, mover.to - target.to, reach)?;
            Some((time, target))
        });
        (touching, is_all)
    }
}

pub fn remember_starts(entities: &mut Entities) {
    let mut starts = std::mem::take(&mut entities.starts);
    starts.clear();
    let tables = &entities.tables;
    for colliders in [tables.projectile.ids(), tables.target_handler.ids(), tables.pickup.ids()] {
        for &id in colliders {
            let slot = id.index as usize;
            starts.resize(starts.len().max(slot + 1), Default::default());
            starts[slot] = (id, entities.position(id).xz());
        }
    }
    entities.starts = starts;
}

pub fn hit_targets(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox) {
    if entities.tables.projectile.ids().is_empty() {
        return;
    }
    carving::refuse_oversized(entities, outbox);
    let mut targets = Targets::new(entities, true);
    let mut walls = Walls::of(entities);
    let mut contacts = Vec::new();
    for id in entities.tables.projectile.ids().to_vec() {
        let Some(projectile) = entities.tables.projectile.get_mut(id) else { continue };
        projectile.recent.retain_mut(|recent| !count_down(&mut recent.wait));
        projectile.recent.sort_by_key(|recent| recent.target);
        let hits_left = projectile.hits.saturating_sub(projectile.landed).max(1) as usize;
        let is_stoppable = projectile.hits > 0;
        let mask = projectile.collider_mask;
        let radius = projectile.radius;
        let shot = Sweep::new(entities, id, mask, radius);
        for most in [if is_stoppable { FIRST_FEW.saturating_mul(hits_left) } else { usize::MAX }, usize::MAX]
        {
            let (touching, is_all) = targets.touching(entities, shot, most);
            contacts.clear();
            for (time, target) in touching {
                if can_hit(entities, progress.outcome, id, target.id)
                    && let Some(contact) = find_contact(entities, &shot, target, time)
                {
                    contacts.push(contact);
                }
            }
            if is_all || is_spent_at_start(entities, id, &contacts, hits_left) {
                break;
            }
        }
        let wall =
            walls.as_mut().filter(|_| is_stoppable).and_then(|walls| wall_in_the_way(entities, walls, shot));
        if let Some(wall) = wall {
            contacts.retain(|contact| contact.time <= wall.time && contact.target != wall.id);
        }
        if contacts.is_empty() && wall.is_none() {
            continue;
        }
        outbox.scorer = entities.player_of(id);
        contacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        for contact in &contacts {
            if entities.is_active(id) && entities.is_active(contact.target) {
                land(entities, progress, outbox, shot, contact);
            }
        }
        if let Some(wall) = wall
            && entities.is_active(id)
        {
            stop_at(entities, progress, outbox, shot, wall);
        }
        outbox.scorer = 0;
    }
}

/// Whether a shot surely spends its hits on the targets that it starts in. Those are hit in their order, so the
/// rest of a heap need not be searched.
fn is_spent_at_start(entities: &Entities, shot: EntityId, contacts: &[Contact], hits_left: usize) -> bool {
    let mut started_in = contacts.iter().filter(|contact| contact.time == 0.0).map(|contact| contact.target);
    if hits_left == 1 {
        return started_in.next().is_some();
    }
    // One hit can take a whole family out of play, or end an effect on the shot.
    let is_childless = |id: EntityId| entities.children(id).is_empty();
    let is_apart = |&id: &EntityId| {
        entities.parent(id) == EntityId::default() && is_childless(id) && !entities.tables.wall.has(id)
    };
    is_childless(shot) && started_in.filter(is_apart).count() >= hits_left
}

/// A wall does not stop its own shots, as a turret's.
fn wall_in_the_way(entities: &Entities, walls: &mut Walls, shot: Sweep) -> Option<Touch> {
    let owner = entities.identities.get(shot.id)?.owner;
    let is_own = |wall: EntityId| {
        entities.lineage(shot.id).chain(entities.lineage(owner)).any(|(above, _)| above == wall)
    };
    walls.first_touch(shot.from, shot.to, shot.radius, |slab| {
        slab.stops_shots && entities.is_active(slab.id) && !is_own(slab.id)
    })
}

fn stop_at(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox, shot: Sweep, wall: Touch) {
    let point = shot.from.lerp(shot.to, wall.time) - wall.normal * shot.radius;
    let sparks = entities.tables.wall.get(wall.id).map(|own| own.on_hit.clone()).unwrap_or_default();
    let position = Vec3::new(point.x, entities.position(shot.id).y, point.y);
    spawn_list(
        entities,
        &mut progress.random(),
        outbox,
        &sparks,
        Source { owner: wall.id, position, push: Vec3::ZERO },
    );
    if entities.tables.target_handler.get(wall.id).is_some_and(|target| target.collider_mask & shot.mask != 0)
    {
        land(entities, progress, outbox, shot, &Contact { time: wall.time, target: wall.id, point });
    }
    outbox.journal.end(shot.id, Cause::Spent);
    despawn(entities, outbox, shot.id);
}

fn can_hit(entities: &Entities, outcome: Outcome, shot: EntityId, target: EntityId) -> bool {
    let projectile = entities.tables.projectile.get(shot);
    let is_recent = projectile
        .is_some_and(|own| own.recent.binary_search_by_key(&target, |recent| recent.target).is_ok());
    !is_recent
        && entities.is_active(shot)
        && entities.is_active(target)
        && !players::is_untouchable(&entities.tables, outcome, target)
        && entities.lineage(shot).all(|(above, _)| above != target)
}

/// Where a shot whose circle meets a target's at `time` hits it. It may pass between voxels.
fn find_contact(entities: &Entities, shot: &Sweep, target: &Sweep, time: f32) -> Option<Contact> {
    if carving::voxel_radius(entities, target.id).is_some() {
        // As the target sees it, which is where it ends the tick.
        let line = [shot.from + target.to - target.from, shot.to];
        let (time, point) = carving::first_voxel(entities, target.id, line, shot.radius)?;
        return Some(Contact { time, target: target.id, point });
    }
    let apart = shot.from.lerp(shot.to, time) - target.from.lerp(target.to, time);
    Some(Contact { time, target: target.id, point: target.to + apart.clamp_length_max(target.radius) })
}

fn land(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    shot: Sweep,
    contact: &Contact,
) {
    let moved = (shot.to - shot.from) / TICK;
    let own_velocity = entities.tables.linear_velocity.get(shot.id);
    let velocity = own_velocity.map_or(Vec3::new(moved.x, 0.0, moved.y), |own| own.velocity);
    let point = Vec3::new(contact.point.x, entities.position(contact.target).y, contact.point.y);
    let Some(projectile) = entities.tables.projectile.get_mut(shot.id) else { return };
    projectile.recent.push(RecentHit { target: contact.target, wait: projectile.hit_interval });
    projectile.landed = projectile.landed.saturating_add(1);
    let hit = Hit { damage: projectile.damage, carve: projectile.carve, point, velocity };
    if projectile.hits > 0 && projectile.landed >= projectile.hits {
        // A mine that is a target too goes out with its own bang.
        if entities.tables.target_handler.has(shot.id) {
            damage::shatter(entities, progress, outbox, shot.id, Vec3::ZERO, Cause::Spent);
        } else {
            outbox.journal.end(shot.id, Cause::Spent);
            despawn(entities, outbox, shot.id);
        }
    }
    damage::strike(entities, progress, outbox, contact.target, &hit);
}

pub fn collect_pickups(entities: &mut Entities, progress: &mut Progress, outbox: &mut Outbox) {
    if entities.tables.pickup.ids().is_empty() {
        return;
    }
    let mut targets = Targets::new(entities, false);
    for id in entities.tables.pickup.ids().to_vec() {
        let Some(pickup) = entities.tables.pickup.get(id).cloned() else { continue };
        let sweep = Sweep::new(entities, id, pickup.collider_mask, pickup.radius);
        let Some(collector) = first_touched(entities, &mut targets, sweep) else { continue };
        outbox.scorer = entities.player_of(collector);
        give(entities, outbox, &pickup, collector);
        outbox.play(&pickup.sound, 1.0);
        progress.announce(&pickup.message);
        damage::award(entities, progress, outbox, id);
        outbox.journal.end(id, Cause::Collected);
        despawn(entities, outbox, id);
        outbox.scorer = 0;
    }
}

fn first_touched(entities: &Entities, targets: &mut Targets, pickup: Sweep) -> Option<EntityId> {
    for most in [FIRST_FEW, usize::MAX] {
        let (touching, is_all) = targets.touching(entities, pickup, most);
        let active = touching.filter(|(_, target)| entities.is_active(target.id));
        let first = active.min_by(|(a, _), (b, _)| a.total_cmp(b));
        if is_all || first.is_some_and(|(time, _)| time == 0.0) {
            return first.map(|(_, target)| target.id);
        }
    }
    None
}

fn give(entities: &mut Entities, outbox: &mut Outbox, pickup: &Pickup, collector: EntityId) {
    if let Some(own) = entities.tables.health.get_mut(collector) {
        own.health = (own.health + pickup.heal).min(own.max_health);
    }
    if let Some(player) = entities.tables.player_control.get_mut(collector) {
        player.lives = player.lives.saturating_add(pickup.lives).min(99);
        player.bombs = player.bombs.saturating_add(pickup.bombs).min(99);
    }
    if pickup.effect.is_empty() {
        return;
    }
    let mut takers = vec![collector];
    let players = &entities.tables.player_control;
    if entities.mode.players > 1 && entities.content.game.coop.share_effects && players.has(collector) {
        takers = players.ids().iter().copied().filter(|&id| entities.is_active(id)).collect();
    }
    for taker in takers {
        if let Some(effect) = child_of_prefab(entities, taker, &pickup.effect) {
            restart_effect(entities, effect);
        } else {
            spawn(entities, outbox, SpawnRequest::child_of(&pickup.effect, taker));
        }
    }
}

fn child_of_prefab(entities: &Entities, parent: EntityId, prefab: &Name) -> Option<EntityId> {
    let is_it = |&child: &EntityId| entities.identities.get(child).is_some_and(|own| own.prefab == *prefab);
    entities.children(parent).iter().copied().find(is_it)
}

/// Winds back an effect's time, and its state machine and those beneath it.
fn restart_effect(entities: &mut Entities, id: EntityId) {
    if let Some(effect) = entities.tables.timed_effect.get_mut(id) {
        effect.age = 0;
    }
    if let Some(machine) = entities.tables.state_machine.get_mut(id) {
        machine.current = None;
        machine.taken.clear();
    }
    for child in entities.children(id).to_vec() {
        restart_effect(entities, child);
    }
}
