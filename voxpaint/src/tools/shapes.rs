//! The cells of plain figures, for tools and scripts alike.

use std::array::from_fn;

use voxcade_voxel::{Bounds, Cell, CellMap, Placement};

/// The cells of `bounds` that are inside the ellipse or ellipsoid that fills it along the `round` axes.
pub fn rounded(bounds: Bounds, round: [bool; 3]) -> impl Iterator<Item = Cell> {
    let size = bounds.size();
    bounds.cells().filter(move |cell| {
        // A slightly smaller radius keeps a ball of three from being a cube.
        let share = |axis: usize| {
            (2 * (cell[axis] - bounds.min[axis]) + 1 - size[axis]) as f32 / (size[axis] as f32 - 0.2)
        };
        (0..3).filter(|&axis| round[axis]).map(|axis| share(axis) * share(axis)).sum::<f32>() <= 1.0
    })
}

/// A brush of `size` at `centre`.
pub fn dab(centre: Cell, size: i32, is_round: bool) -> impl Iterator<Item = Cell> {
    rounded(
        Bounds { min: centre.map(|c| c - (size - 1) / 2), max: centre.map(|c| c + size / 2) },
        [is_round; 3],
    )
}

/// The cells from one to another, each touching the last at least at a corner.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (0..3).map(|axis| (to[axis] - from[axis]).abs()).max().unwrap_or(0);
    (0..=steps).map(move |step| {
        from_fn(|axis| {
            from[axis] + ((to[axis] - from[axis]) as f32 * step as f32 / steps.max(1) as f32).round() as i32
        })
    })
}

/// A brush drawn through some cells. After the first, each adds only what the brush newly covers.
pub fn swept(path: impl IntoIterator<Item = Cell>, size: i32, is_round: bool) -> Vec<Cell> {
    let brush: CellMap = dab([0; 3], size, is_round).map(|cell| (cell, 1)).collect();
    let (mut cells, mut leading_faces, mut last) = (Vec::new(), std::collections::BTreeMap::new(), None);
    for centre in path {
        let step =
            last.replace(centre).map(|last| from_fn(|axis| (centre[axis] - last[axis]).clamp(-size, size)));
        let fresh = || {
            brush
                .iter()
                .map(|(cell, _)| cell)
                .filter(|&cell| step.is_none_or(|step| brush.get(Placement::at(step).cell(cell)) == 0))
                .collect::<Vec<_>>()
        };
        cells.extend(
            leading_faces
                .entry(step)
                .or_insert_with(fresh)
                .iter()
                .map(|&cell| Placement::at(centre).cell(cell)),
        );
    }
    cells
}

/// The cells that `belongs` accepts and that can be reached from `start` by the given steps.
pub fn flood(start: Cell, steps: &[Cell], belongs: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let (mut cells, mut seen, mut next): (Vec<Cell>, CellMap, _) =
        (belongs(start).then_some(start).into_iter().collect(), [(start, 1)].into_iter().collect(), 0);
    while let Some(&cell) = cells.get(next) {
        for neighbour in steps.iter().map(|&step| Placement::at(step).cell(cell)) {
            if seen.get(neighbour) == 0 && belongs(neighbour) {
                seen.set(neighbour, 1);
                cells.push(neighbour);
            }
        }
        next += 1;
    }
    cells
}

/// The steps to the cells that share a face with one, but not along `except`.
pub fn neighbours(except: Option<usize>) -> Vec<Cell> {
    voxcade_voxel::Face::ALL
        .into_iter()
        .filter(|face| Some(face.axis()) != except)
        .map(|face| face.normal())
        .collect()
}
