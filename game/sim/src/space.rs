//! Poses, headings and the bound that keeps every number finite.

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3};
use voxcade_defs::components::Transform;

/// No position, speed or angle in the state is larger than this.
const LIMIT: f32 = voxcade_defs::MAX_NUMBER as f32;

/// `vector` within the limit, and 0 where it is not a number.
#[inline]
pub fn bounded(vector: Vec3) -> Vec3 {
    // One comparison passes nearly every vector.
    if vector.abs().element_sum() <= LIMIT { vector } else { vector.map(bounded_number) }
}

/// The same for one number.
#[inline]
pub fn bounded_number(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-LIMIT, LIMIT) }
}

/// The same angle, from −180 to 180 degrees.
pub fn wrapped(degrees: f32) -> f32 {
    degrees - 360.0 * libm::roundf(degrees / 360.0)
}

/// The turn about Y, in degrees, that makes an entity face along `direction`.
pub fn heading(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z).to_degrees()
}

/// The way that an entity faces at a [`heading`].
pub fn facing(degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec3::new(-sin, 0.0, -cos)
}

/// `vector` turned about Y.
pub fn turned(vector: Vec3, degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * vector
}

/// How far from `from` to `to`, between 0 and 1, a point first comes within `radius` of the origin.
pub fn first_touch(from: Vec2, to: Vec2, radius: f32) -> Option<f32> {
    if from.length_squared() <= radius * radius {
        return Some(0.0);
    }
    let (direction, length) = (to - from).normalize_and_length();
    let along = -from.dot(direction);
    let aside = from.perp_dot(direction);
    let entry = along - libm::sqrtf(radius * radius - aside * aside);
    (length > 0.0 && along > 0.0 && entry <= length).then(|| (entry / length).max(0.0))
}

/// Where something is, how it is turned and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// World units.
    pub position: Vec3,
    /// From its own axes to those of the space that it is in.
    pub rotation: Quat,
    /// The same along every axis, and more than 0.
    pub scale: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl From<&Transform> for Pose {
    #[inline]
    fn from(&Transform { position, rotation, scale }: &Transform) -> Self {
        let [x, y, z] = rotation.to_array().map(f32::to_radians);
        let rotation =
            if rotation == Vec3::ZERO { Quat::IDENTITY } else { Quat::from_euler(EulerRot::YXZ, y, x, z) };
        Self { position, rotation, scale: scale.clamp(1.0 / LIMIT, LIMIT) }
    }
}

impl From<Pose> for Transform {
    fn from(Pose { position, rotation, scale }: Pose) -> Self {
        let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
        Self {
            position: bounded(position),
            rotation: bounded(Vec3::new(x, y, z).map(f32::to_degrees)),
            scale,
        }
    }
}

impl Pose {
    /// Unturned, at `position`.
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: 1.0 }
    }

    /// From its own space to the space that it is in.
    #[inline]
    pub fn point(&self, local: Vec3) -> Vec3 {
        bounded(self.position + self.rotation * (local * self.scale))
    }

    /// The reverse of [`Self::point`].
    pub fn local_point(&self, point: Vec3) -> Vec3 {
        bounded(self.rotation.inverse() * (point - self.position) / self.scale)
    }

    /// The pose of something that has the pose `inner` within this one.
    pub fn then(&self, inner: Self) -> Self {
        let scale = (self.scale * inner.scale).clamp(1.0 / LIMIT, LIMIT);
        Self { position: self.point(inner.position), rotation: self.rotation * inner.rotation, scale }
    }

    /// The pose that is `share` of the way to `next`.
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(next.position, share),
            rotation: self.rotation.lerp(next.rotation, share),
            scale: self.scale + (next.scale - self.scale) * share,
        }
    }

    /// As a matrix.
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(Vec3::splat(self.scale), self.rotation, self.position)
    }
}
