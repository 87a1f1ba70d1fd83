//! The shell: a voxel in every cell that a triangle touches, so that no path leads through a closed surface.
//!
//! Each cell takes the colour of one point of one triangle, and so flat colours stay exact. The part is cut
//! into slabs of a few layers, which are filled side by side.

use glam::{I16Vec3, IVec3, Vec3};
use rayon::prelude::*;

use crate::mesh::Surface;
use crate::placed::Placed;
use crate::run::{self, Run};
use crate::triangle::{CellBox, Outline, Triangle, centre};

const SLAB_LAYERS: i32 = 16;
/// A triangle no wider than this many cells, and within two along each axis, competes only for the cell of
/// its middle.
const SMALL: f32 = 1.5;

#[derive(Clone, Copy)]
struct TriangleId {
    surface: u32,
    index: u32,
}

/// A triangle in the list of a slab, with the corners of its box of cells.
#[derive(Clone, Copy)]
struct Listed {
    id: TriangleId,
    min: I16Vec3,
    max: I16Vec3,
}

impl Listed {
    /// Whether it has at most two cells along each axis.
    fn is_narrow(&self) -> bool {
        (self.max - self.min).max_element() < 2
    }

    fn cells_in(&self, slab: &Slab) -> CellBox {
        let min = IVec3::from(self.min);
        let max = IVec3::from(self.max);
        CellBox { min: min.with_z(min.z.max(slab.cells.min.z)), max: max.with_z(max.z.min(slab.cells.max.z)) }
    }
}

/// The triangles of a part, by the slabs that they reach into.
pub struct Shell<'a> {
    surfaces: &'a [Placed<'a>],
    slabs: Vec<Vec<Listed>>,
    /// Whether all triangles look alike, so that it does not matter which of them gets a cell.
    is_plain: bool,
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
            for index in 0..placed.surface.triangles.len() as u32 {
                let cells = placed.cells(index as usize, lattice_size);
                all_cells = all_cells.union(cells);
                let id = TriangleId { surface, index };
                let listed = Listed { id, min: cells.min.as_i16vec3(), max: cells.max.as_i16vec3() };
                for slab in cells.min.z / SLAB_LAYERS..cells.max.z / SLAB_LAYERS + 1 {
                    slabs[slab as usize].push(listed);
                }
            }
        }
        let first = surfaces[0].surface.plain_swatch();
        let is_plain =
            first.is_some() && surfaces.iter().all(|placed| placed.surface.plain_swatch() == first);
        Self { surfaces, slabs, is_plain, cells: all_cells }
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

    fn fill(&self, slab: &mut Slab, triangles: &[Listed]) {
        let placed = |listed: &Listed| &self.surfaces[listed.id.surface as usize];
        let is_small = |listed: &Listed| listed.is_narrow() && !placed(listed).surface.may_be_cut_out();
        for listed @ &Listed { id, .. } in triangles {
            if !is_small(listed) {
                let triangle = placed(listed).triangle(id.index as usize);
                slab.add_large(&triangle, id, listed.cells_in(slab), placed(listed).surface);
            } else if !self.is_plain {
                slab.add_small(listed, placed(listed));
            }
        }
        for listed in triangles.iter().filter(|listed| is_small(listed)) {
            slab.fill_gaps(listed.id, listed.cells_in(slab), placed(listed));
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

    fn add_small(&mut self, listed: &Listed, placed: &Placed) {
        let id = listed.id;
        let cells = listed.cells_in(self);
        let triangle = placed.triangle(id.index as usize);
        if (triangle.max() - triangle.min()).max_element() > SMALL {
            return self.add_large(&triangle, id, cells, placed.surface);
        }
        let middle = triangle.point(Vec3::splat(1.0 / 3.0));
        let cell = middle.as_ivec3().clamp(listed.min.into(), listed.max.into());
        if (cells.min.z..=cells.max.z).contains(&cell.z) {
            self.claim(cell, id, rank(middle - centre(cell), triangle.normal().normalize_or_zero()));
        }
    }

    /// Claims the empty ones among at most two cells along each axis. Most are taken, or far from the
    /// triangle's plane. It looks at eight even if some are the same, since a loop that varies is slower.
    fn fill_gaps(&mut self, id: TriangleId, cells: CellBox, placed: &Placed) {
        let first = self.cells.index(cells.min);
        let steps = ((cells.max - cells.min) * self.cells.strides()).as_usizevec3();
        let mut gaps =
            corners_where(|[x, y, z]| self.numbers[first + x * steps.x + y * steps.y + z * steps.z] == 0);
        gaps &= distinct_corners(cells);
        if gaps == 0 {
            return;
        }
        let triangle = placed.triangle(id.index as usize);
        let ends = [cells.min, cells.max];
        let (normal, reach) = triangle.plane_reach();
        let heights = ends.map(|cell| (centre(cell) - triangle.0[0]) * normal);
        gaps &= corners_where(|[x, y, z]| (heights[x].x + heights[y].y + heights[z].z).abs() <= reach);
        while gaps != 0 {
            let [x, y, z] = sides_of(gaps.trailing_zeros() as usize);
            gaps &= gaps - 1;
            let cell = IVec3::new(ends[x].x, ends[y].y, ends[z].z);
            if triangle.has_corner_in(cell) || Outline::touches(&triangle, cell) {
                self.claim(cell, id, f32::INFINITY);
            }
        }
    }
}

/// A bit for each of a box's eight corners.
fn corners_where(holds: impl Fn([usize; 3]) -> bool) -> u8 {
    (0..8).map(|corner| u8::from(holds(sides_of(corner))) << corner).sum()
}

/// A bit for each corner that is not the same cell as an earlier one.
fn distinct_corners(cells: CellBox) -> u8 {
    let unless_flat =
        |axis: usize, low_side: u8| if cells.min[axis] == cells.max[axis] { low_side } else { u8::MAX };
    unless_flat(0, 0b0101_0101) & unless_flat(1, 0b0011_0011) & unless_flat(2, 0b0000_1111)
}

/// For each axis, 0 if one of a box's eight corners is on its low side, and else 1.
fn sides_of(corner: usize) -> [usize; 3] {
    [corner & 1, corner >> 1 & 1, corner >> 2]
}
