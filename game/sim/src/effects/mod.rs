//! Debris, particles, wrecks, flashes and shake. They follow from a world's cues, have a generator of their
//! own, and never feed back into play.

mod debris;
mod ground;
mod particles;
mod wreck;

use std::collections::BTreeMap;

pub use debris::Debris;
use debris::Throw;
use glam::Vec3;
use ground::Ground;
pub use particles::{Flare, Particle, Shape};
use voxcade_defs::EntityId;
use voxcade_defs::components::{Particles, Wreck};
pub use wreck::Fragment;

use crate::cue::{Cue, MAX_EACH, Scatter};
use crate::entities::Entities;
use crate::random::Random;
use crate::space::Pose;
use crate::time::TICK;
use crate::view::ModelView;
use crate::world::World;

const FLASH_SECONDS: f32 = 0.09;
const POINTS_SECONDS: f32 = 0.8;
const MAX_FLARES: usize = 256;
/// Each is a mesh of its own. A wreck that would make more is not shown.
const MAX_FRAGMENTS: usize = 128;
/// An entity that moves further than this in a tick has jumped, and leaves no trail on its way.
const JUMP: f32 = 3.0;
/// How hard the burst of a piece of a wreck shakes the camera.
const FRAGMENT_SHAKE: f32 = 0.35;

/// All that is only for show.
#[derive(Clone, Default)]
pub struct Effects {
    /// Loose voxels.
    pub debris: Vec<Debris>,
    /// Sparks, puffs, stars and the stretches of trails.
    pub particles: Vec<Particle>,
    /// The lights and ripples of bursts, oldest first.
    pub flares: Vec<Flare>,
    /// The pieces of wrecks.
    pub fragments: Vec<Fragment>,
    /// Entities that were just hurt, with the share of their flash that is left. Below 0 it is
    /// a rest, in which steady fire cannot wash the entity out again.
    pub flashes: BTreeMap<EntityId, f32>,
    /// Points that were just won, where, and the share of their time that is left.
    pub points: Vec<(u64, Vec3, f32)>,
    /// How far the camera is shaken, in its own space, within ±1.
    pub shake: Vec3,
    trauma: f32,
    random: u64,
    ground: Ground,
    /// Where the entities that give off particles or a trail were a tick ago.
    emitters: BTreeMap<EntityId, Vec3>,
    /// The entities with a `Wreck` as they were a tick ago, since a destroyed one is gone.
    wreckable: Vec<(ModelView, Wreck)>,
    /// How many fragments there have been.
    fragment_count: u32,
}

impl Effects {
    /// For a world that is met in the middle of a run. Its snow, stars and smoke are there already.
    pub fn new(world: &World) -> Self {
        let mut effects = Self::default();
        let entities = &world.entities;
        for (id, particles) in entities.tables.particles.iter().filter(|&(id, _)| entities.is_active(id)) {
            let pose = entities.pose(id);
            let longest = particles.life_time.min(world.progress.tick as f32 * TICK);
            let count = ((particles.rate * longest) as usize).min(effects.room_for_particles());
            let mut random = Random(&mut effects.random);
            for _ in 0..count {
                let mut particle = Particle::new(particles, &pose, &mut random);
                particle.advance(random.unit() * longest);
                effects.particles.push(particle);
            }
        }
        effects.particles.retain_mut(|particle| particle.advance(0.0));
        effects.remember(entities);
        effects
    }

    /// Moves everything on by a tick, and adds what the world's last tick asked for.
    pub fn step(&mut self, world: &World) {
        let entities = &world.entities;
        self.ground.follow(entities);
        self.age();
        for cue in world.cues() {
            self.follow_cue(cue, entities);
        }
        self.stream(entities);
        self.burn_wrecks();
        self.remember(entities);
        self.shake = Random(&mut self.random).in_ball() * self.trauma;
    }

    fn age(&mut self) {
        let floor = self.ground.floor();
        self.debris.retain_mut(|cube| cube.step(&floor));
        self.particles.retain_mut(|particle| particle.advance(TICK));
        self.flares.retain_mut(Flare::step);
        self.flashes.values_mut().for_each(|flash| *flash -= TICK / FLASH_SECONDS);
        self.flashes.retain(|_, flash| *flash > -1.5);
        self.points.iter_mut().for_each(|points| points.2 -= TICK / POINTS_SECONDS);
        self.points.retain(|points| points.2 > 0.0);
        self.trauma = (self.trauma * 0.92 - 0.002).max(0.0);
    }

    fn follow_cue(&mut self, cue: &Cue, entities: &Entities) {
        match *cue {
            Cue::Debris { ref voxels, size, scatter, from, push } => {
                self.throw(Throw { voxels, size, scatter, from, push: push.clamp_length_max(30.0) });
            }
            Cue::Burst(id) => {
                if let Some(particles) = entities.tables.particles.get(id) {
                    self.burst(particles, &entities.pose(id));
                }
            }
            Cue::Wreck(id) => self.break_up(id, entities),
            Cue::Flash(id) => {
                self.flashes.entry(id).or_insert(1.0);
            }
            Cue::Shake(amount) => self.trauma = self.trauma.max(amount),
            Cue::Points { points, position } => self.points.push((points, position, 1.0)),
            Cue::Sound { .. } | Cue::HitStop(_) | Cue::Checkpoint | Cue::Print(_) => {}
        }
    }

    fn throw(&mut self, throw: Throw) {
        let room = MAX_EACH.saturating_sub(self.debris.len());
        self.debris.extend(throw.debris(&mut Random(&mut self.random)).take(room));
    }

    fn room_for_particles(&self) -> usize {
        MAX_EACH.saturating_sub(self.particles.len())
    }

    fn burst(&mut self, particles: &Particles, pose: &Pose) {
        self.emit(particles, pose, pose.position, particles.burst as usize);
        if self.flares.len() < MAX_FLARES {
            self.flares.extend(Flare::new(particles, pose));
        }
    }

    /// Gives off a tick's share of `rate`.
    fn trickle(&mut self, particles: &Particles, pose: &Pose, before: Vec3) {
        let count = (particles.rate * TICK + Random(&mut self.random).unit()) as usize;
        self.emit(particles, pose, before, count);
    }

    /// Spreads particles along the way from `before`, so that what is fast leaves no gaps.
    fn emit(&mut self, particles: &Particles, pose: &Pose, before: Vec3, count: usize) {
        let count = count.min(self.room_for_particles());
        let mut random = Random(&mut self.random);
        for number in 0..count {
            let position = pose.position.lerp(before, number as f32 / count as f32);
            self.particles.push(Particle::new(particles, &Pose { position, ..*pose }, &mut random));
        }
    }

    /// Adds what entities give off all the time.
    fn stream(&mut self, entities: &Entities) {
        let earlier = std::mem::take(&mut self.emitters);
        let before = |id: EntityId, pose: &Pose| {
            let unbroken = earlier.get(&id).filter(|before| before.distance(pose.position) < JUMP);
            unbroken.copied().unwrap_or(pose.position)
        };
        for (id, particles) in entities.tables.particles.iter() {
            if particles.rate > 0.0 && entities.is_active(id) {
                let pose = entities.pose(id);
                self.trickle(particles, &pose, before(id, &pose));
                self.emitters.insert(id, pose.position);
            }
        }
        for (id, trail) in entities.tables.trail.iter() {
            if entities.is_active(id) && self.room_for_particles() > 0 {
                let pose = entities.pose(id);
                self.particles.push(Particle::of_trail(trail, before(id, &pose), &pose));
                self.emitters.insert(id, pose.position);
            }
        }
    }

    fn remember(&mut self, entities: &Entities) {
        self.wreckable.clear();
        for (id, wreck) in entities.tables.wreck.iter() {
            if let Some(renderer) = entities.tables.mesh_renderer.get(id).filter(|own| own.visible) {
                self.wreckable.push((ModelView::of(entities, id, renderer), wreck.clone()));
            }
        }
    }

    fn break_up(&mut self, id: EntityId, entities: &Entities) {
        let Some((model, wreck)) = self.wreckable.iter().find(|(model, _)| model.id == id) else { return };
        if self.fragments.len() + wreck.pieces as usize > MAX_FRAGMENTS {
            return;
        }
        // No entity has the generation 0.
        let next_id = || {
            self.fragment_count = self.fragment_count.wrapping_add(1);
            EntityId { index: self.fragment_count, generation: 0 }
        };
        let mut random = Random(&mut self.random);
        self.fragments.extend(wreck::break_up(&entities.content, model, wreck, &mut random, next_id));
    }

    fn burn_wrecks(&mut self) {
        for mut fragment in std::mem::take(&mut self.fragments) {
            fragment.step();
            let pose = Pose::at(fragment.middle());
            if fragment.fuse > 0.0 {
                for particles in fragment.particles.iter() {
                    self.trickle(particles, &pose, pose.position);
                }
                self.fragments.push(fragment);
                continue;
            }
            for particles in fragment.particles.iter() {
                self.burst(particles, &pose);
            }
            let (voxels, size) = fragment.voxels();
            let push = fragment.velocity * 6.0;
            self.throw(Throw { voxels: &voxels, size, scatter: Scatter::Burst, from: pose.position, push });
            self.trauma = self.trauma.max(FRAGMENT_SHAKE);
        }
    }
}
