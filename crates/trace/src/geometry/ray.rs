//! Rays, and what they hit.

use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    /// Nothing beyond this distance counts. Casting shortens it to what is hit.
    pub far: f32,
}

impl Ray {
    #[inline]
    pub fn endless(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, far: f32::MAX }
    }

    #[inline]
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

/// The low bits of a tag hold the axis that the ray last stepped along, or this if it has not stepped.
pub const NO_AXIS: u32 = 3;
/// The next three hold its octant.
pub const OCTANT_SHIFT: u32 = 2;
/// Whether it has started within glass, and so goes on until that ends.
pub const IN_GLASS: u32 = 1 << 5;
/// The rest is the ray's index.
pub const INDEX_SHIFT: u32 = 6;
/// The bits for each axis of a packed cell.
pub const CELL_BITS: u32 = 10;

/// A ray's stop in a part, as that part's field of reaches sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub part: u32,
    pub tag: u32,
    /// Packed, and mirrored as the octant says.
    pub cell: u32,
    pub distance: f32,
}
