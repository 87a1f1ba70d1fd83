//! How far a ray may leap from each cell.
//!
//! A cell's reach is the side of an empty cube that has the cell in one corner and lies ahead of the ray.
//! What is ahead depends on the signs of the direction, so there is a field for each of the eight
//! octants, mirrored so that all its rays go up every axis. A ray that leaves a surface for the open sky
//! then gets there in a leap or two.
//!
//! A field has two levels. Only a brick with both filled and empty cells has reaches of its own. Empty
//! bricks share theirs with all that have as many empty bricks ahead, so both levels are read alike.

use glam::{BVec3, UVec3};
use rayon::prelude::*;

use super::bricks::{BRICK_CELLS, BRICK_SIDE, Brick, Bricks, points_in, within_brick};

/// In place of a reach.
pub const SOLID: u8 = 0;
pub const GLASS: u8 = 255;
/// As many as a byte has room for.
const MAX_EMPTY_BRICKS: u32 = 31;
const FURTHEST: u8 = (MAX_EMPTY_BRICKS * BRICK_SIDE) as u8;
const OCTANTS: usize = 8;

/// For each colour: [`SOLID`], [`GLASS`], or 1 for the empty one.
pub type Classes = [u8; 256];

pub struct Reaches {
    /// For each octant and each of its bricks, where that starts in `cells`.
    pub starts: Vec<u32>,
    pub cells: Vec<u8>,
}

/// The axes that are mirrored in an octant.
#[inline]
pub fn mirrored_axes(octant: u32) -> BVec3 {
    BVec3::new(octant & 1 != 0, octant & 2 != 0, octant & 4 != 0)
}

/// A field that is yet to be worked out, and whose size is known.
pub struct Plan<'a> {
    bricks: &'a Bricks,
    classes: &'a Classes,
    /// For each stored brick.
    is_solid: Vec<bool>,
    /// No more empty bricks than this lie in a row. In an octant, the brick at place n is that of n empty
    /// ones, and the first is solid.
    most_empty: u32,
    octant_bytes: usize,
}

impl<'a> Plan<'a> {
    pub fn new(bricks: &'a Bricks, classes: &'a Classes) -> Self {
        let is_solid = |brick: &Brick| brick.iter().all(|&color| classes[usize::from(color)] == SOLID);
        let is_solid: Vec<bool> = bricks.stored.iter().map(is_solid).collect();
        let most_empty = bricks.counts.max_element().min(MAX_EMPTY_BRICKS);
        let mixed = is_solid[1..].iter().filter(|&&is_solid| !is_solid).count();
        let octant_bytes = (1 + most_empty as usize + mixed) * BRICK_CELLS;
        Self { bricks, classes, is_solid, most_empty, octant_bytes }
    }

    pub fn bytes(&self) -> usize {
        OCTANTS * (self.octant_bytes + size_of_val(&self.bricks.places[..]))
    }

    pub fn work_out(&self) -> Reaches {
        let mut starts = vec![0; OCTANTS * self.bricks.places.len()];
        let mut cells = vec![0; OCTANTS * self.octant_bytes];
        let octants =
            starts.par_chunks_mut(self.bricks.places.len()).zip(cells.par_chunks_mut(self.octant_bytes));
        octants.enumerate().for_each(|(octant, (starts, cells))| {
            self.fill_octant(mirrored_axes(octant as u32), starts, cells.as_chunks_mut().0);
            for start in starts {
                *start = *start * BRICK_CELLS as u32 + (octant * self.octant_bytes) as u32;
            }
        });
        Reaches { starts, cells }
    }

    /// Goes from the far corner back, since a reach follows from those ahead of it.
    fn fill_octant(&self, mirrored: BVec3, places: &mut [u32], stored: &mut [Brick]) {
        for count in 1..=self.most_empty {
            for cell in points_in(UVec3::splat(BRICK_SIDE)) {
                stored[count as usize][within_brick(cell)] = (count * BRICK_SIDE - cell.max_element()) as u8;
            }
        }
        let counts = self.bricks.counts;
        let cell_flips = within_brick(UVec3::select(mirrored, UVec3::splat(BRICK_SIDE - 1), UVec3::ZERO));
        let mut next_place = self.most_empty + 1;
        for brick in points_in(counts).rev() {
            let ahead: [u32; 8] = std::array::from_fn(|step| {
                let neighbour = brick + UVec3::from(mirrored_axes(step as u32));
                if neighbour.cmplt(counts).all() {
                    places[self.bricks.index(neighbour)]
                } else {
                    self.most_empty
                }
            });
            let own = self.bricks.index(UVec3::select(mirrored, counts - 1 - brick, brick));
            let colors = self.bricks.places[own] as usize;
            places[self.bricks.index(brick)] = if colors == 0 {
                let empty_bricks =
                    ahead[1..].iter().map(|&place| if place > self.most_empty { 0 } else { place });
                (1 + empty_bricks.min().unwrap_or(0)).min(self.most_empty)
            } else if self.is_solid[colors] {
                0
            } else {
                let colors = &self.bricks.stored[colors];
                let classes =
                    std::array::from_fn(|cell| self.classes[usize::from(colors[cell ^ cell_flips])]);
                stored[next_place as usize] =
                    reaches_in(&classes, ahead.map(|place| &stored[place as usize]));
                next_place += 1;
                next_place - 1
            };
        }
    }
}

/// The reaches of a brick whose cells are of these classes. Bit n of an index of `ahead` is a step along axis n.
fn reaches_in(classes: &Brick, ahead: [&Brick; 8]) -> Brick {
    const SIDE: usize = BRICK_SIDE as usize;
    let free = |reach: u8| if reach == GLASS { 0 } else { reach };
    // With a layer of the bricks ahead.
    let mut reaches = [[[0; SIDE + 1]; SIDE + 1]; SIDE + 1];
    let mut brick = *classes;
    for z in (0..=SIDE).rev() {
        for y in (0..=SIDE).rev() {
            let step = y / SIDE * 2 + z / SIDE * 4;
            let row = (y % SIDE + z % SIDE * SIDE) * SIDE;
            reaches[z][y][SIDE] = free(ahead[step + 1][row]);
            if step != 0 {
                for x in 0..SIDE {
                    reaches[z][y][x] = free(ahead[step][row + x]);
                }
                continue;
            }
            let beside: [u8; SIDE + 1] = std::array::from_fn(|x| {
                reaches[z][y + 1][x].min(reaches[z + 1][y][x]).min(reaches[z + 1][y + 1][x])
            });
            for x in (0..SIDE).rev() {
                if free(classes[row + x]) != 0 {
                    let least = reaches[z][y][x + 1].min(beside[x]).min(beside[x + 1]);
                    reaches[z][y][x] = (least + 1).min(FURTHEST);
                    brick[row + x] = reaches[z][y][x];
                }
            }
        }
    }
    brick
}
