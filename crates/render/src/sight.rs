//! What a camera can see of a mesh. A software adapter spends most of its time on vertices, so those
//! that are out of the picture or on the far side are not sent.

use glam::{Affine3A, Mat4, Vec3, Vec4, Vec4Swizzles};

use crate::Camera;

/// The order of the faces in a mesh's indices, by their numbers: −Y, −Z, +Y, +X, −X, +Z. What a camera
/// above and behind cannot see is at the ends, so one range holds all that it can.
pub const FACE_ORDER: [usize; 6] = [3, 5, 2, 0, 1, 4];

pub struct Sight {
    /// The left, right, bottom, top and near sides of the view, facing in.
    planes: [Vec4; 5],
    eye: Vec4,
}

impl Sight {
    pub fn new(camera: &Camera) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| camera.matrix().row(row));
        Self { planes: [w + x, w - x, w + y, w - y, z], eye: camera.eye() }
    }

    /// Whether any of a box may be in the picture.
    pub fn reaches(&self, transform: &Mat4, [low, high]: [Vec3; 2]) -> bool {
        let (middle, half) = (*transform * ((low + high) / 2.0).extend(1.0), (high - low) / 2.0);
        self.planes
            .iter()
            .all(|plane| plane.dot(middle) + (transform.transpose() * *plane).xyz().abs().dot(half) >= 0.0)
    }

    /// How far the middle of a box is beyond the near side of the view.
    pub fn depth(&self, transform: &Mat4, [low, high]: [Vec3; 2]) -> f32 {
        self.planes[4].dot(*transform * ((low + high) / 2.0).extend(1.0))
    }

    /// For each face in [`FACE_ORDER`], whether one within a box may look at the eye.
    pub fn faces(&self, transform: &Mat4, [low, high]: [Vec3; 2]) -> [bool; 6] {
        let eye = (Mat4::from(Affine3A::from_mat4(*transform).inverse()) * self.eye).xyz();
        let (beyond_low, before_high) = (eye - low * self.eye.w, high * self.eye.w - eye);
        FACE_ORDER.map(|face| if face % 2 == 0 { beyond_low[face / 2] } else { before_high[face / 2] } >= 0.0)
    }
}
