//! Where the voxels are, and what a ray hits first. The modules are listed from the bottom up.

mod bricks;
mod ray;

mod reach;

mod part;

mod assemble;
mod march;
mod tree;

#[cfg(test)]
mod tests;

use fearless_simd::Level;
use glam::{UVec3, Vec3};
pub use part::{Part, STEPS, Surface};
pub use ray::{Hit, Ray};

use self::march::{BATCH, Batch};
use self::ray::{CELL_BITS, IN_GLASS, INDEX_SHIFT, NO_AXIS, OCTANT_SHIFT};
use self::reach::mirrored_axes;
use self::tree::{Content, Node};
use crate::model::{Model, TooLarge};

/// Where one part's glass ends on another part, the ray must find that part and not the gap between them.
const GLASS_OVERLAP: f32 = 0.01;
/// Of two parts with faces in one plane, the first wins. Rounding would speckle them.
const TIE: f32 = 1e-3;

pub struct Geometry {
    pub parts: Vec<Part>,
    /// The point of the model that is (0, 0, 0) here.
    pub zero: Vec3,
    root: Node,
}

/// The memory that one thread casts rays with.
pub struct Caster {
    batch: Box<Batch>,
    /// The indices of the rays that have reached each node on the way down the tree, one list after another.
    chosen: Vec<u32>,
    /// For each ray of the last cast.
    pub hits: Vec<Option<Hit>>,
}

impl Geometry {
    pub fn new(model: &Model) -> Result<Self, TooLarge> {
        let (mut parts, zero) = assemble::assemble(model)?;
        let root = Node::over(&mut parts, 0);
        Ok(Self { parts, zero, root })
    }

    /// Corners around all voxels, with some cells to spare.
    pub fn bounds(&self) -> [Vec3; 2] {
        if self.parts.is_empty() { [Vec3::ZERO, Vec3::ONE] } else { self.root.bounds }
    }

    /// There is none if the ray has started within a solid voxel.
    #[inline]
    pub fn surface(&self, ray: &Ray, hit: Hit) -> Option<Surface<'_>> {
        let axis = hit.tag & NO_AXIS;
        if axis == NO_AXIS {
            return None;
        }
        let part = &self.parts[hit.part as usize];
        let octant = hit.tag >> OCTANT_SHIFT;
        let seen =
            UVec3::new(hit.cell, hit.cell >> CELL_BITS, hit.cell >> (2 * CELL_BITS)) % (1 << CELL_BITS);
        let cell = UVec3::select(mirrored_axes(octant), part.volume.bricks.size() - 1 - seen, seen);
        let side = 2 * axis + (!octant >> axis & 1);
        Some(part.surface(cell, side as usize, ray.at(hit.distance)))
    }
}

impl Caster {
    pub fn new() -> Self {
        Self::with(Level::new())
    }

    fn with(level: Level) -> Self {
        Self { batch: Batch::new(level), chosen: Vec::new(), hits: Vec::new() }
    }

    /// Finds the nearest hit of each ray.
    pub fn cast(&mut self, geometry: &Geometry, rays: &mut [Ray]) {
        self.hits.clear();
        self.hits.resize(rays.len(), None);
        self.chosen.clear();
        self.chosen.extend(0..rays.len() as u32);
        self.visit(geometry, &geometry.root, rays, 0);
    }

    /// Casts the rays that are chosen from `first` on.
    fn visit(&mut self, geometry: &Geometry, node: &Node, rays: &mut [Ray], first: usize) {
        let end = self.chosen.len();
        match &node.content {
            Content::Parts(indices) => {
                for index in indices.clone() {
                    self.march(&geometry.parts[index], index as u32, rays, first);
                }
            }
            Content::Halves(halves) => {
                for half in halves.iter() {
                    for place in first..end {
                        let index = self.chosen[place];
                        if half.meets(&rays[index as usize]) {
                            self.chosen.push(index);
                        }
                    }
                    if self.chosen.len() > end {
                        self.visit(geometry, half, rays, end);
                    }
                    self.chosen.truncate(end);
                }
            }
        }
    }

    fn march(&mut self, part: &Part, part_index: u32, rays: &mut [Ray], first: usize) {
        for chosen in self.chosen[first..].chunks(BATCH) {
            for hit in self.batch.march(part, part_index, rays, chosen) {
                let index = (hit.tag >> INDEX_SHIFT) as usize;
                let overlap = if hit.tag & IN_GLASS == 0 { 0.0 } else { GLASS_OVERLAP };
                if hit.distance + overlap < rays[index].far {
                    rays[index].far = hit.distance + overlap - TIE;
                    self.hits[index] = Some(hit);
                }
            }
        }
    }
}
