//! What a camera can see of a mesh. A software adapter spends most of its time on vertices, so those
//! that are out of the picture or on the far side are not sent.

use glam::{Affine3A, Mat4, Vec4, Vec4Swizzles};

use crate::frame::Camera;
use crate::mesh_layout::{Aabb, FACE_ORDER};

/// The sides of a camera's view, as planes that face in.
pub struct Frustum {
    /// Left, right, bottom and top.
    sides: [Vec4; 4],
    near: Vec4,
    eye: Vec4,
}

impl Frustum {
    pub fn new(camera: &Camera) -> Self {
        let matrix = camera.matrix();
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| matrix.row(row));
        Self { sides: [w + x, w - x, w + y, w - y], near: z, eye: camera.eye() }
    }

    /// Whether any of a box may be in the picture.
    pub fn intersects(&self, transform: &Mat4, bounds: Aabb) -> bool {
        let middle = middle_in_world(transform, bounds);
        let half_size = (bounds.max - bounds.min) / 2.0;
        let reaches_inside = |plane: Vec4| {
            let reach = (transform.transpose() * plane).xyz().abs().dot(half_size);
            plane.dot(middle) + reach >= 0.0
        };
        self.sides.into_iter().all(reaches_inside) && reaches_inside(self.near)
    }

    /// A number that grows with how far the middle of a box is beyond the near plane.
    pub fn depth(&self, transform: &Mat4, bounds: Aabb) -> f32 {
        self.near.dot(middle_in_world(transform, bounds))
    }

    /// For each face in [`FACE_ORDER`], whether one within a box may look at the eye.
    pub fn seen_faces(&self, transform: &Mat4, bounds: Aabb) -> [bool; 6] {
        let to_mesh = Mat4::from(Affine3A::from_mat4(*transform).inverse());
        let eye = (to_mesh * self.eye).xyz();
        // An eye that is a direction has a W of 0, and then the box does not matter.
        let beyond_min = eye - bounds.min * self.eye.w;
        let before_max = bounds.max * self.eye.w - eye;
        FACE_ORDER.map(|face| {
            let distances = if face.is_positive() { beyond_min } else { before_max };
            distances[face.axis()] >= 0.0
        })
    }
}

fn middle_in_world(transform: &Mat4, bounds: Aabb) -> Vec4 {
    *transform * ((bounds.min + bounds.max) / 2.0).extend(1.0)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

    use glam::{Vec3, vec3};
    use voxcade_voxel::Face;

    use super::*;

    const CUBE: Aabb = Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE };

    /// From the origin along −Z. At a distance of 10 it sees 10 to each side.
    fn perspective() -> Frustum {
        Frustum::new(&Camera::perspective(Mat4::IDENTITY, FRAC_PI_2, 1.0, [1.0, 100.0]))
    }

    fn at(x: f32, y: f32, z: f32) -> Mat4 {
        Mat4::from_translation(vec3(x, y, z))
    }

    fn seen(frustum: &Frustum, transform: Mat4) -> Vec<Face> {
        let faces = FACE_ORDER.into_iter().zip(frustum.seen_faces(&transform, CUBE));
        faces.filter_map(|(face, is_seen)| is_seen.then_some(face)).collect()
    }

    #[test]
    fn a_box_is_culled_only_when_it_is_wholly_outside() {
        let frustum = perspective();
        for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            assert!(frustum.intersects(&at(11.9 * x, 11.9 * y, -10.0), CUBE));
            assert!(!frustum.intersects(&at(12.1 * x, 12.1 * y, -10.0), CUBE));
        }
        assert!(frustum.intersects(&at(0.0, 0.0, -0.1), CUBE));
        assert!(!frustum.intersects(&at(0.0, 0.0, 0.1), CUBE));
    }

    #[test]
    fn a_box_that_is_stretched_mirrored_or_turned_into_view_is_kept() {
        let frustum = Frustum::new(&Camera::orthographic(Mat4::IDENTITY, 20.0, 1.0, [1.0, 100.0]));
        let outside = at(11.2, 0.0, -10.0);
        assert!(!frustum.intersects(&outside, CUBE));
        assert!(frustum.intersects(&(outside * Mat4::from_scale(vec3(-2.0, 1.0, 1.0))), CUBE));
        assert!(frustum.intersects(&(outside * Mat4::from_rotation_z(FRAC_PI_4)), CUBE));
    }

    #[test]
    fn faces_are_seen_unless_the_eye_is_behind_all_of_them() {
        let below_and_right = at(5.0, -5.0, -10.0);
        assert_eq!(seen(&perspective(), below_and_right), [Face::PosY, Face::NegX, Face::PosZ]);
        let mirrored = below_and_right * Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
        assert_eq!(seen(&perspective(), mirrored), [Face::PosY, Face::PosX, Face::PosZ]);
        // From within the box, the wall of a hollow can be seen in any direction.
        assert_eq!(seen(&perspective(), Mat4::IDENTITY), FACE_ORDER);
    }

    #[test]
    fn without_perspective_the_same_faces_are_seen_everywhere() {
        let pose = Mat4::from_rotation_y(0.5) * Mat4::from_rotation_x(-0.5);
        let frustum = Frustum::new(&Camera::orthographic(pose, 20.0, 1.0, [1.0, 100.0]));
        for place in [at(50.0, 50.0, 50.0), at(-50.0, -50.0, -50.0)] {
            assert_eq!(seen(&frustum, place), [Face::PosY, Face::PosX, Face::PosZ]);
        }
    }
}
