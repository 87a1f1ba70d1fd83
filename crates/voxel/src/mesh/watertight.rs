//! Triangles without T-junctions.
//!
//! A first pass marks each grid point that is a corner of some region of like faces. A second
//! triangulates every region with exactly the marked points that it touches, so neighbours share all
//! the vertices of a common edge and no other vertex is spent.
//!
//! The triangulation sweeps the plane row by row. Each run of like faces keeps a front: the upper rim,
//! left to right, of what is triangulated beneath it. A new point is joined to the front below it, and
//! the dents that this leaves on either side are filled.

use super::geometry::{Mesh, Vertex};
use super::slice::{Look, Slice, Slicer};
use super::volume::Volume;

pub(super) fn triangulate(slicer: &mut Slicer, volume: &Volume, mesh: &mut Mesh) {
    let mut marks = Marks::new(volume.size);
    slicer.each(volume, mesh.occlusion, |slice| marks.add_corners(slice));
    slicer.each(volume, mesh.occlusion, |slice| Sweep { slice, marks: &marks, mesh }.run());
}

fn position(slice: &Slice, u: usize, v: usize) -> [usize; 3] {
    slice.face.xyz(slice.depth + usize::from(slice.face.is_positive()), u, v)
}

/// One bit for each grid point.
struct Marks {
    size: [usize; 3],
    bits: Vec<u64>,
}

impl Marks {
    fn new(cells: [usize; 3]) -> Self {
        let size = cells.map(|side| side + 1);
        Self { size, bits: vec![0; size.iter().product::<usize>().div_ceil(64)] }
    }

    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        x + self.size[0] * (y + self.size[1] * z)
    }

    fn contains(&self, point: [usize; 3]) -> bool {
        let index = self.index(point);
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    fn add_corners(&mut self, slice: &Slice) {
        for row in slice.rows.clone() {
            for run in runs(slice, row) {
                for [u, v] in [[run.start, row], [run.end, row], [run.start, row + 1], [run.end, row + 1]] {
                    let left = u.wrapping_sub(1);
                    let below = v.wrapping_sub(1);
                    if slice.look(left, below) != slice.look(left, v)
                        || slice.look(u, below) != slice.look(u, v)
                    {
                        let index = self.index(position(slice, u, v));
                        self.bits[index / 64] |= 1 << (index % 64);
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Point {
    u: usize,
    v: usize,
    vertex: u32,
}

/// Like faces side by side in one row.
struct Run {
    start: usize,
    end: usize,
    look: Look,
    front: Vec<Point>,
}

fn runs(slice: &Slice, v: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for u in slice.faces_in_row(v) {
        let look = slice.look(u, v);
        match runs.last_mut() {
            Some(run) if run.end == u && run.look == look => run.end += 1,
            _ => runs.push(Run { start: u, end: u + 1, look, front: Vec::new() }),
        }
    }
    runs
}

struct Sweep<'a, 'b> {
    slice: &'a Slice<'b>,
    marks: &'a Marks,
    mesh: &'a mut Mesh,
}

impl Sweep<'_, '_> {
    fn run(&mut self) {
        let mut below: Vec<Run> = Vec::new();
        for v in self.slice.rows.clone() {
            let mut row = runs(self.slice, v);
            for run in &mut row {
                self.start_front(run, &below, v);
                for u in run.start..=run.end {
                    if self.marks.contains(position(self.slice, u, v + 1)) {
                        let point = self.vertex(run, u, v + 1, true);
                        self.advance(&mut run.front, point);
                    }
                }
            }
            below = row;
        }
    }

    /// Inherits the fronts of like runs below, and adds the marked points of the floor between them.
    fn start_front(&mut self, run: &mut Run, below: &[Run], v: usize) {
        let first = below.partition_point(|other| other.end <= run.start);
        let end = run.end;
        let mut floor_start = run.start;
        for other in below[first..].iter().take_while(|other| other.start < end) {
            if other.look == run.look {
                self.add_floor(run, floor_start..other.start, v);
                run.front.extend(other.front.iter().filter(|point| (run.start..=run.end).contains(&point.u)));
                floor_start = other.end + 1;
            }
        }
        self.add_floor(run, floor_start..run.end + 1, v);
    }

    fn add_floor(&mut self, run: &mut Run, span: std::ops::Range<usize>, v: usize) {
        for u in span {
            if self.marks.contains(position(self.slice, u, v)) {
                let point = self.vertex(run, u, v, false);
                run.front.push(point);
            }
        }
    }

    fn vertex(&mut self, run: &Run, u: usize, v: usize, on_top: bool) -> Point {
        let [color, occlusion] = run.look.to_le_bytes();
        let [left_corner, right_corner] = if on_top { [3, 2] } else { [0, 1] };
        let corner = if u == run.start { left_corner } else { right_corner };
        let position = position(self.slice, u, v).map(|c| c as u16);
        self.mesh.vertices.push(Vertex::new(position, self.slice.face, color, occlusion >> (2 * corner) & 3));
        Point { u, v, vertex: self.mesh.vertices.len() as u32 - 1 }
    }

    /// Joins `point` to the front beneath it, and makes it part of the front.
    fn advance(&mut self, front: &mut Vec<Point>, point: Point) {
        let mut at = front.partition_point(|other| other.u < point.u);
        if front[at].u == point.u {
            if at > 0 {
                self.fill(front[at - 1], front[at], point);
            }
            if at + 1 < front.len() {
                self.fill(front[at], front[at + 1], point);
            }
            front[at] = point;
        } else {
            self.fill(front[at - 1], front[at], point);
            front.insert(at, point);
        }
        while at >= 2 && self.fill(front[at - 2], front[at - 1], point) {
            at -= 1;
            front.remove(at);
        }
        while at + 2 < front.len() && self.fill(point, front[at + 1], front[at + 2]) {
            front.remove(at + 1);
        }
    }

    /// Adds the triangle if its corners turn anticlockwise in the plane, and says whether they do.
    fn fill(&mut self, a: Point, b: Point, c: Point) -> bool {
        let from_a = |point: Point| [point.u as i32 - a.u as i32, point.v as i32 - a.v as i32];
        let turns = from_a(b)[0] * from_a(c)[1] > from_a(b)[1] * from_a(c)[0];
        if turns {
            let corners = if self.slice.face.winds_forward() { [a, b, c] } else { [a, c, b] };
            self.mesh.indices.extend(corners.map(|point| point.vertex));
        }
        turns
    }
}
