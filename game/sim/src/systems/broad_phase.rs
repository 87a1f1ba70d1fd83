//! A uniform grid that finds which boxes may touch.

use std::ops::Range;

use glam::{UVec2, Vec2};

/// The low and high corners of a box on the play plane.
pub type Area = [Vec2; 2];

/// The most cells along a side.
const MAX_SIDE: usize = 128;

pub struct BroadPhase {
    /// Around all the boxes.
    whole: Area,
    /// What the cells cover. The cells at its rim hold all that lies beyond.
    covered: Area,
    side: u32,
    /// For each cell, where its boxes are in `boxes`.
    cells: Vec<Range<usize>>,
    /// Indices of boxes, rising within each cell.
    boxes: Vec<u32>,
}

/// Where most of the boxes are. A few strays far away must not squeeze all the others into one cell.
fn crowd(areas: &[Area]) -> Area {
    let Some(last) = areas.len().checked_sub(1) else { return Area::default() };
    [(0, last / 32), (1, last - last / 32)].map(|(corner, rank)| {
        Vec2::from([0, 1].map(|axis| {
            let mut edges: Vec<f32> = areas.iter().map(|area| area[corner][axis]).collect();
            *edges.select_nth_unstable_by(rank, f32::total_cmp).1
        }))
    })
}

impl BroadPhase {
    pub fn new(areas: &[Area]) -> Self {
        let whole = areas
            .iter()
            .fold([Vec2::MAX, Vec2::MIN], |[low, high], area| [low.min(area[0]), high.max(area[1])]);
        let covered = crowd(areas);
        let extent = (covered[1] - covered[0]).max_element();
        // About one box to a cell, unless boxes are so large that each would fill many cells.
        let sizes = areas.iter().map(|[low, high]| (*high - *low).max_element().min(extent));
        let mean = sizes.sum::<f32>() / areas.len() as f32;
        let side = areas.len().isqrt().min((extent / mean) as usize).clamp(1, MAX_SIDE);
        let mut grid =
            Self { whole, covered, side: side as u32, cells: vec![0..0; side * side], boxes: Vec::new() };
        areas.iter().for_each(|area| grid.cells_under(*area).for_each(|cell| grid.cells[cell].end += 1));
        let mut total = 0;
        for cell in &mut grid.cells {
            total += std::mem::replace(cell, total..total).end;
        }
        grid.boxes = vec![0; total];
        for (area, index) in areas.iter().zip(0..) {
            grid.cells_under(*area).for_each(|cell| {
                grid.boxes[grid.cells[cell].end] = index;
                grid.cells[cell].end += 1;
            });
        }
        grid
    }

    fn cells_under(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let (side, size) = (self.side, (self.covered[1] - self.covered[0]).max(Vec2::splat(1e-3)));
        let [low, high] = area.map(|corner| {
            ((corner - self.covered[0]) / size * side as f32).as_uvec2().min(UVec2::splat(side - 1))
        });
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * side + x) as usize))
    }

    /// Fills `found` with the indices, rising, of the boxes that may touch `area`. If a cell has more than
    /// `most`, it gives only the first few, and returns false. It may forget boxes that are gone.
    pub fn near(
        &mut self,
        area: Area,
        most: usize,
        is_gone: impl Fn(u32) -> bool,
        found: &mut Vec<u32>,
    ) -> bool {
        found.clear();
        let mut first_left_out = u32::MAX;
        if area[0].cmple(self.whole[1]).all() && area[1].cmpge(self.whole[0]).all() {
            self.cells_under(area).for_each(|cell| {
                let cell = &mut self.cells[cell];
                while cell.len() > most && is_gone(self.boxes[cell.start]) {
                    cell.start += 1;
                }
                let (given, rest) = self.boxes[cell.clone()].split_at(most.min(cell.len()));
                found.extend(given);
                first_left_out = rest.first().map_or(first_left_out, |&index| index.min(first_left_out));
            });
            found.retain(|&index| index < first_left_out);
            found.sort_unstable();
            found.dedup();
        }
        first_left_out == u32::MAX
    }
}
