//! Takes many rays through one part, with the widest vector instructions that the processor has.
//!
//! All rays make one leap, then those that go on are packed together for the next. So no lane idles
//! while another finishes, no branch depends on a ray, and many reads from memory are under way at once.
//! Every width does the same arithmetic, and finds the same hits to the last bit.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::part::Part;
use super::ray::{CELL_BITS, Hit, IN_GLASS, INDEX_SHIFT, NO_AXIS, OCTANT_SHIFT, Ray};
use super::reach::{GLASS, SOLID};

/// The rays of a batch. With more, it would not stay in the nearest cache.
pub const BATCH: usize = 512;
/// With room for a whole vector after the last ray.
type Column<T> = [T; BATCH + 16];
/// No direction is flatter than this along an axis, so that it can be divided by.
pub const FLATTEST: f32 = 1e-20;

/// Rays, a column for each of their numbers. Once they have entered a part, they are in its mirrored cells.
#[repr(C, align(64))]
pub struct Batch {
    origin: [Column<f32>; 3],
    direction: [Column<f32>; 3],
    cell: [Column<f32>; 3],
    distance: Column<f32>,
    far: Column<f32>,
    tag: Column<u32>,
    /// Where to read the cell's reach.
    brick: Column<u32>,
    within_brick: Column<u32>,
    reach: Column<u32>,
    hit_tag: Column<u32>,
    hit_cell: Column<u32>,
    hit_distance: Column<f32>,
    rays: usize,
    hits: usize,
    level: Level,
}

/// As many rays as a vector has lanes.
struct Lanes<S: Simd> {
    origin: [S::f32s; 3],
    direction: [S::f32s; 3],
    cell: [S::f32s; 3],
    distance: S::f32s,
    far: S::f32s,
    tag: S::u32s,
}

impl Batch {
    pub fn new(level: Level) -> Box<Self> {
        let floats = [0.0; _];
        let integers = [0; _];
        Box::new(Self {
            origin: [floats; 3],
            direction: [floats; 3],
            cell: [floats; 3],
            distance: floats,
            far: floats,
            tag: integers,
            brick: integers,
            within_brick: integers,
            reach: integers,
            hit_tag: integers,
            hit_cell: integers,
            hit_distance: floats,
            rays: 0,
            hits: 0,
            level,
        })
    }

    /// The hits in `part` of at most [`BATCH`] of the rays, which are `chosen` by their indices.
    pub fn march(
        &mut self,
        part: &Part,
        index: u32,
        rays: &[Ray],
        chosen: &[u32],
    ) -> impl Iterator<Item = Hit> + use<'_> {
        for (place, &index) in (0..BATCH).zip(chosen) {
            let ray = &rays[index as usize];
            for axis in 0..3 {
                self.origin[axis][place] = ray.origin[axis];
                self.direction[axis][place] = ray.direction[axis];
            }
            self.far[place] = ray.far;
            self.tag[place] = index << INDEX_SHIFT | NO_AXIS;
        }
        self.rays = chosen.len();
        self.hits = 0;
        dispatch!(self.level, simd => self.march_with(simd, part));
        let hits = self.hit_tag[..self.hits].iter().zip(&self.hit_cell).zip(&self.hit_distance);
        hits.map(move |((&tag, &cell), &distance)| Hit { part: index, tag, cell, distance })
    }

    #[inline(always)]
    fn march_with<S: Simd>(&mut self, simd: S, part: &Part) {
        let counts = part.volume.bricks.counts.to_array();
        let size = part.volume.bricks.size().as_vec3().to_array();
        let count = std::mem::take(&mut self.rays);
        for start in (0..count).step_by(S::f32s::LEN) {
            let mut lanes = self.lanes(simd, start);
            lanes.enter(simd, part, size);
            self.keep(&lanes, first_lanes(simd, count - start) & lanes.distance.simd_lt(lanes.far), counts);
        }
        while self.rays > 0 {
            self.read_reaches(part);
            let count = std::mem::take(&mut self.rays);
            for start in (0..count).step_by(S::f32s::LEN) {
                let is_ray = first_lanes(simd, count - start);
                let mut lanes = self.lanes(simd, start);
                let reach: S::u32s = load(simd, &self.reach, start);
                let stops = lanes.stops_at(reach);
                self.record(&lanes, is_ray & stops);
                lanes.leap(simd, reach, size);
                self.keep(&lanes, is_ray & !stops & lanes.distance.simd_lt(lanes.far), counts);
            }
        }
    }

    /// Plain loads are no slower than a gather instruction.
    #[inline(always)]
    fn read_reaches(&mut self, part: &Part) {
        let starts = &part.volume.reaches.starts[..];
        let cells = &part.volume.reaches.cells[..];
        let places = self.brick.iter().zip(&self.within_brick);
        for (reach, (&brick, &within_brick)) in self.reach[..self.rays].iter_mut().zip(places) {
            *reach = cells[(starts[brick as usize] | within_brick) as usize].into();
        }
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, start: usize) -> Lanes<S> {
        Lanes {
            origin: load_axes(simd, &self.origin, start),
            direction: load_axes(simd, &self.direction, start),
            cell: load_axes(simd, &self.cell, start),
            distance: load(simd, &self.distance, start),
            far: load(simd, &self.far, start),
            tag: load(simd, &self.tag, start),
        }
    }

    /// Puts the `kept` lanes after the rays that go on. `counts` are the part's bricks along each axis.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, lanes: &Lanes<S>, kept: S::mask32s, counts: [u32; 3]) {
        let end = self.rays;
        for axis in 0..3 {
            store(lanes.origin[axis].compress(kept), &mut self.origin[axis], end);
            store(lanes.direction[axis].compress(kept), &mut self.direction[axis], end);
            store(lanes.cell[axis].compress(kept), &mut self.cell[axis], end);
        }
        store(lanes.distance.compress(kept), &mut self.distance, end);
        store(lanes.far.compress(kept), &mut self.far, end);
        store(lanes.tag.compress(kept), &mut self.tag, end);

        let [x, y, z] = lanes.whole_cell();
        let octant = lanes.tag >> OCTANT_SHIFT & 7;
        let brick = ((octant * counts[2] + (z >> 3)) * counts[1] + (y >> 3)) * counts[0] + (x >> 3);
        let within_brick = x & 7 | (y & 7) << 3 | (z & 7) << 6;
        store(brick.compress(kept), &mut self.brick, end);
        store(within_brick.compress(kept), &mut self.within_brick, end);
        self.rays += kept.to_bitmask().count_ones() as usize;
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, lanes: &Lanes<S>, hit: S::mask32s) {
        let [x, y, z] = lanes.whole_cell();
        let cell = x | y << CELL_BITS | z << (2 * CELL_BITS);
        store(lanes.tag.compress(hit), &mut self.hit_tag, self.hits);
        store(cell.compress(hit), &mut self.hit_cell, self.hits);
        store(lanes.distance.compress(hit), &mut self.hit_distance, self.hits);
        self.hits += hit.to_bitmask().count_ones() as usize;
    }
}

impl<S: Simd> Lanes<S> {
    /// Takes rays of the scene to their first cell in a part of this size. One that misses is then past its end.
    #[inline(always)]
    fn enter(&mut self, simd: S, part: &Part, size: [f32; 3]) {
        let [x, y, z, shift] = part.to_cells.to_cols_array_2d();
        let from = self.origin;
        let along = self.direction;
        self.distance = S::f32s::splat(simd, 0.0);
        for axis in 0..3 {
            let origin = from[0] * x[axis] + from[1] * y[axis] + from[2] * z[axis] + shift[axis];
            let direction = along[0] * x[axis] + along[1] * y[axis] + along[2] * z[axis];
            let is_mirrored = direction.simd_lt(0.0);
            self.tag = is_mirrored.select(self.tag | 1 << (OCTANT_SHIFT + axis as u32), self.tag);
            self.origin[axis] = is_mirrored.select(-origin + size[axis], origin);
            self.direction[axis] = direction.abs().max(FLATTEST);
            self.distance = self.distance.max(-self.origin[axis] / self.direction[axis]);
            self.far = self.far.min((-self.origin[axis] + size[axis]) / self.direction[axis]);
        }
        for (axis, side) in size.into_iter().enumerate() {
            self.cell[axis] = self.cell_at(axis, self.distance).max_precise(0.0).min(side - 1.0);
        }
    }

    #[inline(always)]
    fn cell_at(&self, axis: usize, distance: S::f32s) -> S::f32s {
        (self.origin[axis] + self.direction[axis] * distance).floor()
    }

    #[inline(always)]
    fn whole_cell(&self) -> [S::u32s; 3] {
        let [x, y, z] = self.cell;
        [whole::<S>(x), whole::<S>(y), whole::<S>(z)]
    }

    /// A ray stops where air meets anything else, or where the glass that it started in ends.
    #[inline(always)]
    fn stops_at(&mut self, reach: S::u32s) -> S::mask32s {
        let is_glass = reach.simd_eq(u32::from(GLASS));
        let starts_in_glass = is_glass & (self.tag & NO_AXIS).simd_eq(NO_AXIS);
        self.tag = starts_in_glass.select(self.tag | IN_GLASS, self.tag);
        let was_in_glass = (self.tag & IN_GLASS).simd_eq(IN_GLASS);
        (is_glass ^ was_in_glass) | reach.simd_eq(u32::from(SOLID))
    }

    /// Goes to the first cell beyond the empty cube. That is a step along one axis only, even through an
    /// edge, so the face that a ray finds is never a covered one.
    #[inline(always)]
    fn leap(&mut self, simd: S, reach: S::u32s, size: [f32; 3]) {
        let side = reach.simd_eq(u32::from(GLASS)).select(S::u32s::splat(simd, 1), reach);
        let side: S::f32s = side.cast_signed().to_float();
        let mut beyond = self.cell;
        let mut distances = self.cell;
        for axis in 0..3 {
            beyond[axis] += side;
            distances[axis] = (beyond[axis] - self.origin[axis]) / self.direction[axis];
        }
        self.distance = distances[0].min(distances[1]).min(distances[2]);
        let by_x = distances[0].simd_eq(self.distance);
        let by_y = distances[1].simd_eq(self.distance) & !by_x;
        let leaves_by = [by_x, by_y, !(by_x | by_y)];
        for axis in 0..3 {
            let within =
                self.cell_at(axis, self.distance).max_precise(self.cell[axis]).min(beyond[axis] - 1.0);
            self.cell[axis] = leaves_by[axis].select(beyond[axis], within).min(size[axis] - 1.0);
            self.tag = leaves_by[axis].select(self.tag & !NO_AXIS | axis as u32, self.tag);
        }
    }
}

#[inline(always)]
fn whole<S: Simd>(number: S::f32s) -> S::u32s {
    number.to_int::<S::i32s>().cast_unsigned()
}

#[inline(always)]
fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    S::mask32s::from_bitmask(simd, (1 << count.min(S::f32s::LEN)) - 1)
}

// In these two, the `min` changes nothing but spares a check of the bounds.

#[inline(always)]
fn load<S: Simd, V: SimdBase<S>>(simd: S, column: &Column<V::Element>, start: usize) -> V {
    V::from_slice(simd, &column[start.min(BATCH)..][..V::LEN])
}

#[inline(always)]
fn store<S: Simd, V: SimdBase<S>>(vector: V, column: &mut Column<V::Element>, start: usize) {
    vector.store_slice(&mut column[start.min(BATCH)..][..V::LEN]);
}

#[inline(always)]
fn load_axes<S: Simd>(simd: S, [x, y, z]: &[Column<f32>; 3], start: usize) -> [S::f32s; 3] {
    [load(simd, x, start), load(simd, y, start), load(simd, z, start)]
}
