//! The light of a frame.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use voxcade_voxel::Swatch;

/// An sRGB colour in linear light.
pub fn linear([r, g, b, _]: [u8; 4]) -> Vec3 {
    Swatch::matt([r, g, b]).linear().into()
}

/// The light that is everywhere, and how it is turned into a picture. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// Behind everything.
    pub background: Vec3,
    /// The way to the sun.
    pub sun_direction: Vec3,
    /// The sun's colour.
    pub sun: Vec3,
    /// The light from all round.
    pub ambient: Vec3,
    /// The light from below, which grows with depth.
    pub underlight: Vec3,
    /// Multiplies the sun and the ambient light on what lies below Y = 0, and its colours if it is unlit.
    pub scenery_tint: Vec3,
    /// Multiplies the sun there once more.
    pub scenery_sun: f32,
    /// How much of a thing fades into the background for each unit below Y = 0.
    pub fog: f32,
    /// The middle and radius of the ball within which shadows fall.
    pub shadow_ball: (Vec3, f32),
    /// How dark the lines between voxels are, from 0 to 1.
    pub edges: f32,
    /// Multiplies all light in the scene.
    pub exposure: f32,
    /// Multiplies the halo around what glows.
    pub bloom: f32,
    /// How dark the corners of the picture are, from 0 to 1.
    pub vignette: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            background: Vec3::ZERO,
            sun_direction: Vec3::new(-0.42, 0.82, 0.38),
            sun: linear([255, 244, 224, 255]),
            ambient: linear([150, 160, 190, 255]),
            underlight: Vec3::ZERO,
            scenery_tint: Vec3::ONE,
            scenery_sun: 1.0,
            fog: 0.0,
            shadow_ball: (Vec3::ZERO, 32.0),
            edges: 0.0,
            exposure: 1.0,
            bloom: 1.0,
            vignette: 0.0,
        }
    }
}

impl Lighting {
    /// White light, just strong enough that the best lit side of a voxel shows its own colour.
    pub fn neutral(sun_direction: Vec3) -> Self {
        const AMBIENT: f32 = 0.4;
        // As `sky_light` and `sun_light` in `lighting.wgsl`.
        let sun_for = |normal: Vec3| {
            let sky = AMBIENT * (1.05 + 0.3 * normal.y + 0.1 * normal.z);
            (1.0 - sky) / (0.72 * normal.dot(sun_direction.normalize()).max(0.0))
        };
        let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let sun = normals.map(sun_for).fold(f32::INFINITY, f32::min);
        Self { sun_direction, sun: Vec3::splat(sun), ambient: Vec3::splat(AMBIENT), ..Self::default() }
    }
}

/// A light that casts no shadow. It is `PointLight` in `lighting.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PointLight {
    pub position: Vec3,
    /// Where it has faded to nothing.
    pub radius: f32,
    /// Linear.
    pub color: Vec3,
    /// Multiplies the colour. At 1 it lights what touches it about as the sun does.
    pub strength: f32,
}

/// A ring that bends the picture behind it, as a shock wave does.
#[derive(Clone, Copy, Debug)]
pub struct Ripple {
    pub position: Vec3,
    pub radius: f32,
    /// From 0 to 1.
    pub strength: f32,
}
