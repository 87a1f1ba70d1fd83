//! The viewport's camera, which circles a point. It works Z up, as the document does.

use glam::{IVec3, Mat4, Quat, Vec2, Vec3};
use voxcade_render::Camera;
use voxcade_voxel::{Bounds, Cell, Rotation};

use crate::document::Ray;

/// In radians, from top to bottom.
const FIELD_OF_VIEW: f32 = 0.55;
const MARGIN: f32 = 1.2;
/// A few voxels are not blown up to fill the view.
const NEAREST_FRAMING: f32 = 24.0;
const CORNER_YAW: f32 = 30.0;
const CORNER_PITCH: f32 = 32.0;
const DEGREES_PER_POINT: f32 = 0.4;
/// How far behind its own position an orthographic camera sees.
const ORTHOGRAPHIC_BACK: f32 = 500.0;

#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    pub target: Vec3,
    pub distance: f32,
    pub is_orthographic: bool,
    /// Degrees round from behind the model.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            target: Vec3::Z * 4.0,
            distance: 64.0,
            is_orthographic: false,
            yaw: CORNER_YAW,
            pitch: CORNER_PITCH,
        }
    }
}

pub struct BoundingSphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl BoundingSphere {
    pub fn of(bounds: Bounds) -> Self {
        let size = IVec3::from(bounds.size()).as_vec3();
        Self { centre: IVec3::from(bounds.min).as_vec3() + size / 2.0, radius: size.length() / 2.0 }
    }
}

pub fn corners_of(bounds: Bounds) -> impl Iterator<Item = Vec3> {
    let corner =
        move |end: Cell| (IVec3::from(bounds.min) + IVec3::from(end) * IVec3::from(bounds.size())).as_vec3();
    Bounds::between([0; 3], [1; 3]).cells().map(corner)
}

impl Orbit {
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_z(self.yaw.to_radians()) * Quat::from_rotation_x((90.0 - self.pitch).to_radians())
    }

    /// Looks along an axis, without perspective.
    pub fn look_from(&mut self, yaw: f32, pitch: f32) {
        self.yaw = yaw;
        self.pitch = pitch;
        self.is_orthographic = true;
    }

    /// The axis that it looks straight along, if any.
    pub fn straight_axis(&self) -> Option<usize> {
        let forward = (self.rotation() * Vec3::Z).abs();
        (forward.max_element() > 0.998).then(|| forward.max_position())
    }

    pub fn look_from_corner(&mut self) {
        self.yaw = CORNER_YAW;
        self.pitch = CORNER_PITCH;
        self.is_orthographic = false;
    }

    /// Fills the view with a box, leaving a margin.
    pub fn frame(&mut self, bounds: Bounds, aspect: f32) {
        self.target = BoundingSphere::of(bounds).centre;
        let slope = (FIELD_OF_VIEW / 2.0).tan() / MARGIN;
        let distance_for = |corner: Vec3| {
            let seen = self.rotation().inverse() * (corner - self.target);
            seen.z + (seen.x.abs() / aspect).max(seen.y.abs()) / slope
        };
        self.distance = corners_of(bounds).map(distance_for).fold(NEAREST_FRAMING, f32::max);
    }

    /// Turns by a drag of so many points.
    pub fn turn(&mut self, drag: Vec2) {
        self.yaw -= drag.x * DEGREES_PER_POINT;
        self.pitch = (self.pitch + drag.y * DEGREES_PER_POINT).clamp(-90.0, 90.0);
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
        let old_height = self.height();
        self.distance = (self.distance / factor).clamp(3.0, 1e7);
        let towards = self.rotation() * (screen * Vec2::new(aspect, 1.0) / 2.0).extend(0.0);
        self.target += towards * (old_height - self.height());
    }

    pub fn camera(&self, aspect: f32) -> Camera {
        let eye = self.target + self.rotation() * Vec3::Z * self.distance;
        let pose = Mat4::from_rotation_translation(self.rotation(), eye);
        let far = self.distance * 4.0 + 1000.0;
        if self.is_orthographic {
            Camera::orthographic(pose, self.height(), aspect, [-ORTHOGRAPHIC_BACK, far])
        } else {
            Camera::perspective(pose, FIELD_OF_VIEW, aspect, [self.distance / 40.0, far])
        }
    }

    /// The same view with Y up, for the path tracer.
    pub fn for_tracer(&self) -> voxcade_trace::Camera {
        voxcade_trace::Camera {
            target: Rotation::Z_UP_TO_Y_UP.apply(self.target.into()).into(),
            yaw: self.yaw,
            pitch: self.pitch,
            height: self.height(),
            field_of_view: (!self.is_orthographic).then_some(FIELD_OF_VIEW.to_degrees()),
            ..voxcade_trace::Camera::default()
        }
    }

    /// The ray through a point of the view, from −1 to 1 with Y up.
    pub fn ray(&self, screen: Vec2, aspect: f32) -> Ray {
        let aside = (screen * Vec2::new(aspect, 1.0) * self.height() / 2.0).extend(0.0);
        let eye = Vec3::Z * self.distance;
        let in_view = if self.is_orthographic {
            Ray { origin: aside + eye + Vec3::Z * ORTHOGRAPHIC_BACK, direction: Vec3::NEG_Z }
        } else {
            Ray { origin: eye, direction: (aside - eye).normalize() }
        };
        let rotation = self.rotation();
        Ray { origin: self.target + rotation * in_view.origin, direction: rotation * in_view.direction }
    }
}
