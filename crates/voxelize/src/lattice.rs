//! Where a mesh lies among the cells.

use glam::{DVec3, IVec3, Vec3};

use crate::mesh::{Mesh, Up};

/// The most voxels along a side.
pub const MAX_SIZE: u32 = 1024;
/// A vertex this near a wall between cells is moved onto it, so that a model that was built of cubes comes
/// back as those cubes whatever its file rounded.
pub const SNAP: f32 = 1.0 / 256.0;

/// The size of a mesh in voxels, Z up, if its longest side is `size`.
pub fn size_in_voxels(mesh: &Mesh, size: u32, up: Up) -> [u32; 3] {
    Lattice::new(mesh, size, up).size.as_uvec3().to_array()
}

/// From a mesh's space to that of the cells, in which it is Z up and in the middle of a box from 0 to `size`.
pub struct Lattice {
    pub size: IVec3,
    up: Up,
    middle: DVec3,
    scale: f64,
}

impl Lattice {
    pub fn new(mesh: &Mesh, longest_side: u32, up: Up) -> Self {
        let min = mesh.extent.min.as_dvec3();
        let max = mesh.extent.max.as_dvec3();
        let sides = stand_up(max - min, up).abs();
        let scale =
            if sides.max_element() > 0.0 { f64::from(longest_side) / sides.max_element() } else { 0.0 };
        let size = (sides * scale - f64::from(SNAP)).ceil().as_ivec3().max(IVec3::ONE);
        Self { size, up, middle: (min + max) / 2.0, scale }
    }

    pub fn point(&self, position: Vec3) -> Vec3 {
        let from_middle = stand_up(position.as_dvec3() - self.middle, self.up);
        (from_middle * self.scale + self.size.as_dvec3() / 2.0).as_vec3()
    }

    /// A vertex, which is within the box.
    pub fn vertex(&self, position: Vec3) -> Vec3 {
        let point = self.point(position).max(Vec3::ZERO).min(self.size.as_vec3());
        let wall = (point + 0.5).as_ivec3().as_vec3();
        Vec3::select((point - wall).abs().cmple(Vec3::splat(SNAP)), wall, point)
    }
}

/// The inverse of what baking does, so that an export comes back as it was.
fn stand_up(vector: DVec3, up: Up) -> DVec3 {
    match up {
        Up::Y => DVec3::new(vector.x, -vector.z, vector.y),
        Up::Z => vector,
    }
}
