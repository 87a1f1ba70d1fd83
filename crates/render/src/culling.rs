//! What a camera can see of a mesh. A software adapter spends most of its time on vertices, so those
//! that are out of the picture or on the far side are not sent.

use std::ops::Range;

use glam::{Affine3A, Mat4, Vec3, Vec4, Vec4Swizzles};

use crate::frame::Camera;
use crate::mesh_layout::{Aabb, Chunk, FACE_ORDER, Kind};

/// Drawing this many indices that cannot be seen is quicker than one more draw call.
const SMALL_GAP: u32 = 300;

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

    /// The same in the space of a mesh that has `transform`.
    fn around(&self, transform: &Mat4) -> Self {
        let to_mesh = Mat4::from(Affine3A::from_mat4(*transform).inverse());
        let planes_to_mesh = transform.transpose();
        Self {
            sides: self.sides.map(|side| planes_to_mesh * side),
            near: planes_to_mesh * self.near,
            eye: to_mesh * self.eye,
        }
    }

    /// Whether any of a box may be in the picture.
    pub fn intersects(&self, transform: &Mat4, bounds: Aabb) -> bool {
        let planes_to_mesh = transform.transpose();
        let is_reached = |plane: Vec4| reaches_inside(bounds, planes_to_mesh * plane);
        self.sides.into_iter().all(is_reached) && is_reached(self.near)
    }

    /// The ranges of indices that hold all of a `kind` that can be seen of a mesh's chunks, rising.
    pub fn seen_ranges(&self, transform: &Mat4, chunks: &[Chunk], kind: Kind) -> Vec<Range<u32>> {
        let local = self.around(transform);
        let is_seen = |chunk: &&Chunk| local.sides.into_iter().all(|side| reaches_inside(chunk.bounds, side));
        let seen: Vec<_> =
            chunks.iter().filter(is_seen).map(|chunk| (chunk, local.faces_of(chunk.bounds))).collect();
        let mut ranges: Vec<Range<u32>> = Vec::new();
        for face in 0..FACE_ORDER.len() {
            for (chunk, _) in seen.iter().filter(|(_, faces)| faces[face]) {
                let range = &chunk.faces[kind as usize][face];
                match ranges.last_mut() {
                    _ if range.is_empty() => {}
                    Some(last) if range.start - last.end <= SMALL_GAP => last.end = range.end,
                    _ => ranges.push(range.clone()),
                }
            }
        }
        ranges
    }

    /// A number that grows with how far the middle of a box is beyond the near plane.
    pub fn depth(&self, transform: &Mat4, bounds: Aabb) -> f32 {
        self.near.dot(middle_in_world(transform, bounds))
    }

    /// For each face in [`FACE_ORDER`], whether one within a box may look at the eye.
    pub fn seen_faces(&self, transform: &Mat4, bounds: Aabb) -> [bool; 6] {
        self.around(transform).faces_of(bounds)
    }

    fn faces_of(&self, bounds: Aabb) -> [bool; 6] {
        let eye = self.eye.xyz();
        // An eye that is a direction has a W of 0, and then the box does not matter.
        let beyond_min = eye - bounds.min * self.eye.w;
        let before_max = bounds.max * self.eye.w - eye;
        FACE_ORDER.map(|face| {
            let distances = if face.is_positive() { beyond_min } else { before_max };
            distances[face.axis()] >= 0.0
        })
    }
}

fn reaches_inside(bounds: Aabb, plane: Vec4) -> bool {
    let deepest = Vec3::select(plane.xyz().cmpgt(Vec3::ZERO), bounds.max, bounds.min);
    plane.dot(deepest.extend(1.0)) >= 0.0
}

fn middle_in_world(transform: &Mat4, bounds: Aabb) -> Vec4 {
    *transform * ((bounds.min + bounds.max) / 2.0).extend(1.0)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

    use glam::{U16Vec3, vec3};
    use voxcade_voxel::Face;

    use super::*;
    use crate::mesh_layout::MeshLayout;
    use crate::mesh_layout::tests::chequers;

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
    fn the_seen_ranges_of_a_large_mesh_hold_every_triangle_in_sight_and_few_others() {
        let (triangles, palette) = chequers();
        let (layout, indices) = MeshLayout::sort(&triangles, &palette).unwrap();
        for angle in [0.0, 0.7, 2.0, 4.0] {
            let transform = at(3.0, -8.0, 4.0) * Mat4::from_rotation_y(angle) * at(-30.0, 0.0, -20.0);
            let ranges = perspective().seen_ranges(&transform, &layout.chunks, Kind::Opaque);
            let mut in_sight = 0;
            for (place, &index) in (0..).zip(&indices) {
                let vertex = triangles.vertices[index as usize];
                let point = transform.transform_point3(U16Vec3::from(vertex.position).as_vec3());
                let normal =
                    transform.transform_vector3(vertex.direction().normal().map(|n| n as f32).into());
                if point.x.abs().max(point.y.abs()) < -point.z && normal.dot(point) < 0.0 {
                    assert!(ranges.iter().any(|range| range.contains(&place)), "{angle}: {point}");
                    in_sight += 1;
                }
            }
            let drawn: usize = ranges.iter().map(|range| range.len()).sum();
            assert!(in_sight > 0 && drawn < indices.len() / 2, "{angle}: {drawn} of {}", indices.len());
        }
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
