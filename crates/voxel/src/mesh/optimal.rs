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

/// A straight line between two points, the lower first.
type Chord = [Point; 2];

/// Covers the slice's faces with the fewest quads.
pub(super) fn merge(slice: &mut Slice, quads: &mut Vec<Quad>) {
    let corners = inward_corners(slice);
    let chords =
        [0, 1].map(|axis| corners.iter().filter_map(|&corner| chord_from(slice, corner, axis)).collect());
    let mut cuts = Cuts::default();
    for chord in most_apart(&chords) {
        let axis = usize::from(chord[0][0] == chord[1][0]);
        cuts.0.extend(points(chord).filter(|&point| point != chord[1]).map(|point| (point, axis)));
    }
    for corner in corners {
        cuts.resolve(slice, corner);
    }
    for v in slice.rows.clone() {
        for u in slice.faces_in_row(v) {
            if !cuts.joins(slice, [u, v], 0) && !cuts.joins(slice, [u, v], 1) {
                let width = 1 + (u + 1..).take_while(|&next| cuts.joins(slice, [next, v], 1)).count();
                let height = 1 + (v + 1..).take_while(|&next| cuts.joins(slice, [u, next], 0)).count();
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

fn points([from, to]: Chord) -> impl Iterator<Item = Point> {
    (from[1]..=to[1]).flat_map(move |v| (from[0]..=to[0]).map(move |u| [u, v]))
}

/// Whether the edge from `point` along `axis` has like faces on both sides.
fn inside(slice: &Slice, point: Point, axis: usize) -> bool {
    let ([u, v], look) = (back(point, 1 - axis), slice.look(point[0], point[1]));
    look != 0 && look == slice.look(u, v)
}

/// The most faces of one look among the four around `point`: 3 at an inward corner, 4 within a region.
fn alike_around(slice: &Slice, point: Point) -> usize {
    let looks =
        [point, back(point, 0), back(point, 1), back(back(point, 0), 1)].map(|[u, v]| slice.look(u, v));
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
    let mut end = inside(slice, corner, axis).then(|| forward(corner, axis))?;
    while alike_around(slice, end) == 4 {
        end = forward(end, axis);
    }
    (alike_around(slice, end) == 3).then_some([corner, end])
}

/// A largest set of chords in which no two touch.
fn most_apart([along_u, along_v]: &[Vec<Chord>; 2]) -> Vec<Chord> {
    let on_v: HashMap<Point, usize> = along_v
        .iter()
        .enumerate()
        .flat_map(|(index, &chord)| points(chord).map(move |point| (point, index)))
        .collect();
    let touching: Vec<Vec<usize>> = along_u
        .iter()
        .map(|&chord| points(chord).filter_map(|point| on_v.get(&point).copied()).collect())
        .collect();
    let (mut mate_of_u, mut mate_of_v) = (vec![None; along_u.len()], vec![None::<usize>; along_v.len()]);
    // The chords along v that a search without success has reached. No later search can succeed
    // through them, and in the end they are exactly the ones to leave out.
    let mut reached_from = vec![None; along_v.len()];
    for start in 0..along_u.len() {
        let (mut queue, mut reached, mut free) = (VecDeque::from([start]), Vec::new(), None);
        while let (Some(chord), None) = (queue.pop_front(), free) {
            for &other in &touching[chord] {
                if reached_from[other].is_none() {
                    reached_from[other] = Some(chord);
                    reached.push(other);
                    match mate_of_v[other] {
                        Some(mate) => queue.push_back(mate),
                        None => free = Some(other),
                    }
                }
            }
        }
        if free.is_some() {
            while let Some((other, chord)) = free.and_then(|other| Some((other, reached_from[other]?))) {
                mate_of_v[other] = Some(chord);
                free = mate_of_u[chord].replace(other);
            }
            reached.into_iter().for_each(|other| reached_from[other] = None);
        }
    }
    let kept_u =
        along_u.iter().zip(mate_of_u).filter(|(_, mate)| mate.is_none_or(|v| reached_from[v].is_some()));
    let kept_v = along_v.iter().zip(&reached_from).filter(|(_, from)| from.is_none());
    kept_u.map(|(&chord, _)| chord).chain(kept_v.map(|(&chord, _)| chord)).collect()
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
        let rising = inside(slice, corner, 0);
        let own_edges =
            [0, 1].map(|axis| (if inside(slice, corner, axis) { corner } else { back(corner, axis) }, axis));
        if own_edges.iter().any(|edge| self.0.contains(edge)) {
            return;
        }
        let mut point = corner;
        loop {
            let next = if rising { forward(point, 0) } else { back(point, 0) };
            self.0.insert((point.min(next), 0));
            point = next;
            if alike_around(slice, point) != 4 || self.touch(point, 1) {
                break;
            }
        }
    }
}
