//! A uniform grid that finds which boxes may touch.

use glam::{UVec2, Vec2};

/// The low and high corners of a box on the play plane.
pub type Area = [Vec2; 2];

/// The most cells along a side.
const MAX_SIDE: usize = 128;

pub struct BroadPhase {
    whole: Area,
    side: u32,
    cells: Vec<Vec<u32>>,
}

impl BroadPhase {
    pub fn new(areas: &[Area]) -> Self {
        let whole = areas
            .iter()
            .fold([Vec2::MAX, Vec2::MIN], |[low, high], area| [low.min(area[0]), high.max(area[1])]);
        // About one box to a cell, unless boxes are so large that each would fill many cells.
        let mean =
            areas.iter().map(|[low, high]| (*high - *low).max_element()).sum::<f32>() / areas.len() as f32;
        let side =
            areas.len().isqrt().min(((whole[1] - whole[0]).max_element() / mean) as usize).clamp(1, MAX_SIDE);
        let mut grid = Self { whole, side: side as u32, cells: vec![Vec::new(); side * side] };
        for (area, index) in areas.iter().zip(0..) {
            grid.cells_under(*area).for_each(|cell| grid.cells[cell].push(index));
        }
        grid
    }

    fn cells_under(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let (side, size) = (self.side, (self.whole[1] - self.whole[0]).max(Vec2::splat(1e-3)));
        let [low, high] = area.map(|corner| {
            ((corner - self.whole[0]) / size * side as f32).as_uvec2().min(UVec2::splat(side - 1))
        });
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * side + x) as usize))
    }

    /// Fills `found` with the indices, rising, of the boxes that may touch `area`.
    pub fn near(&self, area: Area, found: &mut Vec<u32>) {
        found.clear();
        if area[0].cmple(self.whole[1]).all() && area[1].cmpge(self.whole[0]).all() {
            self.cells_under(area).for_each(|cell| found.extend(&self.cells[cell]));
            found.sort_unstable();
            found.dedup();
        }
    }
}
