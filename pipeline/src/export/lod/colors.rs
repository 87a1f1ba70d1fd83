//! The colours of wide voxels.
//!
//! Each takes a colour that shows on its outside. A plain majority would lose every small accent, so votes
//! are weighted until each colour has about the share of the surface that it had.

use std::array::from_fn;
use std::collections::BTreeMap;

use voxcade_voxel::{Bounds, Cell, Face, Grid};

use super::Lattice;

/// How often the weights are corrected.
const ROUNDS: usize = 8;
/// The most that a vote counts for, and the inverse of the least.
const MAX_WEIGHT: f32 = 2.0;
/// With more than this share of its surface in wrong colours, a shape is taken to be dithered.
const DITHERED_ERROR: f32 = 0.15;

/// A number for each colour.
type Tally = [f32; 256];

/// A wide voxel that can be seen.
struct Ballot {
    cell: Cell,
    /// How many of its faces show.
    area: f32,
    /// Each colour that shows on them, with its share of that area.
    votes: Vec<(u8, f32)>,
}

pub fn coarse_grid(fine: &Grid, lattice: &Lattice) -> Grid {
    let mut coarse = Grid::new(from_fn(|axis| lattice.count(axis) as usize));
    for voxel in fine.voxels() {
        coarse.set(lattice.wide_cell(voxel.cell()), voxel.color);
    }
    let ballots = ballots(fine, &coarse, lattice);
    for (ballot, color) in ballots.iter().zip(choose(&ballots)) {
        coarse.set(ballot.cell, color);
    }
    coarse
}

fn beyond(cell: Cell, face: Face) -> Cell {
    let normal = face.normal();
    from_fn(|axis| cell[axis] + normal[axis])
}

/// For each cell, a bit for each face that can be seen from outside. The walls of a closed hollow cannot.
fn open_faces(grid: &Grid) -> Vec<u8> {
    let room = Bounds { min: [0; 3], max: grid.size().map(|side| side as i32 - 1) }.grown(1);
    let mut reached = Grid::new(room.size().map(|side| side as usize));
    let mut open = vec![0; grid.cells().len()];
    let mut pending = vec![room.min];
    while let Some(cell) = pending.pop() {
        for face in Face::ALL {
            let next = beyond(cell, face);
            let in_room = next.map(|c| c + 1);
            if let Some(index) = grid.index(next).filter(|&index| grid.cells()[index] != 0) {
                open[index] |= bit(Face::along(face.axis(), !face.is_positive()));
            } else if room.contains(next) && reached.get(in_room) == 0 {
                reached.set(in_room, 1);
                pending.push(next);
            }
        }
    }
    open
}

fn bit(face: Face) -> u8 {
    1 << face as u8
}

fn ballots(fine: &Grid, coarse: &Grid, lattice: &Lattice) -> Vec<Ballot> {
    let open = open_faces(coarse);
    let mut faces = BTreeMap::<usize, BTreeMap<u8, usize>>::new();
    for voxel in fine.voxels() {
        let Some(index) = coarse.index(lattice.wide_cell(voxel.cell())) else { continue };
        if open[index] == 0 {
            continue;
        }
        let shows = |face: &Face| open[index] & bit(*face) != 0 && fine.get(beyond(voxel.cell(), *face)) == 0;
        let count = Face::ALL.into_iter().filter(shows).count();
        if count > 0 {
            *faces.entry(index).or_default().entry(voxel.color).or_default() += count;
        }
    }
    let mut ballots = Vec::new();
    for (index, counts) in faces {
        let area = open[index].count_ones() as f32;
        let total = counts.values().sum::<usize>() as f32;
        let votes = counts.into_iter().map(|(color, count)| (color, area * count as f32 / total)).collect();
        ballots.push(Ballot { cell: coarse.cell(index), area, votes });
    }
    ballots
}

/// A colour for each ballot.
fn choose(ballots: &[Ballot]) -> Vec<u8> {
    let mut wanted = [0.0; 256];
    for &(color, area) in ballots.iter().flat_map(|ballot| &ballot.votes) {
        wanted[usize::from(color)] += area;
    }
    let mut weights: Tally = [1.0; 256];
    let mut best = Vec::new();
    let mut least_error = f32::INFINITY;
    for _ in 0..ROUNDS {
        let score = |color: u8, area: f32| area * weights[usize::from(color)];
        let chosen: Vec<u8> = ballots.iter().map(|ballot| ballot.winner(score)).collect();
        let found = areas(ballots, &chosen);
        for color in 0..256 {
            let correction = ((wanted[color] + 1.0) / (found[color] + 1.0)).sqrt().sqrt();
            weights[color] = (weights[color] * correction).clamp(1.0 / MAX_WEIGHT, MAX_WEIGHT);
        }
        if error(&wanted, &found) < least_error {
            least_error = error(&wanted, &found);
            best = chosen;
        }
    }
    if least_error > DITHERED_ERROR {
        let dithered = dither(ballots);
        if error(&wanted, &areas(ballots, &dithered)) < least_error / 2.0 {
            return dithered;
        }
    }
    best
}

/// Where all ballots are alike, one colour wins them all at any weight. Here the losers are owed their turn.
fn dither(ballots: &[Ballot]) -> Vec<u8> {
    let mut owed: Tally = [0.0; 256];
    let mut chosen = Vec::new();
    for ballot in ballots {
        for &(color, area) in &ballot.votes {
            owed[usize::from(color)] += area;
        }
        let winner = ballot.winner(|color, _| owed[usize::from(color)]);
        owed[usize::from(winner)] -= ballot.area;
        chosen.push(winner);
    }
    chosen
}

impl Ballot {
    fn winner(&self, score: impl Fn(u8, f32) -> f32) -> u8 {
        let best = self.votes.iter().max_by(|a, b| score(a.0, a.1).total_cmp(&score(b.0, b.1)));
        best.map_or(0, |&(color, _)| color)
    }
}

fn areas(ballots: &[Ballot], chosen: &[u8]) -> Tally {
    let mut areas = [0.0; 256];
    for (ballot, &color) in ballots.iter().zip(chosen) {
        areas[usize::from(color)] += ballot.area;
    }
    areas
}

/// The share of the surface that would have to change its colour.
fn error(wanted: &Tally, found: &Tally) -> f32 {
    let missing: f32 = wanted.iter().zip(found).map(|(wanted, found)| (wanted - found).max(0.0)).sum();
    missing / wanted.iter().sum::<f32>().max(1.0)
}
