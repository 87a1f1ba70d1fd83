//! Few boxes that cover some cells exactly.
//!
//! The fewest are NP-hard to find. A run of cells grows into a slab and the slab into a box, which is good
//! for some shapes and poor for others. So it is tried with the axes in each order, and the best is kept.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use voxcade_voxel::{Bounds, CellMap};

/// The runs along one axis that no box covers yet, in rising order, by their place on the other two.
#[derive(Clone, Default)]
struct Rows(HashMap<[i32; 2], Vec<Range<i32>>>);

/// Which runs a box may grow into.
#[derive(Clone, Copy)]
enum Growth {
    /// Any that is long enough, even if that leaves its ends over.
    Cutting,
    /// Only one that starts or ends with the box, and so stays in one piece.
    Flush,
    /// Only one that is as long as the box, and so is used up.
    Whole,
}

pub fn cover(cells: &CellMap) -> Vec<Bounds> {
    let best_along = |axis: usize| {
        let rows = Rows::along(cells, axis);
        let mut attempts = Vec::new();
        for growth in [Growth::Whole, Growth::Flush, Growth::Cutting] {
            for first in 0..2 {
                attempts.push(rows.clone().into_boxes(axis, first, growth));
            }
        }
        attempts.into_iter().min_by_key(Vec::len)
    };
    let best: Vec<_> = (0..3).into_par_iter().filter_map(best_along).collect();
    best.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

fn other_axes(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

impl Rows {
    fn along(cells: &CellMap, axis: usize) -> Self {
        let mut rows = Self::default();
        let mut reader = cells.reader();
        for (cell, _) in cells.iter() {
            let mut probe = cell;
            probe[axis] -= 1;
            if reader.get(probe) != 0 {
                continue;
            }
            probe = cell;
            while reader.get(probe) != 0 {
                probe[axis] += 1;
            }
            let place = other_axes(axis).map(|other| cell[other]);
            rows.0.entry(place).or_default().push(cell[axis]..probe[axis]);
        }
        for runs in rows.0.values_mut() {
            runs.sort_by_key(|run| run.start);
        }
        rows
    }

    /// A box grows along the `first` of the other axes, and then along the second.
    fn into_boxes(mut self, axis: usize, first: usize, growth: Growth) -> Vec<Bounds> {
        let second = 1 - first;
        let mut places: Vec<[i32; 2]> = self.0.keys().copied().collect();
        places.sort_unstable_by_key(|place| (place[second], place[first]));
        let mut boxes = Vec::new();
        for low in places {
            while let Some(run) = self.0.get_mut(&low).and_then(Vec::pop) {
                let mut high = low;
                for direction in [first, second] {
                    while self.take_layer(&run, low, high, direction, growth) {
                        high[direction] += 1;
                    }
                }
                let mut bounds = Bounds { min: [run.start; 3], max: [run.end - 1; 3] };
                for (index, other) in other_axes(axis).into_iter().enumerate() {
                    bounds.min[other] = low[index];
                    bounds.max[other] = high[index];
                }
                boxes.push(bounds);
            }
        }
        boxes
    }

    /// Takes the cells just beyond a box in `direction`, if all of them are to be had.
    fn take_layer(
        &mut self,
        run: &Range<i32>,
        low: [i32; 2],
        high: [i32; 2],
        direction: usize,
        growth: Growth,
    ) -> bool {
        let across = 1 - direction;
        let mut found = Vec::new();
        for position in low[across]..=high[across] {
            let mut place = [high[direction] + 1; 2];
            place[across] = position;
            let Some(index) = self.find(place, run, growth) else { return false };
            found.push((place, index));
        }
        for (place, index) in found {
            let runs = self.0.entry(place).or_default();
            let ends = [runs[index].start..run.start, run.end..runs[index].end];
            runs.splice(index..=index, ends.into_iter().filter(|end| !end.is_empty()));
        }
        true
    }

    /// The index of the run at `place` that holds `wanted`.
    fn find(&self, place: [i32; 2], wanted: &Range<i32>, growth: Growth) -> Option<usize> {
        let runs = self.0.get(&place)?;
        let index = runs.partition_point(|run| run.end < wanted.end);
        let run = runs.get(index).filter(|run| run.start <= wanted.start)?;
        match growth {
            Growth::Cutting => Some(index),
            Growth::Whole => (run == wanted).then_some(index),
            Growth::Flush => (run.start == wanted.start || run.end == wanted.end).then_some(index),
        }
    }
}
