//! Finding which boxes may touch: in a uniform grid, or in a tree once that is slow.
//!
//! The grid is part of the rules. Two shapes that share no cell never touch, whatever rounding says, and a
//! target that is pushed far by one wall meets only the walls of its cells. So the tree finds no more than it.

use std::ops::Range;

use glam::{UVec2, Vec2};

use super::area::Area;
use super::box_tree::BoxTree;

/// The most cells along a side.
const MAX_SIDE: usize = 128;
/// About what the tree costs to build for each box, and to search, in boxes that the grid lists.
const BUILD_COST: usize = 24;
const SEARCH_COST: usize = 24;

/// Where the cells are.
struct Layout {
    /// The cells at its rim hold all that lies beyond.
    covered: Area,
    side: u32,
}

/// The cells under a box, with both corners.
#[derive(Clone, Copy)]
struct Span {
    low: UVec2,
    high: UVec2,
}

struct Grid {
    /// For each cell, where its boxes are in `boxes`.
    cells: Vec<Range<usize>>,
    /// Indices of boxes, rising within each cell.
    boxes: Vec<u32>,
}

pub struct BroadPhase {
    areas: Vec<Area>,
    spans: Vec<Span>,
    /// Around all the boxes.
    whole: Area,
    layout: Layout,
    /// Each is made when it is first needed.
    grid: Option<Grid>,
    tree: Option<BoxTree>,
    /// The boxes that the grid may yet list before the tree would have been cheaper.
    credit: Option<usize>,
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

impl Layout {
    fn new(areas: &[Area]) -> Self {
        let covered = crowd(areas);
        let extent = covered.size().max_element();
        // About one box to a cell, unless boxes are so large that each would fill many cells.
        let sizes = areas.iter().map(|area| area.size().max_element().min(extent));
        let mean = sizes.sum::<f32>() / areas.len() as f32;
        let side = areas.len().isqrt().min((extent / mean) as usize).clamp(1, MAX_SIDE);
        Self { covered, side: side as u32 }
    }

    fn span(&self, area: Area) -> Span {
        let size = self.covered.size().max(Vec2::splat(1e-3));
        let [low, high] = [area.low, area.high].map(|corner| {
            ((corner - self.covered.low) / size * self.side as f32)
                .as_uvec2()
                .min(UVec2::splat(self.side - 1))
        });
        Span { low, high }
    }
}

impl Span {
    fn cells(self, side: u32) -> impl Iterator<Item = usize> {
        let Self { low, high } = self;
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| (y * side + x) as usize))
    }

    fn count(&self) -> usize {
        (self.high + 1).saturating_sub(self.low).element_product() as usize
    }

    fn meets(self, other: Self) -> bool {
        self.low.max(other.low).cmple(self.high.min(other.high)).all()
    }
}

impl Grid {
    /// Counts the boxes of each cell, gives each cell that much room, and then fills it.
    fn new(spans: &[Span], side: u32) -> Self {
        let mut cells = vec![0..0; (side * side) as usize];
        for span in spans {
            span.cells(side).for_each(|cell| cells[cell].end += 1);
        }
        let mut total = 0;
        for cell in &mut cells {
            let count = cell.end;
            *cell = total..total;
            total += count;
        }
        let mut boxes = vec![0; total];
        for (span, index) in spans.iter().zip(0..) {
            span.cells(side).for_each(|cell| {
                boxes[cells[cell].end] = index;
                cells[cell].end += 1;
            });
        }
        Self { cells, boxes }
    }
}

impl BroadPhase {
    pub fn new(areas: Vec<Area>) -> Self {
        let layout = Layout::new(&areas);
        let spans: Vec<_> = areas.iter().map(|&area| layout.span(area)).collect();
        // In a thin row, each box lies in a whole column of cells.
        let credit = (BUILD_COST * areas.len()).checked_sub(spans.iter().map(Span::count).sum());
        let whole = Area::around(areas.iter().copied());
        Self { areas, spans, whole, layout, grid: None, tree: None, credit }
    }

    /// Fills `found` with the indices, rising, of the boxes that may touch `area`. If a place has more than
    /// `most`, it may give only the first few, and return false. It may forget boxes that are gone.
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
        if self.credit.is_none() {
            let tree = self.tree.get_or_insert_with(|| BoxTree::new(&self.areas));
            if tree.meeting(area, most.saturating_mul(4), found) {
                let span = self.layout.span(area);
                found.retain(|&index| self.spans[index as usize].meets(span));
                found.sort_unstable();
                return true;
            }
        }
        self.in_cells(area, most, is_gone, found)
    }

    /// The same, but with every box that shares a cell with `area`, however far from it that is.
    pub fn in_cells(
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
        let side = self.layout.side;
        let Grid { cells, boxes } = self.grid.get_or_insert_with(|| Grid::new(&self.spans, side));
        let mut first_left_out = u32::MAX;
        self.layout.span(area).cells(side).for_each(|cell| {
            let cell = &mut cells[cell];
            while cell.len() > most && is_gone(boxes[cell.start]) {
                cell.start += 1;
            }
            let (given, rest) = boxes[cell.clone()].split_at(most.min(cell.len()));
            found.extend(given);
            if let Some(&index) = rest.first() {
                first_left_out = first_left_out.min(index);
            }
        });
        // A search that stops at the first few is quick in any grid.
        if most == usize::MAX {
            self.credit = self.credit.and_then(|credit| (credit + SEARCH_COST).checked_sub(found.len()));
        }
        found.retain(|&index| index < first_left_out);
        found.sort_unstable();
        found.dedup();
        first_left_out == u32::MAX
    }
}
