//! The shell: a voxel in every cell that a triangle touches, so that no path leads through a closed surface.
//!
//! Each cell takes the colour of one point of one triangle, and so flat colours stay exact. The part is cut
//! into slabs of a few layers, which fit a cache and are filled side by side.

use glam::{IVec3, Vec3};
use rayon::prelude::*;

use crate::mesh::Surface;
use crate::run::{self, Run};
use crate::triangle::{CellBox, Outline, Triangle, centre};

const SLAB_LAYERS: i32 = 4;
/// A triangle no wider than this many cells competes only for the cell of its middle.
const SMALL: f32 = 1.5;

/// A surface with its vertices among the cells.
pub struct Placed<'a> {
    pub surface: &'a Surface,
    pub vertices: Vec<Vec3>,
}

impl Placed<'_> {
    #[inline]
    fn triangle(&self, index: usize) -> Triangle {
        Triangle(self.surface.triangles[index].map(|vertex| self.vertices[vertex as usize]))
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (0..self.surface.triangles.len()).map(|index| self.triangle(index))
    }
}

#[derive(Clone, Copy)]
struct TriangleId {
    surface: u32,
    index: u32,
}

/// The triangles of a part, by the slabs that they reach into.
pub struct Shell<'a> {
    surfaces: &'a [Placed<'a>],
    lattice_size: IVec3,
    slabs: Vec<Vec<TriangleId>>,
    /// Around all the triangles.
    pub cells: CellBox,
}

/// The triangle that colours a cell so far.
struct Claim {
    cell: IVec3,
    triangle: TriangleId,
    /// The lowest wins.
    rank: f32,
}

struct Slab<'a> {
    cells: CellBox,
    /// For each cell, 0 or the number of its claim from 1.
    numbers: &'a mut [u32],
    claims: Vec<Claim>,
}

impl<'a> Shell<'a> {
    /// The surfaces have at least one triangle.
    pub fn new(surfaces: &'a [Placed<'a>], lattice_size: IVec3) -> Self {
        let mut slabs = vec![Vec::new(); (lattice_size.z / SLAB_LAYERS + 1) as usize];
        let mut all_cells = CellBox { min: IVec3::MAX, max: IVec3::MIN };
        for (surface, placed) in (0..).zip(surfaces) {
            for (index, triangle) in (0..).zip(placed.triangles()) {
                let cells = triangle.cells(lattice_size);
                all_cells = all_cells.union(cells);
                for slab in cells.min.z / SLAB_LAYERS..=cells.max.z / SLAB_LAYERS {
                    slabs[slab as usize].push(TriangleId { surface, index });
                }
            }
        }
        Self { surfaces, lattice_size, slabs, cells: all_cells }
    }

    /// In order of Z, then Y, then X.
    pub fn runs(&self) -> Vec<Run> {
        let size = self.cells.size();
        let new_numbers = || vec![0; (size.x * size.y * SLAB_LAYERS) as usize];
        let slabs = self.slabs.par_iter().enumerate().filter(|(_, triangles)| !triangles.is_empty());
        let runs = slabs.map_init(new_numbers, |numbers, (index, triangles)| {
            let mut cells = self.cells;
            cells.min.z = index as i32 * SLAB_LAYERS;
            cells.max.z = cells.min.z + SLAB_LAYERS - 1;
            let mut slab = Slab { cells, numbers, claims: Vec::new() };
            self.fill(&mut slab, triangles);
            self.paint(slab)
        });
        runs.collect::<Vec<_>>().concat()
    }

    fn fill(&self, slab: &mut Slab, triangles: &[TriangleId]) {
        let mut straddling = Vec::new();
        for &id in triangles {
            let placed = &self.surfaces[id.surface as usize];
            let triangle = placed.triangle(id.index as usize);
            let whole = triangle.cells(self.lattice_size);
            let cells = CellBox { min: whole.min.max(slab.cells.min), max: whole.max.min(slab.cells.max) };
            let is_small = (triangle.max() - triangle.min()).max_element() <= SMALL;
            if !is_small || placed.surface.may_be_cut_out() {
                slab.add_large(&triangle, id, cells, placed.surface);
                continue;
            }
            let middle = triangle.point(Vec3::splat(1.0 / 3.0));
            let cell = middle.as_ivec3().clamp(whole.min, whole.max);
            if (cells.min.z..=cells.max.z).contains(&cell.z) {
                slab.claim(cell, id, rank(middle - centre(cell), triangle.normal().normalize_or_zero()));
            }
            if whole.min != whole.max {
                straddling.push((triangle, id, cells));
            }
        }
        // By now most cells of a fine mesh are taken, and need no test.
        for (triangle, id, cells) in &straddling {
            slab.fill_gaps(triangle, *id, *cells);
        }
    }

    /// Leaves the slab's numbers at 0 for the next.
    fn paint(&self, slab: Slab) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut order: Vec<u32> =
            slab.claims.iter().map(|claim| slab.cells.index(claim.cell) as u32).collect();
        order.sort_unstable();
        let mut last_surface = None;
        let mut plain_swatch = None;
        for index in order {
            let number = std::mem::take(&mut slab.numbers[index as usize]);
            let Claim { cell, triangle: id, .. } = slab.claims[number as usize - 1];
            let placed = &self.surfaces[id.surface as usize];
            if last_surface != Some(id.surface) {
                last_surface = Some(id.surface);
                plain_swatch = placed.surface.plain_swatch();
            }
            let swatch = plain_swatch.unwrap_or_else(|| {
                let weights = placed.triangle(id.index as usize).nearest(centre(cell));
                placed.surface.swatch(id.index as usize, weights)
            });
            run::push(&mut runs, Run::new(cell, 1, swatch));
        }
        runs
    }
}

/// How poorly a point stands for a cell, from its offset to the cell's centre. The best lies straight above
/// or below the centre, and furthest out, so that a decal covers the wall behind it.
fn rank(offset: Vec3, normal: Vec3) -> f32 {
    let outward = offset.dot(normal);
    (offset - normal * outward).length() - outward
}

impl Slab<'_> {
    #[inline]
    fn claim(&mut self, cell: IVec3, triangle: TriangleId, rank: f32) {
        let number = &mut self.numbers[self.cells.index(cell)];
        if *number == 0 {
            self.claims.push(Claim { cell, triangle, rank });
            *number = self.claims.len() as u32;
        } else if rank < self.claims[*number as usize - 1].rank {
            self.claims[*number as usize - 1] = Claim { cell, triangle, rank };
        }
    }

    fn add_large(&mut self, triangle: &Triangle, id: TriangleId, cells: CellBox, surface: &Surface) {
        let outline = Outline::new(triangle);
        let normal = triangle.normal().normalize_or_zero();
        for z in cells.min.z..=cells.max.z {
            for y in outline.rows(cells, z) {
                for x in outline.columns(cells, y, z) {
                    let cell = IVec3::new(x, y, z);
                    let weights = triangle.nearest(centre(cell));
                    if surface.may_be_cut_out() && surface.is_cut_out(id.index as usize, weights) {
                        continue;
                    }
                    self.claim(cell, id, rank(triangle.point(weights) - centre(cell), normal));
                }
            }
        }
    }

    fn fill_gaps(&mut self, triangle: &Triangle, id: TriangleId, cells: CellBox) {
        for z in cells.min.z..cells.max.z + 1 {
            for y in cells.min.y..cells.max.y + 1 {
                for x in cells.min.x..cells.max.x + 1 {
                    let cell = IVec3::new(x, y, z);
                    if self.numbers[self.cells.index(cell)] == 0 && Outline::touches(triangle, cell) {
                        self.claim(cell, id, f32::INFINITY);
                    }
                }
            }
        }
    }
}
