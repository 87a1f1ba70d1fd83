//! Where a picture is taken from, and through what lens.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use crate::directions::in_disc;
use crate::geometry::Ray;
use crate::model::{box_around, corners_of};

/// At full aperture, the radius of a point's blur for each unit that it lies out of focus.
const WIDEST_BLUR: f32 = 0.1;

/// It looks at a target. The angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// What is in the middle of the picture.
    pub target: Vec3,
    /// Anticlockwise from above. At 0 the camera is on the target's +Z side.
    pub yaw: f32,
    /// Above the horizon.
    pub pitch: f32,
    /// How much of the scene the picture is high, at the target.
    pub height: f32,
    /// From the picture's top to its bottom. With none, there is no perspective.
    pub field_of_view: Option<f32>,
    /// From 0, where everything is sharp, to 1.
    pub aperture: f32,
    /// How far behind the target things are sharp.
    pub focus: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            target: Vec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            height: 1.0,
            field_of_view: None,
            aperture: 0.0,
            focus: 0.0,
        }
    }
}

impl Camera {
    /// From its own axes, where it looks down Z, to the scene's.
    pub fn rotation(&self) -> Mat3 {
        Mat3::from_rotation_y(self.yaw.to_radians()) * Mat3::from_rotation_x(-self.pitch.to_radians())
    }

    /// How much higher the view gets for each unit further away.
    fn widening(&self) -> f32 {
        self.field_of_view.map_or(0.0, |degrees| 2.0 * libm::tanf(degrees.to_radians() / 2.0))
    }

    /// With the target and height at which `points` just fit, at every yaw, a picture that is `aspect` times
    /// as wide as high.
    #[must_use]
    pub fn fitted(self, points: impl Iterator<Item = Vec3> + Clone, aspect: f32) -> Self {
        let [low, high] = box_around(points.clone());
        let target = low.midpoint(high);
        let (sin, cos) = libm::sincosf(self.pitch.to_radians());
        let slopes = Vec2::new(aspect, 1.0) * self.widening() / 2.0;
        let mut height = 0.0f32;
        for point in points {
            let radius = (point - target).xz().length();
            let rise = point.y - target.y;
            // On the point's circle, the furthest that it gets towards each side of the view.
            let aside = radius * Vec2::new(1.0, slopes.x * cos).length() + slopes.x * rise * sin;
            let up = radius * (slopes.y * cos - sin).abs() + rise * (slopes.y * sin + cos);
            let down = radius * (slopes.y * cos + sin).abs() + rise * (slopes.y * sin - cos);
            height = height.max(2.0 * (aside / aspect).max(up).max(down));
        }
        if height > 0.0 { Self { target, height, ..self } } else { self }
    }
}

/// A camera that makes rays.
pub(crate) struct Lens {
    target: Vec3,
    rotation: Mat3,
    /// The width and height of the picture, at the target.
    size: Vec2,
    /// The reciprocal of the eye's distance from the target, or 0 without perspective.
    nearness: f32,
    /// How far in front of the target rays start.
    start: f32,
    focus: f32,
    blur: f32,
}

impl Lens {
    /// For a scene between `bounds`, whose (0, 0, 0) is the camera's `zero`.
    pub fn new(camera: &Camera, aspect: f32, zero: Vec3, [low, high]: [Vec3; 2]) -> Self {
        let rotation = camera.rotation();
        let target = camera.target - zero;
        let nearness = camera.widening() / camera.height;
        let in_front = corners_of(low, high).map(|corner| (corner - target).dot(rotation.z_axis));
        Self {
            target,
            rotation,
            size: Vec2::new(aspect, 1.0) * camera.height,
            nearness,
            start: in_front.into_iter().fold(0.0, f32::max).min(1.0 / nearness),
            focus: camera.focus,
            blur: camera.aperture * WIDEST_BLUR,
        }
    }

    /// The ray through a point of the picture, from (0, 0) at its top left to (1, 1).
    #[inline]
    pub fn ray(&self, point: Vec2, random: Vec2) -> Ray {
        let at_target = (point - 0.5) * Vec2::new(self.size.x, -self.size.y);
        let mut slope = at_target * self.nearness;
        let in_focus = at_target + slope * self.focus;
        if self.blur > 0.0 {
            slope += in_disc(random) * self.blur;
        }
        let origin = (in_focus - slope * (self.start + self.focus)).extend(self.start);
        Ray::endless(self.target + self.rotation * origin, self.rotation * slope.extend(-1.0).normalize())
    }

    /// How far behind the target a point is.
    pub fn depth_of(&self, point: Vec3) -> f32 {
        (self.target - point).dot(self.rotation.z_axis)
    }
}
