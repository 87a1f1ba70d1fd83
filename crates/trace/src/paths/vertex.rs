//! Paths, and the points where they bounce.

use glam::{Vec2, Vec3};

use crate::directions::Frame;
use crate::lamps::Chances;
use crate::material::{Lobes, Scatter};
use crate::sampler::Seed;

#[derive(Clone, Copy)]
pub struct Path {
    /// An index into the wave's samples.
    pub sample: u32,
    pub seed: Seed,
    pub throughput: Vec3,
    pub way: Way,
    /// No mirror is sharper than this for it.
    pub least_spread: f32,
}

/// How a path has come to its ray. That says what the sun and the lamps still owe it.
#[derive(Clone, Copy)]
pub enum Way {
    /// From the camera, through nothing but glass.
    Seen,
    /// From a surface that has asked for light too, in a direction of this density.
    Scattered { density: f32, lamplight: f32 },
    /// Through glass since such a surface, whose own rays have brought all of that light.
    ThroughGlass,
}

/// Where a path meets the outside of a voxel, or the ground.
pub struct Vertex<'a> {
    pub path: Path,
    pub position: Vec3,
    /// From there to just above the surface.
    pub lift: Vec3,
    pub frame: &'a Frame,
    pub lobes: Lobes,
    /// The sun, the lamps and the next ray bring separate shares of the light, so they can all use these.
    pub random: [f32; 4],
    pub chances: Option<Chances<'a>>,
    /// Whether the camera sees the ground here. The light of open ground is then taken off, by the very
    /// rays that bring it back unless the model is in their way. So open ground has no noise.
    pub catches_shadow: bool,
}

impl Way {
    /// `lamplight` is the [`Chances::lamplight`] of where it scatters.
    #[inline]
    pub fn after(self, scatter: &Scatter, lamplight: f32) -> Self {
        match (scatter.density, self) {
            (Some(density), _) => Self::Scattered { density, lamplight },
            (None, Self::Seen) => Self::Seen,
            (None, _) => Self::ThroughGlass,
        }
    }
}

impl Vertex<'_> {
    /// The two numbers that are best spread together.
    #[inline]
    pub fn random_point(&self) -> Vec2 {
        Vec2::new(self.random[0], self.random[1])
    }
}
