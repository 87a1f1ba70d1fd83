//! Flood fill and replace colour.

use voxcade_voxel::{Bounds, Cell, Face, Placement};

use super::drag::Drag;
use super::flood::{flood, joined_voxels};
use super::options::Options;
use crate::document::{Document, Hit};
use crate::editor::{Editor, Mode, Refusal};

pub fn fill(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start() else { return Ok(()) };
    flood_from(
        editor,
        start.target(editor.mode),
        Some(start.face.axis()),
        options.same_color,
        drag.preview_box,
    )
}

/// Erases or paints the voxels that are joined to one. To add, it fills the empty cells that are
/// joined to one within the canvas: all of them, or only the layer across `flat_axis`.
pub fn flood_from(
    editor: &mut Editor,
    start: Cell,
    flat_axis: Option<usize>,
    same_color: bool,
    within: Option<Bounds>,
) -> Result<(), Refusal> {
    let cells = if editor.mode == Mode::Add {
        let color_at = editor.reader();
        let mut room = editor.canvas().unwrap_or(Document::NEW_CANVAS);
        // A layer may lie just outside the canvas, on top of the model.
        if let Some(axis) = flat_axis {
            room.min[axis] = start[axis];
            room.max[axis] = start[axis];
        }
        flood(start, flat_axis, &editor.budget, |cell| room.contains(cell) && color_at(cell) == 0)?
    } else {
        joined_voxels(editor, start, same_color, within)?
    };
    editor.draw(cells)
}

pub fn replace(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(Hit { face, voxel: Some(voxel), .. }) = drag.start() else { return Ok(()) };
    replace_color(editor, voxel.color, *face, drag.preview_box)
}

/// Erases or paints every voxel of a colour. To add, it coats them on the side of `face`.
pub fn replace_color(
    editor: &mut Editor,
    color: u8,
    face: Face,
    within: Option<Bounds>,
) -> Result<(), Refusal> {
    let cells = if let Some(within) = within {
        editor.voxels_within(within).filter(|&(_, own)| own == color).map(|(cell, _)| cell).collect()
    } else {
        editor.charge_voxels(1)?;
        editor.cells_where(|_, own| own == color)
    };
    let shift = Placement::at(if editor.mode == Mode::Add { face.normal() } else { [0; 3] });
    editor.draw(cells.into_iter().map(|cell| shift.cell(cell)))
}
