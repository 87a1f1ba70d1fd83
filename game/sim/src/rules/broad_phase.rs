//! A uniform grid that finds which boxes may touch.

use std::ops::Range;

use glam::{UVec2, Vec2};

/// The most cells along a side.
const MAX_SIDE: usize = 128;

/// A box on the play plane.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

impl Area {
    /// The smallest box around all of `areas`.
    pub fn around(areas: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self { low: Vec2::MAX, high: Vec2::MIN };
        for area in areas {
            whole.low = whole.low.min(area.low);
            whole.high = whole.high.max(area.high);
        }
        whole
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    fn meets(&self, other: &Self) -> bool {
        self.low.cmple(other.high).all() && self.high.cmpge(other.low).all()
    }
}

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
    let strays = last / 32;
    let ranked = |rank: usize, edge: fn(&Area) -> f32| {
        let mut edges: Vec<f32> = areas.iter().map(edge).collect();
        *edges.select_nth_unstable_by(rank, f32::total_cmp).1
    };
    Area {
        low: Vec2::new(ranked(strays, |area| area.low.x), ranked(strays, |area| area.low.y)),
        high: Vec2::new(ranked(last - strays, |area| area.high.x), ranked(last - strays, |area| area.high.y)),
    }
}

impl BroadPhase {
    pub fn new(areas: &[Area]) -> Self {
        let covered = crowd(areas);
        let extent = covered.size().max_element();
        // About one box to a cell, unless boxes are so large that each would fill many cells.
        let sizes = areas.iter().map(|area| area.size().max_element().min(extent));
        let mean = sizes.sum::<f32>() / areas.len() as f32;
        let side = areas.len().isqrt().min((extent / mean) as usize).clamp(1, MAX_SIDE);
        let mut grid = Self {
            whole: Area::around(areas.iter().copied()),
            covered,
            side: side as u32,
            cells: vec![0..0; side * side],
            boxes: Vec::new(),
        };
        // Count the boxes of each cell, give each cell that much room, and then fill it.
        for &area in areas {
            grid.cells_under(area).for_each(|cell| grid.cells[cell].end += 1);
        }
        let mut total = 0;
        for cell in &mut grid.cells {
            let count = cell.end;
            *cell = total..total;
            total += count;
        }
        grid.boxes = vec![0; total];
        for (&area, index) in areas.iter().zip(0..) {
            grid.cells_under(area).for_each(|cell| {
                grid.boxes[grid.cells[cell].end] = index;
                grid.cells[cell].end += 1;
            });
        }
        grid
    }

    fn cells_under(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let side = self.side;
        let size = self.covered.size().max(Vec2::splat(1e-3));
        let [low, high] = [area.low, area.high].map(|corner| {
            ((corner - self.covered.low) / size * side as f32).as_uvec2().min(UVec2::splat(side - 1))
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
        if !area.meets(&self.whole) {
            return true;
        }
        let mut first_left_out = u32::MAX;
        self.cells_under(area).for_each(|cell| {
            let cell = &mut self.cells[cell];
            while cell.len() > most && is_gone(self.boxes[cell.start]) {
                cell.start += 1;
            }
            let (given, rest) = self.boxes[cell.clone()].split_at(most.min(cell.len()));
            found.extend(given);
            if let Some(&index) = rest.first() {
                first_left_out = first_left_out.min(index);
            }
        });
        found.retain(|&index| index < first_left_out);
        found.sort_unstable();
        found.dedup();
        first_left_out == u32::MAX
    }
}
