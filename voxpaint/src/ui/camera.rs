//! The viewport's camera, which circles a point. It works Z up, as the document does.

use glam::{IVec3, Mat4, Quat, Vec2, Vec3};
use voxcade_render::Camera;
use voxcade_voxel::Bounds;

use crate::Ray;

const FIELD_OF_VIEW: f32 = 0.55;
/// Degrees round from behind the model, and above the horizon.
const CORNER: [f32; 2] = [30.0, 32.0];

#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    pub target: Vec3,
    pub distance: f32,
    pub is_orthographic: bool,
    angles: Vec2,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: Vec3::Z * 4.0, distance: 64.0, is_orthographic: false, angles: CORNER.into() }
    }
}

/// The middle and the radius of the ball around some cells.
pub fn ball(bounds: Bounds) -> (Vec3, f32) {
    let size = IVec3::from(bounds.size()).as_vec3();
    (IVec3::from(bounds.min).as_vec3() + size / 2.0, size.length() / 2.0)
}

impl Orbit {
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_z(self.angles.x.to_radians())
            * Quat::from_rotation_x((90.0 - self.angles.y).to_radians())
    }

    /// Looks along an axis, without perspective.
    pub fn look_from(&mut self, yaw: f32, pitch: f32) {
        (self.angles, self.is_orthographic) = (Vec2::new(yaw, pitch), true);
    }

    pub fn look_from_corner(&mut self) {
        (self.angles, self.is_orthographic) = (CORNER.into(), false);
    }

    pub fn frame(&mut self, bounds: Bounds) {
        let (middle, radius) = ball(bounds);
        (self.target, self.distance) = (middle, radius.max(5.0) * 1.15 / (FIELD_OF_VIEW / 2.0).sin());
    }

    /// Turns by a drag of so many points.
    pub fn turn(&mut self, drag: Vec2) {
        self.angles =
            Vec2::new(self.angles.x - drag.x * 0.4, (self.angles.y + drag.y * 0.4).clamp(-90.0, 90.0));
    }

    /// How many cells the view is high, at the target.
    fn height(&self) -> f32 {
        2.0 * self.distance * (FIELD_OF_VIEW / 2.0).tan()
    }

    /// Slides by a drag of this share of the view's height.
    pub fn pan(&mut self, drag: Vec2) {
        self.target += self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * self.height();
    }

    /// Comes nearer by a factor, towards what is at `screen`.
    pub fn zoom(&mut self, factor: f32, screen: Vec2, aspect: f32) {
        let before = self.height();
        self.distance = (self.distance / factor).clamp(3.0, 1e7);
        self.target +=
            self.rotation() * (screen * Vec2::new(aspect, 1.0) / 2.0).extend(0.0) * (before - self.height());
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        let (pose, far) = (
            Mat4::from_rotation_translation(
                self.rotation(),
                self.target + self.rotation() * Vec3::Z * self.distance,
            ),
            self.distance * 4.0 + 1000.0,
        );
        if self.is_orthographic {
            Camera::orthographic(pose, self.height(), aspect, [-500.0, far])
        } else {
            Camera::perspective(pose, FIELD_OF_VIEW, aspect, [self.distance / 40.0, far])
        }
    }

    /// The ray through a point of the view, from −1 to 1 with Y up.
    pub fn ray(&self, screen: Vec2, aspect: f32) -> Ray {
        let (rotation, aside) =
            (self.rotation(), (screen * Vec2::new(aspect, 1.0) * self.height() / 2.0).extend(0.0));
        let eye = Vec3::Z * self.distance;
        let (origin, direction) = if self.is_orthographic {
            (aside + eye + Vec3::Z * 500.0, Vec3::NEG_Z)
        } else {
            (eye, (aside - eye).normalize())
        };
        Ray { origin: self.target + rotation * origin, direction: rotation * direction }
    }
}
