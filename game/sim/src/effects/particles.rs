//! Sparks, smoke, stars and the stretches of trails, and the light and ripple of a burst.

use glam::{Vec3, Vec4};
use voxcade_defs::components::{Particles, Trail};
use voxcade_defs::{Color, Name};

use crate::random::Random;
use crate::space::{Pose, bounded};
use crate::time::TICK;

/// How a particle is drawn.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A glowing cube.
    Cube,
    /// A sprite that faces the camera.
    Facing(Name),
    /// A sprite that lies level.
    Flat(Name),
    /// A sprite that is stretched over the way that it goes in so many seconds.
    Streak(Name, f32),
    /// A stretch of a trail, which leads from its position by this much.
    Ribbon(Vec3),
}

/// A spark, a puff or a star.
#[derive(Clone, Debug)]
pub struct Particle {
    /// Of its middle.
    pub position: Vec3,
    /// Units a second.
    pub velocity: Vec3,
    /// How it is drawn.
    pub shape: Shape,
    /// How many times it adds its light, or none if it covers what is behind it.
    pub glow: Option<f32>,
    /// A random number from 0 to 1, by which a picture that has room for only some chooses them.
    pub lot: f32,
    /// In seconds.
    pub age: f32,
    life: f32,
    sizes: [f32; 2],
    colors: [Color; 2],
    fade_in: f32,
    swell: f32,
    drag: f32,
    gravity: f32,
}

impl Particle {
    pub(super) fn new(particles: &Particles, pose: &Pose, random: &mut Random) -> Self {
        let sprite = (*particles.sprite).clone();
        let shape = if sprite.is_empty() {
            Shape::Cube
        } else if particles.streak > 0.0 {
            Shape::Streak(sprite, particles.streak)
        } else if particles.flat {
            Shape::Flat(sprite)
        } else {
            Shape::Facing(sprite)
        };
        Self {
            position: pose.point(random.in_box(-particles.area, particles.area) / 2.0),
            velocity: (pose.rotation * particles.velocity + random.in_ball() * particles.scatter)
                * pose.scale,
            shape,
            glow: particles.additive.then_some(particles.glow),
            lot: random.unit(),
            age: 0.0,
            life: particles.life_time * random.between(0.6, 1.0),
            sizes: particles.size.map(|size| size * pose.scale),
            colors: [particles.color, particles.end_color.unwrap_or(particles.color)],
            fade_in: particles.fade_in,
            swell: particles.swell,
            drag: particles.drag,
            gravity: particles.gravity,
        }
    }

    /// The stretch of a trail from where its entity was a tick ago.
    pub(super) fn of_trail(trail: &Trail, before: Vec3, pose: &Pose) -> Self {
        let velocity = pose.rotation * trail.velocity * pose.scale;
        let position = before + velocity * TICK;
        Self {
            position,
            velocity,
            shape: Shape::Ribbon(pose.position - position),
            glow: Some(trail.glow),
            lot: 0.0,
            age: 0.0,
            life: trail.life_time,
            sizes: trail.width.map(|width| width * pose.scale),
            colors: [trail.color, trail.end_color.unwrap_or(trail.color)],
            fade_in: 0.0,
            swell: 0.0,
            drag: 0.0,
            gravity: 0.0,
        }
    }

    /// Its width and colour now.
    pub fn look(&self) -> (f32, [u8; 4]) {
        let share = self.age / self.life;
        let width = self.sizes[0] + (self.sizes[1] - self.sizes[0]) * swollen(share, self.swell);
        let mut color = color_at(self.colors, share);
        if share < self.fade_in {
            color[3] = (f32::from(color[3]) * share / self.fade_in) as u8;
        }
        (width, color)
    }

    /// Moves it on, and says whether it is still there.
    pub(super) fn advance(&mut self, seconds: f32) -> bool {
        self.velocity = (self.velocity - Vec3::Y * self.gravity * seconds) / (1.0 + self.drag * seconds);
        self.position = bounded(self.position + self.velocity * seconds);
        self.age += seconds;
        self.age < self.life
    }
}

/// The light and the ripple of a burst.
#[derive(Clone, Debug)]
pub struct Flare {
    /// Where the burst was.
    pub position: Vec3,
    /// How far its light reaches; 0 if it has none.
    pub reach: f32,
    ripple: f32,
    glow: f32,
    colors: [Color; 2],
    age: f32,
    life: f32,
}

impl Flare {
    pub(super) fn new(particles: &Particles, pose: &Pose) -> Option<Self> {
        (particles.light > 0.0 || particles.ripple > 0.0).then(|| Self {
            position: pose.position,
            reach: particles.light * pose.scale,
            ripple: particles.ripple * pose.scale,
            glow: particles.glow,
            colors: [particles.color, particles.end_color.unwrap_or(particles.color)],
            age: 0.0,
            life: particles.life_time,
        })
    }

    /// The colour and the strength of its light now.
    pub fn light(&self) -> ([u8; 4], f32) {
        let share = self.age / self.life;
        (color_at(self.colors, share), self.glow * (1.0 - share))
    }

    /// The radius of its ripple now, and its strength from 0 to 1, if it has one.
    pub fn ripple(&self) -> Option<(f32, f32)> {
        let share = self.age / self.life;
        (self.ripple > 0.0).then(|| (self.ripple * swollen(share, 2.0), 1.0 - share))
    }

    /// Moves it on by a tick, and says whether it is still there.
    pub(super) fn step(&mut self) -> bool {
        self.age += TICK;
        self.age < self.life
    }
}

/// From 0 to 1 as `share` is, but sooner for a `swell` above 0.
fn swollen(share: f32, swell: f32) -> f32 {
    share * (1.0 + swell) / (1.0 + share * swell)
}

fn color_at(colors: [Color; 2], share: f32) -> [u8; 4] {
    let [from, to] = colors.map(|color| Vec4::from(color.0.map(f32::from)));
    from.lerp(to, share).to_array().map(|channel| channel as u8)
}
