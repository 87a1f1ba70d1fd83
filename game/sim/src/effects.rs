//! Debris, particles, flashes and shake. They follow from a world's cues, have a generator of their
//! own, and never feed back into play.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use voxcade_defs::components::Particles;
use voxcade_defs::{Color, EntityId, Name};
use voxcade_pack::Swatch;

use crate::cue::{Cue, MAX_EACH, Scatter};
use crate::random::Random;
use crate::space::Pose;
use crate::time::TICK;
use crate::world::World;

const GRAVITY: f32 = 9.0;
const FLASH_SECONDS: f32 = 0.09;
const POINTS_SECONDS: f32 = 0.8;

/// A loose voxel.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Debris {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Radians a second about each axis.
    pub spin: Vec3,
    pub swatch: Swatch,
    pub size: f32,
    pub age: f32,
    pub life: f32,
}

/// A spark, a puff or a star.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Particle {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Empty for a cube.
    pub sprite: Name,
    pub additive: bool,
    sizes: [f32; 2],
    colors: [Color; 2],
    age: f32,
    life: f32,
}

impl Particle {
    /// Its width and colour now.
    pub fn look(&self) -> (f32, [u8; 4]) {
        let share = self.age / self.life;
        let [from, to] = self.colors.map(|color| Vec4::from(color.0.map(f32::from)));
        let width = self.sizes[0] + (self.sizes[1] - self.sizes[0]) * share;
        let color = from.lerp(to, share).to_array().map(|channel| channel as u8);
        (width, color)
    }
}

/// All that is only for show.
#[derive(Clone, Default)]
pub struct Effects {
    /// Loose voxels.
    pub debris: Vec<Debris>,
    /// Sparks, puffs and stars.
    pub particles: Vec<Particle>,
    /// Entities that were just hurt, with the share of their flash that is left. Below 0 it is
    /// a rest, in which steady fire cannot wash the entity out again.
    pub flashes: BTreeMap<EntityId, f32>,
    /// Points that were just won, where, and the share of their time that is left.
    pub points: Vec<(u64, Vec3, f32)>,
    /// How far the camera is shaken, in its own space, within ±1.
    pub shake: Vec3,
    trauma: f32,
    random: u64,
}

impl Effects {
    /// Moves everything on by a tick, and adds what the world's last tick asked for.
    pub fn step(&mut self, world: &World) {
        self.age();
        let entities = &world.entities;
        for cue in world.cues() {
            match cue {
                Cue::Debris { voxels, size, scatter, from, push } => {
                    self.throw(voxels, *size, *scatter, *from, push.clamp_length_max(30.0))
                }
                Cue::Burst(id) => {
                    if let Some(particles) = entities.tables.particles.get(*id) {
                        self.emit(particles, entities.pose(*id), particles.burst);
                    }
                }
                Cue::Flash(id) => {
                    self.flashes.entry(*id).or_insert(1.0);
                }
                Cue::Shake(amount) => self.trauma = self.trauma.max(*amount),
                Cue::Points { points, position } => self.points.push((*points, *position, 1.0)),
                Cue::Sound { .. } | Cue::HitStop(_) | Cue::Checkpoint | Cue::Print(_) => {}
            }
        }
        for (id, particles) in entities.tables.particles.iter() {
            if particles.rate > 0.0 && entities.is_active(id) {
                let count = (particles.rate * TICK + Random(&mut self.random).unit()) as u32;
                self.emit(particles, entities.pose(id), count);
            }
        }
        self.shake = Random(&mut self.random).in_ball() * self.trauma;
    }

    fn age(&mut self) {
        self.debris.retain_mut(|cube| {
            cube.velocity = cube.velocity * (1.0 - 1.2 * TICK) - Vec3::Y * GRAVITY * TICK;
            cube.position += cube.velocity * TICK;
            cube.age += TICK;
            cube.age < cube.life
        });
        self.particles.retain_mut(|particle| {
            particle.position += particle.velocity * TICK;
            particle.age += TICK;
            particle.age < particle.life
        });
        self.flashes.values_mut().for_each(|flash| *flash -= TICK / FLASH_SECONDS);
        self.flashes.retain(|_, flash| *flash > -1.5);
        self.points.iter_mut().for_each(|points| points.2 -= TICK / POINTS_SECONDS);
        self.points.retain(|points| points.2 > 0.0);
        self.trauma = (self.trauma * 0.92 - 0.002).max(0.0);
    }

    fn throw(&mut self, voxels: &[(Vec3, Swatch)], size: f32, scatter: Scatter, from: Vec3, push: Vec3) {
        let mut random = Random(&mut self.random);
        let room = MAX_EACH - self.debris.len();
        let middle = voxels.iter().map(|voxel| voxel.0).sum::<Vec3>() / voxels.len() as f32;
        self.debris.extend(voxels.iter().take(room).map(|&(position, swatch)| {
            let outward = (position - from).normalize_or_zero();
            let velocity = match scatter {
                Scatter::Chips => outward * 2.0 - push * 0.08 + random.in_ball() * 4.0 + Vec3::Y * 2.5,
                Scatter::Fall => {
                    (middle - from).normalize_or_zero() * 2.0 + (position - middle).cross(Vec3::Z) * 0.5
                }
                Scatter::Burst => {
                    outward * random.between(2.0, 8.0) + push * 0.1 + random.in_ball() * 2.5 + Vec3::Y
                }
            };
            let life = match scatter {
                Scatter::Chips => random.between(0.35, 0.8),
                Scatter::Fall => random.between(1.5, 2.0),
                Scatter::Burst => random.between(0.5, 1.4),
            };
            let tumble = match scatter {
                Scatter::Chips => 12.0,
                Scatter::Fall => 0.0,
                Scatter::Burst => 10.0,
            };
            Debris { position, velocity, spin: random.in_ball() * tumble, swatch, size, age: 0.0, life }
        }));
    }

    fn emit(&mut self, particles: &Particles, pose: Pose, count: u32) {
        let mut random = Random(&mut self.random);
        let room = MAX_EACH - self.particles.len();
        self.particles.extend((0..count).take(room).map(|_| Particle {
            position: pose.point(random.in_box(-particles.area, particles.area) / 2.0),
            velocity: (pose.rotation * particles.velocity + random.in_ball() * particles.scatter)
                * pose.scale,
            sprite: (*particles.sprite).clone(),
            additive: particles.additive,
            sizes: particles.size.map(|size| size * pose.scale),
            colors: [particles.color, particles.end_color.unwrap_or(particles.color)],
            age: 0.0,
            life: particles.life_time * random.between(0.6, 1.0),
        }));
    }
}
