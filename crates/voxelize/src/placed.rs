//! A surface with its vertices among the cells.

use glam::{DVec3, IVec3, Vec3, Vec3A};

use crate::lattice::{Lattice, SNAP};
use crate::mesh::Surface;
use crate::triangle::{CellBox, Triangle};

pub struct Placed<'a> {
    pub surface: &'a Surface,
    vertices: Vec<Vec3A>,
}

impl<'a> Placed<'a> {
    pub fn new(surface: &'a Surface, lattice: &Lattice) -> Self {
        let vertices = surface.positions.iter().map(|&position| lattice.vertex(position).into()).collect();
        Self { surface, vertices }
    }

    #[inline]
    fn corners(&self, index: usize) -> [Vec3A; 3] {
        let [a, b, c] = self.surface.triangles[index];
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    #[inline]
    pub fn triangle(&self, index: usize) -> Triangle {
        Triangle(self.corners(index).map(Vec3::from))
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (0..self.surface.triangles.len()).map(|index| self.triangle(index))
    }

    /// About how many cells its triangles cross, counting a cell once for each.
    pub fn crossed_cells(&self) -> f64 {
        let mut sums = DVec3::ZERO;
        for index in 0..self.surface.triangles.len() {
            let [a, b, c] = self.corners(index);
            let shadows = (b - a).cross(c - a).abs() / 2.0;
            let edges = a.max(b).max(c) - a.min(b).min(c);
            sums += (shadows + edges).as_dvec3();
        }
        sums.element_sum()
    }

    /// The cells that a triangle may touch, in a lattice of this size. One that lies in a wall between two
    /// cells belongs to the cell behind it.
    #[inline]
    pub fn cells(&self, index: usize, size: IVec3) -> CellBox {
        let [a, b, c] = self.corners(index);
        let near = a.min(b).min(c);
        let far = a.max(b).max(c);
        // No vertex is nearer to a wall than this, unless it is in it.
        let mut cells = CellBox { min: cell_of(near), max: cell_of(far + (1.0 - SNAP / 2.0)) - 1 };
        let is_in_wall = cells.min.cmpgt(cells.max);
        if is_in_wall.any() {
            let looks_up = self.triangle(index).normal().cmpgt(Vec3::ZERO);
            let behind = IVec3::select(looks_up, cells.max, cells.min).clamp(IVec3::ZERO, size - 1);
            cells.min = IVec3::select(is_in_wall, behind, cells.min);
            cells.max = IVec3::select(is_in_wall, behind, cells.max);
        }
        cells
    }
}

/// For a point that is not negative. It is much quicker than a cast, which checks its range.
#[inline]
fn cell_of(point: Vec3A) -> IVec3 {
    // In a float of this size, the bits from the thirteenth up count whole cells.
    const OFFSET: f32 = 2048.0;
    let bits = (point + OFFSET).to_array().map(|sum| (sum.to_bits() - OFFSET.to_bits()) as i32);
    IVec3::from(bits) >> 12
}
