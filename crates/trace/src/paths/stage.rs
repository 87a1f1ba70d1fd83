//! A scene with its camera, lights and ground in place.

use glam::{Vec2, Vec3};

use super::vertex::Way;
use crate::camera::Lens;
use crate::directions::Frame;
use crate::geometry::Ray;
use crate::lighting::{Sky, SunDisc};
use crate::material::luminance;
use crate::sampler::Sampler;
use crate::scene::{Scene, Shot};

/// The ground lies this far under what stands on it, so that no ray is in doubt which it has met.
const GROUND_GAP: f32 = 0.02;
const FAINT_SHARE: f32 = 0.3;

pub struct Stage<'a> {
    pub scene: &'a Scene,
    pub sampler: Sampler,
    pub lens: Lens,
    pub width: u32,
    /// A pixel's share of the picture's width and height.
    pub pixel_size: Vec2,
    pub smooth: bool,
    pub sky: Sky,
    pub sun: Option<SunDisc>,
    pub glow: f32,
    /// Lamplight below this is lost in the daylight, and is only asked for now and then.
    pub faint_light: f32,
    pub ground: Option<f32>,
    pub ground_frame: Frame,
}

impl<'a> Stage<'a> {
    pub fn new(scene: &'a Scene, shot: &Shot) -> Self {
        Self {
            scene,
            sampler: Sampler::new(),
            lens: scene.lens(shot),
            width: shot.size[0],
            pixel_size: 1.0 / Vec2::from(shot.size.map(|side| side as f32)),
            smooth: shot.smooth,
            sky: shot.lighting.sky,
            sun: SunDisc::new(&shot.lighting.sun, shot.camera.yaw),
            glow: shot.lighting.glow,
            faint_light: luminance(shot.lighting.on_open_ground()) * FAINT_SHARE,
            // From below, the ground would only be in the way.
            ground: shot
                .ground
                .filter(|_| shot.camera.pitch >= 0.0)
                .map(|height| height - scene.geometry.zero.y - GROUND_GAP),
            ground_frame: Frame::around(Vec3::Y),
        }
    }

    /// What a ray brings that leaves the scene.
    #[inline]
    pub fn daylight(&self, way: Way, direction: Vec3) -> Vec3 {
        let sky = self.sky.radiance(direction);
        match (&self.sun, way) {
            (Some(sun), Way::Scattered { density, .. }) if sun.covers(direction) => {
                sky + sun.radiance * share_of(density, sun.density)
            }
            _ => sky,
        }
    }

    /// The share of a glow that a path gets by hitting it, from this far.
    pub fn share_of_glow(&self, way: Way, glow: Vec3, distance: f32) -> f32 {
        match (&self.scene.lamps, way) {
            (None, _) | (_, Way::Seen) => 1.0,
            (Some(lamps), Way::Scattered { density, lamplight }) => {
                share_of(density, lamps.rough_density(lamplight, glow, distance))
            }
            (Some(_), Way::ThroughGlass) => 0.0,
        }
    }

    /// Where a ray that has met no voxel meets the ground. No voxel is under that, and a camera's ray may start there.
    #[inline]
    pub fn on_ground(&self, ray: &Ray) -> Option<Vec3> {
        let height = self.ground.filter(|_| ray.direction.y < -1e-6)?;
        Some(ray.at((height - ray.origin.y) / ray.direction.y).with_y(height))
    }
}

/// The share of some light that goes to the way of finding it with density `own`, by the power heuristic.
#[inline]
pub fn share_of(own: f32, other: f32) -> f32 {
    own * own / (own * own + other * other)
}
