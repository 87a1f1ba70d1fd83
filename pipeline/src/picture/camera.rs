//! What a picture takes in.
//!
//! View space has the model's origin at zero, X to the right, Y up and Z towards the viewer, in voxels.

use glam::{Mat3, Vec3, Vec3Swizzles};
use voxcade_pack::{Error, Model, Pack};

use super::View;

/// A picture's width over that of what it shows.
const MARGIN: f32 = 1.04;
/// In voxels.
const NARROWEST: f32 = 1e-6;

pub struct Camera {
    pub view: View,
    pub window: Window,
}

/// The square of view space that fills a picture.
#[derive(Clone, Copy)]
pub struct Window {
    pub middle: Vec3,
    /// At the middle.
    pub width: f32,
    /// The height of the ground, from the model's origin.
    #[cfg_attr(not(feature = "trace"), expect(dead_code))]
    pub floor: f32,
}

/// A box in view space. With perspective, its sides are where those of the view cross Z = 0.
#[derive(Clone, Copy)]
pub struct Reach {
    pub low: Vec3,
    pub high: Vec3,
    /// As in a [`Window`].
    pub floor: f32,
}

impl Reach {
    pub const NONE: Self = Self { low: Vec3::MAX, high: Vec3::MIN, floor: f32::MAX };

    pub fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            floor: self.floor.min(other.floor),
        }
    }
}

impl View {
    /// From the model's axes to those of view space.
    pub(super) fn turn(&self) -> Mat3 {
        Mat3::from_rotation_x(self.pitch.to_radians())
            * Mat3::from_rotation_y((180.0 - self.yaw).to_radians())
    }

    /// How far each side of the model's share of the view moves out for each voxel further away.
    pub(super) fn slope(&self) -> f32 {
        let field_of_view = self.tracing.and_then(|tracing| tracing.field_of_view);
        field_of_view.map_or(0.0, |degrees| libm::tanf(degrees.to_radians() / 2.0) / MARGIN)
    }
}

/// Where a model stands at rest, from its origin.
pub(super) fn floor_of(model: &Model) -> f32 {
    model.bounds[0][1] as f32 - model.origin[1]
}

impl Window {
    pub(super) fn around(Reach { low, high, floor }: Reach, view: &View) -> Self {
        let middle = (low + high) / 2.0;
        let width = ((high - low).xy().max_element() - 2.0 * view.slope() * middle.z) * MARGIN / view.zoom;
        // A rig can scale a model to nothing, or past what a number holds.
        if middle.is_finite() && width.is_finite() && width > NARROWEST {
            Self { middle, width, floor }
        } else {
            Self { middle: Vec3::ZERO, width: 1.0, floor: 0.0 }
        }
    }

    /// It has the model's origin in its middle, and holds the upright cylinder around every frame.
    pub fn around_frames(pack: &Pack, model: &Model, pitch: f32) -> Result<Self, Error> {
        let mut radius = 0.0f32;
        let mut height = 0.0f32;
        for frame in 0..model.frames {
            for (_, name, placement) in model.shapes_at(frame) {
                let size = pack.shape(name)?.size.map(|side| side as f32);
                let [a, b] = [[0.0; 3], size]
                    .map(|corner| (Vec3::from(placement.point(corner)) - Vec3::from(model.origin)).abs());
                let furthest = a.max(b);
                radius = radius.max(furthest.xz().length());
                height = height.max(furthest.y);
            }
        }
        let (sin, cos) = libm::sincosf(pitch.to_radians());
        let width = 2.0 * radius.max(radius * sin.abs() + height * cos);
        Ok(Self { middle: Vec3::ZERO, width, floor: floor_of(model) })
    }

    /// Where the model's origin is, as shares of a picture's width and height from its top left.
    pub fn pivot(&self) -> [f32; 2] {
        [0.5 - self.middle.x / self.width, 0.5 + self.middle.y / self.width]
    }
}
