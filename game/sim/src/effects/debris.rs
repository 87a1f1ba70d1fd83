//! Loose voxels, which fly, cool, bounce and settle.

use glam::Vec3;
use voxcade_pack::Swatch;

use super::ground::Floor;
use crate::cue::Scatter;
use crate::random::Random;
use crate::time::TICK;

const GRAVITY: f32 = 20.0;
const DRAG: f32 = 1.3;
/// The shares of its speed that a cube keeps in a bounce: upwards, and along the ground.
const BOUNCE: f32 = 0.42;
const SKID: f32 = 0.6;
/// A cube that lands slower than this, in units a second, stays down.
const SETTLING_SPEED: f32 = 2.2;
/// Of a burst, this share lasts long enough to reach the ground. The rest burn up, and clear the field.
const LASTING_SHARE: f32 = 0.16;
/// Those are so much larger, to be seen that far down.
const LASTING_SIZE: f32 = 1.35;
/// Seconds in which a cube shrinks to nothing at the end.
const VANISHING: f32 = 0.35;

/// A loose voxel.
#[derive(Clone, Copy, Debug)]
pub struct Debris {
    /// Of its middle.
    pub position: Vec3,
    /// Units a second.
    pub velocity: Vec3,
    /// The axis that it is turned about, times the angle in radians.
    pub turn: Vec3,
    /// Its own colour.
    pub swatch: Swatch,
    /// 1 is white hot, and 0 cold.
    pub heat: f32,
    /// A random number from 0 to 1, by which a picture that has room for only some chooses them.
    pub lot: f32,
    /// Whether it lies on the ground, and moves with that.
    pub is_settled: bool,
    spin: Vec3,
    /// Heat that it loses in a second.
    cooling: f32,
    size: f32,
    /// Seconds that it has left.
    life: f32,
}

/// Voxels that leave a model together.
#[derive(Clone, Copy)]
pub struct Throw<'a> {
    pub voxels: &'a [(Vec3, Swatch)],
    pub size: f32,
    pub scatter: Scatter,
    pub from: Vec3,
    pub push: Vec3,
}

impl Throw<'_> {
    pub fn debris(self, random: &mut Random) -> impl Iterator<Item = Debris> {
        let Self { voxels, size, scatter, from, push } = self;
        let middle = voxels.iter().map(|voxel| voxel.0).sum::<Vec3>() / voxels.len() as f32;
        voxels.iter().map(move |&(position, swatch)| {
            let outward = (position - from).normalize_or_zero();
            let mut cube = Debris::new(position, Vec3::ZERO, swatch, size, 0.0);
            cube.lot = random.unit();
            match scatter {
                Scatter::Chips => {
                    cube.velocity = outward * 2.0 - push * 0.08 + random.in_ball() * 4.0 + Vec3::Y * 4.0;
                    cube.spin = random.in_ball() * 12.0;
                    cube.life = random.between(0.35, 0.8);
                    cube.heat = random.unit();
                    cube.cooling = 2.5;
                }
                Scatter::Fall => {
                    let away = (middle - from).normalize_or_zero();
                    cube.velocity = away * 2.0 + (position - middle).cross(Vec3::Z) * 0.5 + Vec3::Y * 2.0;
                    cube.life = random.between(2.0, 3.0);
                }
                Scatter::Burst => {
                    let speed = random.between(2.0, 10.0);
                    cube.velocity = outward * speed + push * 0.1 + random.in_ball() * 3.0 + Vec3::Y * 3.0;
                    cube.spin = random.in_ball() * 10.0;
                    if random.unit() < LASTING_SHARE {
                        cube.size *= LASTING_SIZE;
                        cube.life = random.between(2.6, 4.0);
                        cube.heat = random.between(-0.3, 1.0).max(0.0);
                        cube.cooling = random.between(0.28, 0.6);
                    } else {
                        cube.life = random.between(0.5, 1.2);
                        // Few are hot, so that the burst still shows whose voxels they were.
                        cube.heat = random.between(-2.0, 1.0).max(0.0);
                        cube.cooling = 1.4;
                    }
                }
            }
            cube
        })
    }
}

impl Debris {
    /// A cold one that does not spin, and lasts for `life` seconds.
    pub fn new(position: Vec3, velocity: Vec3, swatch: Swatch, size: f32, life: f32) -> Self {
        Self {
            position,
            velocity,
            turn: Vec3::ZERO,
            swatch,
            heat: 0.0,
            lot: 0.0,
            is_settled: false,
            spin: Vec3::ZERO,
            cooling: 0.0,
            size,
            life,
        }
    }

    /// Its side now.
    pub fn size(&self) -> f32 {
        self.size * (self.life / VANISHING).min(1.0)
    }

    /// Moves it on by a tick, and says whether it is still there.
    pub(super) fn step(&mut self, floor: &Floor) -> bool {
        if self.is_settled {
            self.position += self.velocity * TICK;
        } else {
            self.fly(floor);
        }
        self.heat = (self.heat - self.cooling * TICK).max(0.0);
        self.life -= TICK;
        self.life > 0.0
    }

    fn fly(&mut self, floor: &Floor) {
        self.velocity = self.velocity * (1.0 - DRAG * TICK) - Vec3::Y * GRAVITY * TICK;
        self.turn += self.spin * TICK;
        let step = self.velocity * TICK;
        let underside = self.position - Vec3::Y * self.size / 2.0;
        // A fast cube must not pass through a floor of one voxel.
        let Some(ground) = floor.at(underside + step / 2.0).or_else(|| floor.at(underside + step)) else {
            self.position += step;
            return;
        };
        let relative = self.velocity - ground;
        self.position += ground * TICK;
        if relative.y.abs() < SETTLING_SPEED {
            self.is_settled = true;
            self.velocity = ground;
            return;
        }
        let meets_a_wall = floor.at(underside + step.with_y(0.0)).is_some();
        let along = if meets_a_wall { -BOUNCE } else { SKID };
        self.velocity = ground + relative * Vec3::new(along, -BOUNCE, along);
        self.spin *= SKID;
    }
}
