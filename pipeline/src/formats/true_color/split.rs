//! Cuts a part into models of at most 256 cells a side. The cuts are evenly spaced, which leaves each
//! piece room to be painted on.

use std::array::from_fn;
use std::collections::BTreeMap;

use voxcade_voxel::{Bounds, Cell, MAX_SIDE, Model, Voxel};

use super::reduce::Reduction;
use super::voxels::{Voxels, is_near};
use super::{MAX_PARTS, TooLarge};

pub(super) struct Piece {
    /// Where the model's first cell is in the scene.
    pub corner: Cell,
    pub model: Model,
}

/// At least one piece. Only a part without voxels has an empty one.
pub(super) fn pieces(voxels: &Voxels, reduction: &Reduction) -> Result<Vec<Piece>, TooLarge> {
    let whole = box_of(voxels)?;
    let side = whole.size().map(|length| {
        let length = length as usize;
        length.div_ceil(length.div_ceil(MAX_SIDE)) as i32
    });
    let empty_piece = |corner: Cell| {
        let size = from_fn(|axis| side[axis].min(whole.max[axis] - corner[axis] + 1) as u32);
        Piece { corner, model: Model { size, voxels: Vec::new() } }
    };
    let mut by_corner = BTreeMap::new();
    for run in &voxels.runs {
        let color = reduction.color(run.swatch);
        let along = usize::from(run.axis);
        let end = run.start[along] + i32::from(run.length);
        let mut cell = run.start;
        while cell[along] < end {
            let corner: Cell = from_fn(|axis| cell[axis] - (cell[axis] - whole.min[axis]) % side[axis]);
            let piece = by_corner.entry(corner).or_insert_with(|| empty_piece(corner));
            let length = end.min(corner[along] + side[along]) - cell[along];
            let first: [u8; 3] = from_fn(|axis| (cell[axis] - corner[axis]) as u8);
            piece.model.voxels.extend((0..length).map(|step| {
                let mut position = first;
                position[along] += step as u8;
                Voxel { position, color }
            }));
            cell[along] += length;
        }
        if by_corner.len() > MAX_PARTS {
            return Err(TooLarge::Parts);
        }
    }
    if by_corner.is_empty() {
        return Ok(vec![empty_piece(whole.min)]);
    }
    Ok(by_corner.into_values().collect())
}

/// The part's canvas if one model can hold that and its voxels, and else the box around its voxels.
fn box_of(voxels: &Voxels) -> Result<Bounds, TooLarge> {
    let filled = voxels.bounds()?;
    let canvas = voxels.canvas.map(|canvas| canvas.union(filled.unwrap_or(canvas)));
    let fits = |canvas: &Bounds| {
        is_near(*canvas) && canvas.size().iter().all(|side| (1..=MAX_SIDE as i32).contains(side))
    };
    Ok(canvas.filter(fits).or(filled).unwrap_or(Bounds::between([0; 3], [0; 3])))
}
