//! The convex hull of some cells.
//!
//! Points of a grid often lie in one line or plane, where rounding breaks a hull. So all of this is in whole
//! numbers. It starts flat, and is pulled out to the point that is furthest beyond a face until there is none.

use std::array::from_fn;
use std::collections::BTreeSet;

use voxcade_voxel::{Cell, CellMap};

type Vector = [i128; 3];

fn difference(to: Cell, from: Cell) -> Vector {
    from_fn(|axis| i128::from(to[axis]) - i128::from(from[axis]))
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

struct Face {
    /// Anticlockwise from outside.
    corners: [Cell; 3],
    normal: Vector,
}

impl Face {
    fn new(corners: [Cell; 3]) -> Self {
        let [a, b, c] = corners;
        Self { corners, normal: cross(difference(b, a), difference(c, a)) }
    }

    /// Positive for a point that is beyond it.
    fn height_of(&self, point: Cell) -> i128 {
        let [x, y, z] = difference(point, self.corners[0]);
        x * self.normal[0] + y * self.normal[1] + z * self.normal[2]
    }

    fn edges(&self) -> [[Cell; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

/// Its corners and its triangles. None if there are no cells.
pub fn around(cells: &CellMap) -> Option<(Vec<Cell>, Vec<[u32; 3]>)> {
    // Of points that are equally far, the last in sorted order is a corner, and not within an edge or a face.
    let candidates = candidates(cells);
    let first = *candidates.first()?;
    let last = *candidates.last()?;
    let off_line = |point: &Cell| Face::new([first, last, *point]).normal.map(i128::abs).iter().sum::<i128>();
    let third = candidates.iter().copied().max_by_key(off_line)?;

    let mut pending = vec![Face::new([first, last, third]), Face::new([first, third, last])];
    let mut finished = Vec::new();
    while let Some(face) = pending.last() {
        let furthest = candidates.iter().copied().max_by_key(|&point| face.height_of(point))?;
        if face.height_of(furthest) > 0 {
            pull_out(&mut pending, furthest);
        } else {
            finished.extend(pending.pop());
        }
    }
    let points: Vec<Cell> =
        BTreeSet::from_iter(finished.iter().flat_map(|face| face.corners)).into_iter().collect();
    let index_of = |corner: Cell| points.partition_point(|point| *point < corner) as u32;
    let triangles = finished.iter().map(|face| face.corners.map(index_of)).collect();
    Some((points, triangles))
}

/// Replaces the faces that `point` is beyond with a cone from their rim to it.
fn pull_out(faces: &mut Vec<Face>, point: Cell) {
    let covered = faces.extract_if(.., |face| face.height_of(point) > 0);
    let edges: BTreeSet<[Cell; 2]> = covered.flat_map(|face| face.edges()).collect();
    for &[from, to] in &edges {
        if !edges.contains(&[to, from]) {
            faces.push(Face::new([from, to, point]));
        }
    }
}

/// The corners of cells that stick out along all three axes and are at an end of their row, sorted.
fn candidates(cells: &CellMap) -> Vec<Cell> {
    let mut reader = cells.reader();
    let mut corners = Vec::new();
    for (cell, _) in cells.iter() {
        let mut is_open = |axis: usize, side: i32| {
            let mut neighbour = cell;
            neighbour[axis] += 2 * side - 1;
            reader.get(neighbour) == 0
        };
        for bits in 0..8 {
            let sides: Cell = from_fn(|axis| bits >> axis & 1);
            if (0..3).all(|axis| is_open(axis, sides[axis])) {
                corners.push(from_fn(|axis| cell[axis] + sides[axis]));
            }
        }
    }
    corners.sort_unstable();
    let rows = corners.chunk_by(|a: &Cell, b: &Cell| a[..2] == b[..2]);
    let mut ends: Vec<Cell> = rows.flat_map(|row| [row[0], row[row.len() - 1]]).collect();
    ends.dedup();
    ends
}
