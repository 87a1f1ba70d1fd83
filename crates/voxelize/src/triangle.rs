//! One triangle among the cells: which of them it touches, and where it is nearest to one.
//!
//! A triangle touches a cell unless one of 13 directions separates them: the three axes, its normal, and
//! each of its edges crossed with each axis. Along a row of cells each of those tests is linear, so it gives
//! an interval, and a long thin triangle costs no more than the cells that it touches.

use std::ops::RangeInclusive;

use glam::{DVec3, IVec3, Vec3};

/// A cell's edges are bevelled by this much, so that a triangle that only grazes one does not touch it.
const BEVEL: f64 = 1e-5;
/// A cell's walls reach this much further, so that no rounding lets a triangle slip between two cells.
const OVERLAP: f64 = 1e-9;
/// More than any rounding in a first, rough test.
const SLACK: f32 = 1e-3;

/// The corners are in the space of the cells, where none is negative.
#[derive(Clone, Copy)]
pub struct Triangle(pub [Vec3; 3]);

/// A box of cells. Both corners are in it.
#[derive(Clone, Copy)]
pub struct CellBox {
    pub min: IVec3,
    pub max: IVec3,
}

impl CellBox {
    pub fn size(self) -> IVec3 {
        self.max - self.min + 1
    }

    pub fn volume(self) -> u64 {
        self.size().as_u64vec3().element_product()
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// How much [`Self::index`] grows with a step along each axis.
    pub fn strides(self) -> IVec3 {
        let size = self.size();
        IVec3::new(1, size.x, size.x * size.y)
    }

    /// The place of a cell, with X changing fastest.
    pub fn index(self, cell: IVec3) -> usize {
        let size = self.size();
        let offset = cell - self.min;
        (offset.x + size.x * (offset.y + size.y * offset.z)) as usize
    }
}

pub fn centre(cell: IVec3) -> Vec3 {
    cell.as_vec3() + 0.5
}

impl Triangle {
    /// Twice as long as the triangle's area.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    pub fn min(&self) -> Vec3 {
        self.0[0].min(self.0[1]).min(self.0[2])
    }

    pub fn max(&self) -> Vec3 {
        self.0[0].max(self.0[1]).max(self.0[2])
    }

    /// Whether one of its corners is within a cell, and in none of its walls.
    #[inline]
    pub fn has_corner_in(&self, cell: IVec3) -> bool {
        let [a, b, c] = self.0.map(|corner| (corner - centre(cell)).abs().max_element());
        a.min(b).min(c) < 0.5 - SLACK
    }

    /// Its normal, and how far along that from its first corner the centre of a cell that it touches can be.
    #[inline]
    pub fn plane_reach(&self) -> (Vec3, f32) {
        let [a, b, c] = self.0;
        let normal = self.normal();
        // The normal of a sliver is mostly rounding, so its corners need not be level along it.
        let tilt = (b - a).dot(normal).abs() + (c - a).dot(normal).abs();
        (normal, normal.abs().element_sum() * (0.5 + SLACK) + tilt)
    }

    /// The weights of the corners at the triangle's nearest point to `point`.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        let [a, b, c] = self.0.map(|corner| corner - point);
        let normal = self.normal();
        let areas = Vec3::new(normal.dot(b.cross(c)), normal.dot(c.cross(a)), normal.dot(a.cross(b)));
        if areas.min_element() >= 0.0 && areas.element_sum() > f32::MIN_POSITIVE {
            return areas / areas.element_sum();
        }
        let corners = [a, b, c];
        let mut weights = Vec3::X;
        let mut least_distance = f32::INFINITY;
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let edge = corners[to] - corners[from];
            let along =
                (-corners[from].dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let distance = (corners[from] + edge * along).length_squared();
            if distance < least_distance {
                least_distance = distance;
                weights = Vec3::AXES[from] * (1.0 - along) + Vec3::AXES[to] * along;
            }
        }
        weights
    }

    pub fn point(&self, weights: Vec3) -> Vec3 {
        self.0[0] * weights.x + self.0[1] * weights.y + self.0[2] * weights.z
    }
}

/// The cells that one direction does not separate from a triangle: those whose low corner has a dot product
/// with it from `low` to `high`.
#[derive(Clone, Copy)]
struct Band {
    direction: DVec3,
    low: f64,
    high: f64,
}

impl Band {
    /// `ends` are the triangle's corners that lie furthest apart in that direction.
    #[inline]
    fn new(direction: DVec3, ends: [DVec3; 2]) -> Self {
        let [first, second] = ends.map(|end| direction.dot(end - 0.5));
        let sides = direction.abs();
        let reach = (0.5 - BEVEL) * sides.element_sum() + (BEVEL + OVERLAP) * sides.max_element();
        Self { direction, low: first.min(second) - reach, high: first.max(second) + reach }
    }

    fn holds(&self, cell: DVec3) -> bool {
        (self.low..=self.high).contains(&self.direction.dot(cell))
    }
}

/// Tells which of the cells in its box a triangle touches.
pub struct Outline {
    /// The first three have no X.
    bands: [Band; 10],
}

impl Outline {
    pub fn new(triangle: &Triangle) -> Self {
        let corners = triangle.0.map(Vec3::as_dvec3);
        let band = |index| if index < 9 { edge_band(&corners, index) } else { plane_band(&corners) };
        Self { bands: std::array::from_fn(band) }
    }

    /// Tests one cell, and works out no more than it must.
    #[inline]
    pub fn touches(triangle: &Triangle, cell: IVec3) -> bool {
        let corners = triangle.0.map(Vec3::as_dvec3);
        let cell = cell.as_dvec3();
        plane_band(&corners).holds(cell) && (0..9).all(|index| edge_band(&corners, index).holds(cell))
    }

    /// The rows of `cells` in which it may touch any, in one layer.
    pub fn rows(&self, cells: CellBox, z: i32) -> RangeInclusive<i32> {
        narrow(&self.bands[..3], 1, IVec3::new(0, 0, z), cells)
    }

    /// Those of `cells` that it touches in one row.
    pub fn columns(&self, cells: CellBox, y: i32, z: i32) -> RangeInclusive<i32> {
        narrow(&self.bands[3..], 0, IVec3::new(0, y, z), cells)
    }
}

#[inline]
fn plane_band([a, b, c]: &[DVec3; 3]) -> Band {
    Band::new((b - a).cross(c - a), [*a, *a])
}

/// One of the nine: each edge in turn with X, then with Y, then with Z.
#[inline]
fn edge_band(corners: &[DVec3; 3], index: usize) -> Band {
    let [from, to, opposite] = [0, 1, 2].map(|step| corners[(index + step) % 3]);
    Band::new((to - from).cross(DVec3::AXES[index / 3]), [from, opposite])
}

/// The steps along an axis from `start` that stay within `cells` and within all the bands.
fn narrow(bands: &[Band], axis: usize, start: IVec3, cells: CellBox) -> RangeInclusive<i32> {
    let mut first = f64::from(cells.min[axis]);
    let mut last = f64::from(cells.max[axis]);
    for band in bands {
        let slope = band.direction[axis];
        let offset = band.direction.dot(start.as_dvec3());
        if slope != 0.0 {
            let [from, to] = [band.low, band.high].map(|end| (end - offset) / slope);
            first = first.max(from.min(to));
            last = last.min(from.max(to));
        } else if !band.holds(start.as_dvec3()) {
            last = -1.0;
        }
    }
    first.ceil() as i32..=last.floor() as i32
}
