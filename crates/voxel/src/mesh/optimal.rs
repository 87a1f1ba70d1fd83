//! The minimum rectangle partition of each region of like faces.
//!
//! Every inward corner of a region needs a cut. A chord, a straight cut from one inward corner to
//! another, serves two, so the partition is smallest with the most chords that do not touch. Chords
//! along u touch only chords along v, so that set comes from a maximum bipartite matching (König's
//! theorem). Each corner left over gets a cut of its own.

use std::collections::{HashMap, HashSet, VecDeque};

use super::geometry::Quad;
use super::slice::{Look, Slice};

/// A corner of the plane's cells.
type Point = [usize; 2];

/// The axes of a plane.
const U: usize = 0;
const V: usize = 1;

/// A straight line from one inward corner up an axis to another.
#[derive(Clone, Copy)]
struct Chord {
    from: Point,
    to: Point,
}

impl Chord {
    fn axis(self) -> usize {
        if self.from[U] == self.to[U] { V } else { U }
    }

    /// Every point on it, with both ends.
    fn points(self) -> impl Iterator<Item = Point> {
        let Self { from, to } = self;
        (from[V]..=to[V]).flat_map(move |v| (from[U]..=to[U]).map(move |u| [u, v]))
    }
}

/// Covers the slice's faces with the fewest quads.
pub(super) fn merge(slice: &mut Slice, quads: &mut Vec<Quad>) {
    let corners = inward_corners(slice);
    let [along_u, along_v]: [Vec<Chord>; 2] =
        [U, V].map(|axis| corners.iter().filter_map(|&corner| chord_from(slice, corner, axis)).collect());
    let mut cuts = Cuts::default();
    for chord in most_apart(&along_u, &along_v) {
        let edge_starts = chord.points().filter(|&point| point != chord.to);
        cuts.0.extend(edge_starts.map(|point| (point, chord.axis())));
    }
    for corner in corners {
        cuts.resolve(slice, corner);
    }
    for v in slice.rows.clone() {
        for u in slice.faces_in_row(v) {
            if !cuts.joins(slice, [u, v], U) && !cuts.joins(slice, [u, v], V) {
                let width = 1 + (u + 1..).take_while(|&next| cuts.joins(slice, [next, v], V)).count();
                let height = 1 + (v + 1..).take_while(|&next| cuts.joins(slice, [u, next], U)).count();
                quads.push(slice.quad(u, v, [width, height]));
            }
        }
    }
}

fn forward(mut point: Point, axis: usize) -> Point {
    point[axis] += 1;
    point
}

fn back(mut point: Point, axis: usize) -> Point {
    point[axis] = point[axis].wrapping_sub(1);
    point
}

/// Whether the edge from `point` along `axis` has like faces on both sides.
fn inside(slice: &Slice, point: Point, axis: usize) -> bool {
    let look = slice.look(point[U], point[V]);
    let [u, v] = back(point, 1 - axis);
    look != 0 && look == slice.look(u, v)
}

/// The most faces of one look among the four around `point`: 3 at an inward corner, 4 within a region.
fn alike_around(slice: &Slice, point: Point) -> usize {
    let looks =
        [point, back(point, U), back(point, V), back(back(point, U), V)].map(|[u, v]| slice.look(u, v));
    let count = |look: Look| looks.iter().filter(|&&other| look != 0 && other == look).count();
    count(looks[0]).max(count(looks[1]))
}

fn inward_corners(slice: &Slice) -> Vec<Point> {
    let mut corners = Vec::new();
    for v in slice.rows.clone() {
        // One of the two faces above an inward corner is there, so these are all the candidates.
        let mut candidates: Vec<_> = slice.faces_in_row(v).flat_map(|u| [[u, v], [u + 1, v]]).collect();
        candidates.dedup();
        corners.extend(candidates.into_iter().filter(|&point| alike_around(slice, point) == 3));
    }
    corners
}

fn chord_from(slice: &Slice, corner: Point, axis: usize) -> Option<Chord> {
    if !inside(slice, corner, axis) {
        return None;
    }
    let mut end = forward(corner, axis);
    while alike_around(slice, end) == 4 {
        end = forward(end, axis);
    }
    (alike_around(slice, end) == 3).then_some(Chord { from: corner, to: end })
}

/// A largest set of chords in which no two touch.
fn most_apart(along_u: &[Chord], along_v: &[Chord]) -> Vec<Chord> {
    let v_chord_at: HashMap<Point, usize> = along_v
        .iter()
        .enumerate()
        .flat_map(|(index, chord)| chord.points().map(move |point| (point, index)))
        .collect();
    let touching: Vec<Vec<usize>> = along_u
        .iter()
        .map(|chord| chord.points().filter_map(|point| v_chord_at.get(&point).copied()).collect())
        .collect();
    let mut matching = Matching {
        mate_of_u: vec![None; along_u.len()],
        mate_of_v: vec![None; along_v.len()],
        reached_from: vec![None; along_v.len()],
    };
    for start in 0..along_u.len() {
        matching.augment(start, &touching);
    }
    let is_left_out = |v: usize| matching.reached_from[v].is_some();
    let kept_u = (0..along_u.len()).filter(|&u| matching.mate_of_u[u].is_none_or(is_left_out));
    let kept_v = (0..along_v.len()).filter(|&v| !is_left_out(v));
    kept_u.map(|u| along_u[u]).chain(kept_v.map(|v| along_v[v])).collect()
}

/// Pairs of a chord along u and one along v that it touches, by their indices.
struct Matching {
    mate_of_u: Vec<Option<usize>>,
    mate_of_v: Vec<Option<usize>>,
    /// For each chord along v that a search without success has reached, the chord that led to it. No
    /// later search can succeed through them, and in the end they are exactly the ones to leave out.
    reached_from: Vec<Option<usize>>,
}

impl Matching {
    /// Finds a mate for the chord `start` along u, if giving others new mates can free one.
    fn augment(&mut self, start: usize, touching: &[Vec<usize>]) {
        let mut queue = VecDeque::from([start]);
        let mut reached = Vec::new();
        let mut free = None;
        while free.is_none()
            && let Some(u) = queue.pop_front()
        {
            for &v in &touching[u] {
                if self.reached_from[v].is_none() {
                    self.reached_from[v] = Some(u);
                    reached.push(v);
                    match self.mate_of_v[v] {
                        Some(mate) => queue.push_back(mate),
                        None => free = Some(v),
                    }
                }
            }
        }
        if free.is_none() {
            return;
        }
        // Back along the search's path, each chord takes the free one and frees its old mate.
        while let Some(v) = free
            && let Some(u) = self.reached_from[v]
        {
            self.mate_of_v[v] = Some(u);
            free = self.mate_of_u[u].replace(v);
        }
        for v in reached {
            self.reached_from[v] = None;
        }
    }
}

/// Unit edges that are cut, each as its lower point and its axis.
#[derive(Default)]
struct Cuts(HashSet<(Point, usize)>);

impl Cuts {
    /// Whether the faces on both sides of an edge belong to one quad.
    fn joins(&self, slice: &Slice, point: Point, axis: usize) -> bool {
        inside(slice, point, axis) && !self.0.contains(&(point, axis))
    }

    fn touch(&self, point: Point, axis: usize) -> bool {
        self.0.contains(&(point, axis)) || self.0.contains(&(back(point, axis), axis))
    }

    /// Cuts along u from an inward corner that has no cut yet, as far as the next border or cut.
    fn resolve(&mut self, slice: &Slice, corner: Point) {
        let rising = inside(slice, corner, U);
        let own_edges = [U, V].map(|axis| {
            let start = if inside(slice, corner, axis) { corner } else { back(corner, axis) };
            (start, axis)
        });
        if own_edges.iter().any(|edge| self.0.contains(edge)) {
            return;
        }
        let mut point = corner;
        loop {
            let next = if rising { forward(point, U) } else { back(point, U) };
            self.0.insert((point.min(next), U));
            point = next;
            if alike_around(slice, point) != 4 || self.touch(point, V) {
                break;
            }
        }
    }
}
