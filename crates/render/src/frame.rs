//! What to draw.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

use crate::lighting::{Lighting, PointLight, Ripple};
use crate::resources::{GpuAtlas, GpuMesh};

/// Where a frame is seen from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// From the camera's space, which looks along −Z, to the world.
    pub pose: Mat4,
    /// From the camera's space to clip space, with depth from 0 to 1.
    pub projection: Mat4,
}

impl Camera {
    /// A camera with perspective, and `fov` radians from top to bottom.
    pub fn perspective(pose: Mat4, fov: f32, aspect: f32, [near, far]: [f32; 2]) -> Self {
        Self { pose, projection: glam::camera::rh::proj::directx::perspective(fov, aspect, near, far) }
    }

    /// A camera without perspective, that sees `height` units.
    pub fn orthographic(pose: Mat4, height: f32, aspect: f32, [near, far]: [f32; 2]) -> Self {
        let right = height * aspect / 2.0;
        let top = height / 2.0;
        Self {
            pose,
            projection: glam::camera::rh::proj::directx::orthographic(-right, right, -top, top, near, far),
        }
    }

    /// The eye: a point with perspective, and without it a direction, whose W is 0.
    pub(crate) fn eye(&self) -> glam::Vec4 {
        if self.projection.w_axis.w == 0.0 { self.pose.w_axis } else { self.pose.z_axis }
    }

    /// From the world to clip space.
    pub fn matrix(&self) -> Mat4 {
        self.projection * self.pose.inverse()
    }
}

/// One appearance of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    /// From the mesh's cells to the world. It may mirror.
    pub transform: Mat4,
    /// Multiplies its colours (sRGB) and opacity.
    pub tint: [u8; 4],
    /// How much light and shadow affect it.
    pub lit: f32,
    /// How far it is washed out to white.
    pub flash: f32,
    /// How much brighter than their colours its glowing voxels are, times their emission.
    pub glow: f32,
    /// Whether it casts a shadow.
    pub shadow: bool,
}

impl Instance {
    /// A plain, lit one.
    pub fn at(transform: Mat4) -> Self {
        Self { transform, tint: [255; 4], lit: 1.0, flash: 0.0, glow: 0.0, shadow: true }
    }
}

/// A loose cube. Any number of them take one draw call.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cube {
    /// Its middle.
    pub position: Vec3,
    /// Its side.
    pub size: f32,
    /// Its turn: the axis, times the angle in radians.
    pub turn: Vec3,
    /// sRGB, then how much it glows.
    pub color: [u8; 4],
}

/// A rectangle of an atlas: in the world, or in pixels from the top left of the picture.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Its top left corner.
    pub corner: Vec3,
    /// From there to its top right.
    pub across: Vec3,
    /// From there to its bottom left.
    pub down: Vec3,
    /// Its left, top, width and height in the atlas, in pixels.
    pub source: [f32; 4],
    /// Multiplies its colours (sRGB) and opacity.
    pub tint: [u8; 4],
    /// 0 to cover what is behind it. Above that, it adds so many times its light.
    pub additive: f32,
}

impl Quad {
    pub fn middle(&self) -> Vec3 {
        self.corner + (self.across + self.down) / 2.0
    }
}

/// One end of a line.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LinePoint {
    pub position: Vec3,
    /// sRGB and opacity.
    pub color: [u8; 4],
}

/// Everything in one picture. Keep one and clear it, so that its lists are allocated once.
#[derive(Default)]
pub struct Frame {
    pub camera: Camera,
    pub lighting: Lighting,
    /// Meshes, in any order.
    pub meshes: Vec<(GpuMesh, Instance)>,
    pub cubes: Vec<Cube>,
    /// Any number. Only the brightest are used, and only in a cinematic style.
    pub lights: Vec<PointLight>,
    /// Only the first few are used, and only in a cinematic style above the low quality.
    pub ripples: Vec<Ripple>,
    /// Lines in the world.
    pub lines: Vec<[LinePoint; 2]>,
    /// Sprites in the world. Additive ones are drawn first, then the others, each atlas in the order given.
    pub sprites: Vec<(GpuAtlas, Quad)>,
    /// Sprites over the finished picture, in order.
    pub overlay: Vec<(GpuAtlas, Quad)>,
}

impl Frame {
    /// Empties the lists and keeps their memory.
    pub fn clear(&mut self) {
        self.meshes.clear();
        self.cubes.clear();
        self.lights.clear();
        self.ripples.clear();
        self.lines.clear();
        self.sprites.clear();
        self.overlay.clear();
    }
}
