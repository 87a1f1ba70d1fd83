//! The sun and the sky. Colours are linear, and a white face in an even light of 1 is white.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use crate::directions::{Frame, in_cap};

/// All light that does not come from voxels, and how strongly those glow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "their types say it")]
pub struct Lighting {
    pub sky: Sky,
    pub sun: Sun,
    /// What the glow of every swatch is multiplied by.
    pub glow: f32,
}

/// Light from all sides, which blends between three colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// From straight up.
    pub zenith: Vec3,
    /// From the sides.
    pub horizon: Vec3,
    /// From straight down, where there is no ground.
    pub nadir: Vec3,
}

/// A disc of light. It goes round with the camera, so a model is as well lit from every side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Its largest channel is 1.
    pub color: Vec3,
    /// At 1, a white face that looks at a white sun is white.
    pub strength: f32,
    /// Degrees to the right of the camera, as seen in the picture. At 180 it is behind the model.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// Its width in degrees. A wider one has softer shadows.
    pub size: f32,
}

impl Sky {
    /// The same light from all sides.
    pub const fn even(color: Vec3) -> Self {
        Self { zenith: color, horizon: color, nadir: color }
    }

    #[inline]
    pub(crate) fn radiance(&self, direction: Vec3) -> Vec3 {
        let up = direction.y.max(0.0);
        let down = (-direction.y).max(0.0);
        self.horizon + (self.zenith - self.horizon) * up + (self.nadir - self.horizon) * down
    }
}

impl Lighting {
    /// A high, warm sun in a blue sky.
    pub const DAY: Self = Self {
        sky: Sky {
            zenith: Vec3::new(0.3, 0.39, 0.56),
            horizon: Vec3::new(0.5, 0.54, 0.6),
            nadir: Vec3::new(0.27, 0.25, 0.23),
        },
        sun: Sun { color: Vec3::new(1.0, 0.92, 0.78), strength: 0.95, yaw: -60.0, pitch: 55.0, size: 5.0 },
        glow: 1.0,
    };
    /// A broad white lamp, which keeps colours true.
    pub const STUDIO: Self = Self {
        sky: Sky { zenith: Vec3::splat(0.55), horizon: Vec3::splat(0.4), nadir: Vec3::splat(0.25) },
        sun: Sun { color: Vec3::ONE, strength: 0.75, yaw: -45.0, pitch: 48.0, size: 32.0 },
        glow: 1.0,
    };
    /// A low, golden sun, with long violet shadows.
    pub const SUNSET: Self = Self {
        sky: Sky {
            zenith: Vec3::new(0.16, 0.2, 0.42),
            horizon: Vec3::new(0.44, 0.29, 0.33),
            nadir: Vec3::new(0.14, 0.1, 0.1),
        },
        sun: Sun { color: Vec3::new(1.0, 0.56, 0.24), strength: 1.7, yaw: -75.0, pitch: 21.0, size: 4.0 },
        glow: 1.3,
    };
    /// A bright grey sky, and only a hint of the sun.
    pub const OVERCAST: Self = Self {
        sky: Sky {
            zenith: Vec3::new(1.08, 1.1, 1.15),
            horizon: Vec3::new(0.55, 0.57, 0.6),
            nadir: Vec3::splat(0.3),
        },
        sun: Sun { color: Vec3::ONE, strength: 0.15, yaw: -55.0, pitch: 50.0, size: 50.0 },
        glow: 1.0,
    };
    /// The moon, so that glowing voxels light the scene.
    pub const NIGHT: Self = Self {
        sky: Sky {
            zenith: Vec3::new(0.035, 0.06, 0.15),
            horizon: Vec3::new(0.055, 0.075, 0.15),
            nadir: Vec3::new(0.01, 0.012, 0.02),
        },
        sun: Sun { color: Vec3::new(0.42, 0.62, 1.0), strength: 0.26, yaw: 100.0, pitch: 40.0, size: 4.0 },
        glow: 2.0,
    };

    /// The radiance of white ground with nothing on it.
    pub(crate) fn on_open_ground(&self) -> Vec3 {
        let sunlight = self.sun.color * self.sun.strength * libm::sinf(self.sun.pitch.to_radians()).max(0.0);
        self.sky.horizon.lerp(self.sky.zenith, 2.0 / 3.0) + sunlight
    }
}

impl Sun {
    /// The way to it, when the camera has this yaw.
    pub fn direction(&self, camera_yaw: f32) -> Vec3 {
        Mat3::from_rotation_y((camera_yaw + self.yaw).to_radians())
            * Mat3::from_rotation_x(-self.pitch.to_radians())
            * Vec3::Z
    }
}

/// A sun in its place.
pub(crate) struct SunDisc {
    frame: Frame,
    /// One less the cosine of its radius.
    depth: f32,
    pub radiance: Vec3,
    /// Of the directions that [`Self::direction`] draws.
    pub density: f32,
}

impl SunDisc {
    /// There is none if it gives no light.
    pub fn new(sun: &Sun, camera_yaw: f32) -> Option<Self> {
        let half_radius = libm::sinf(sun.size.clamp(0.5, 120.0).to_radians() / 4.0);
        let depth = 2.0 * half_radius * half_radius;
        let share_of_sky = depth * (2.0 - depth);
        let radiance = sun.color * sun.strength / share_of_sky;
        let frame = Frame::around(sun.direction(camera_yaw));
        (radiance.max_element() > 0.0).then_some(Self {
            frame,
            depth,
            radiance,
            density: 1.0 / (TAU * depth),
        })
    }

    #[inline]
    pub fn direction(&self, random: Vec2) -> Vec3 {
        self.frame.world(in_cap(random, self.depth))
    }

    #[inline]
    pub fn covers(&self, direction: Vec3) -> bool {
        direction.distance_squared(self.frame.normal) <= 2.0 * self.depth
    }
}
