//! Which cells are inside, by a vote of the six rays that leave each along the axes.
//!
//! A ray that crosses the surface an odd number of times says inside, whichever way the faces look. One
//! that crosses it an even number of times, but leaves more often than it enters, says so more weakly: it
//! starts where two bodies overlap, or has met a face that is turned the wrong way. In a closed mesh all six
//! agree. A hole or a missing side spoils only the rays that pass through it.

use glam::{DVec3, IVec3, Vec3};
use rayon::prelude::*;

use crate::placed::Placed;
use crate::triangle::{CellBox, Triangle};

const ODD_VOTE: u8 = 4;
const OVERLAP_VOTE: u8 = 3;
/// The votes that make a cell inside. A tube with no ends has them, and the hole of a ring never does.
pub const INSIDE: u8 = 4 * ODD_VOTE;
/// Crossings this close, in cells, are at the same place.
const COINCIDENT: f32 = 1e-3;

/// Where a triangle crosses a line of cell centres.
#[derive(Clone, Copy)]
struct Crossing {
    /// The index of the line's first cell.
    line: u32,
    /// From the low wall of that cell.
    depth: f32,
    /// 1 or −1, by the way that the triangle looks.
    turn: i32,
}

/// The votes for each cell, in the order of [`CellBox::index`].
pub fn count(surfaces: &[Placed], cells: CellBox) -> Vec<u8> {
    let size = cells.size().to_array().map(|side| side as usize);
    let mut votes = vec![0u8; cells.volume() as usize];
    let mut changes = votes.clone();
    for (axis, stride) in [1, size[0], size[0] * size[1]].into_iter().enumerate() {
        let mut crossings = Vec::new();
        for triangle in surfaces.iter().flat_map(Placed::triangles) {
            add_crossings(&triangle, axis, cells, &mut crossings);
        }
        // Depths are not negative, so their bits are in order too.
        crossings
            .par_sort_unstable_by_key(|crossing| (crossing.line, crossing.depth.to_bits(), crossing.turn));
        changes.fill(0);
        for line in crossings.chunk_by_mut(|a, b| a.line == b.line) {
            let start = line[0].line as usize;
            vote_along(single_sided(line), |step, change| {
                if step < size[axis] {
                    let sum = &mut changes[start + step * stride];
                    *sum = sum.wrapping_add(change);
                }
            });
        }
        for block in changes.chunks_exact_mut(stride * size[axis]) {
            accumulate(block, stride);
        }
        for (sum, vote) in votes.iter_mut().zip(&changes) {
            *sum = sum.wrapping_add(*vote);
        }
    }
    votes
}

/// Turns the changes from cell to cell into sums, for the lines that lie side by side in a block.
fn accumulate(block: &mut [u8], stride: usize) {
    let mut rows = block.chunks_exact_mut(stride);
    let Some(mut before) = rows.next() else { return };
    for row in rows {
        for (sum, earlier) in row.iter_mut().zip(before.iter()) {
            *sum = sum.wrapping_add(*earlier);
        }
        before = row;
    }
}

/// The first cell whose centre is not below a coordinate, which is not negative.
fn first_from(coordinate: f64) -> i32 {
    let cell = coordinate as i32;
    if f64::from(cell) + 0.5 < coordinate { cell + 1 } else { cell }
}

/// Two triangles that share an edge work it out alike, so a line along that edge crosses only one.
fn add_crossings(triangle: &Triangle, axis: usize, cells: CellBox, crossings: &mut Vec<Crossing>) {
    let across = (axis + 1) % 3;
    let up = (axis + 2) % 3;
    let rows = first_from(triangle.min()[up].into())..first_from(triangle.max()[up].into());
    let corners = triangle.0.map(Vec3::as_dvec3);
    for row in rows {
        let height = f64::from(row) + 0.5;
        let meet = |low: DVec3, high: DVec3| low + (high - low) * ((height - low[up]) / (high[up] - low[up]));
        let mut rising = DVec3::ZERO;
        let mut falling = DVec3::ZERO;
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            if from[up] <= height && height < to[up] {
                rising = meet(from, to);
            } else if to[up] <= height && height < from[up] {
                falling = meet(to, from);
            }
        }
        let (left, right, turn) =
            if rising[across] < falling[across] { (rising, falling, 1) } else { (falling, rising, -1) };
        let columns = first_from(left[across]).max(cells.min[across])..first_from(right[across]);
        for column in columns.take_while(|&column| column <= cells.max[across]) {
            let share = (f64::from(column) + 0.5 - left[across]) / (right[across] - left[across]);
            let depth = left[axis] + (right[axis] - left[axis]) * share - f64::from(cells.min[axis]);
            let mut first: IVec3 = cells.min;
            first[across] = column;
            first[up] = row;
            crossings.push(Crossing { line: cells.index(first) as u32, depth: depth.abs() as f32, turn });
        }
    }
}

/// Game models often have each face twice, back to back. If all of a line's are so, one of each pair stays.
fn single_sided(line: &mut [Crossing]) -> &[Crossing] {
    let (pairs, rest) = line.as_chunks();
    let is_back_to_back = |[a, b]: &[Crossing; 2]| a.turn != b.turn && b.depth - a.depth < COINCIDENT;
    if !rest.is_empty() || !pairs.iter().all(is_back_to_back) {
        return line;
    }
    let count = pairs.len();
    for index in 0..count {
        line[index] = Crossing { turn: if index % 2 == 0 { 1 } else { -1 }, ..line[2 * index] };
    }
    &line[..count]
}

/// Tells `change` of each step along a line at which the votes of its two rays change, and by how much.
fn vote_along(line: &[Crossing], mut change: impl FnMut(usize, u8)) {
    let vote = |turns: i32| match turns {
        0 => 0,
        _ if turns % 2 == 0 => OVERLAP_VOTE,
        _ => ODD_VOTE,
    };
    let total: i32 = line.iter().map(|crossing| crossing.turn).sum();
    let mut behind = 0;
    let mut votes = vote(total);
    change(0, votes);
    for crossing in line {
        behind += crossing.turn;
        let next = vote(behind) + vote(total - behind);
        change(first_from(crossing.depth.into()) as usize, next.wrapping_sub(votes));
        votes = next;
    }
}
