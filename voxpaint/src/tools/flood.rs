//! Finding the cells that are joined to one.

use voxcade_voxel::{Bounds, Cell, CellMap, Face, Placement};

use crate::editor::{Budget, Editor, Refusal};

/// The steps to start a flood, and to look around one cell.
const START_STEPS: usize = 50;
const CELL_STEPS: usize = 15;

/// The cells that `belongs` accepts and that are joined to `start` by faces, but never across `flat_axis`.
pub fn flood(
    start: Cell,
    flat_axis: Option<usize>,
    budget: &Budget,
    belongs: impl Fn(Cell) -> bool,
) -> Result<Vec<Cell>, Refusal> {
    budget.charge(START_STEPS)?;
    if !belongs(start) {
        return Ok(Vec::new());
    }
    let faces = Face::ALL.into_iter().filter(|face| Some(face.axis()) != flat_axis);
    let steps: Vec<_> = faces.map(|face| Placement::at(face.normal())).collect();
    let mut cells = vec![start];
    let mut seen = CellMap::default();
    seen.set(start, 1);
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        budget.charge(CELL_STEPS)?;
        for neighbour in steps.iter().map(|step| step.cell(cell)) {
            if seen.get(neighbour) == 0 && belongs(neighbour) {
                seen.set(neighbour, 1);
                budget.push(&mut cells, neighbour)?;
            }
        }
        next += 1;
    }
    Ok(cells)
}

/// The present part's voxels that are joined to the one at `start`.
pub fn joined_voxels(
    editor: &Editor,
    start: Cell,
    same_color: bool,
    within: Option<Bounds>,
) -> Result<Vec<Cell>, Refusal> {
    let color_at = editor.reader();
    let start_color = color_at(start);
    flood(start, None, &editor.budget, |cell| {
        let color = color_at(cell);
        color != 0
            && (!same_color || color == start_color)
            && within.is_none_or(|within| within.contains(cell))
    })
}
