//! Flood fill and replace colour.

use voxcade_voxel::{Cell, Face, Placement};

use super::{Drag, Options, plain, shapes};
use crate::{Editor, Mode, Refusal};

pub fn flood(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    drag.start().map_or(Ok(()), |start| {
        flood_from(editor, start.target(editor.mode), Some(start.face.axis()), options.same_color)
    })
}

/// Erases or paints the voxels that are joined to one. To add, it fills the empty cells that are
/// joined to one within the canvas: all of them, or only the layer across the axis `flat`.
pub fn flood_from(
    editor: &mut Editor,
    start: Cell,
    flat: Option<usize>,
    same_color: bool,
) -> Result<(), Refusal> {
    let (color, canvas) = (editor.reader(), editor.canvas().unwrap_or(crate::Document::NEW_CANVAS));
    let is_within = |cell: Cell| {
        (0..3).all(|axis| Some(axis) == flat || (canvas.min[axis]..=canvas.max[axis]).contains(&cell[axis]))
    };
    let cells = match editor.mode {
        Mode::Add => {
            shapes::flood(start, &shapes::neighbours(flat), |cell| color(cell) == 0 && is_within(cell))
        }
        _ => shapes::flood(start, &shapes::neighbours(None), |cell| {
            color(cell) != 0 && (!same_color || color(cell) == color(start))
        }),
    };
    editor.stroke(plain(cells))
}

pub fn replace(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    drag.start()
        .and_then(|start| Some((start.voxel.as_ref()?.1, start.face)))
        .map_or(Ok(()), |(color, face)| replace_color(editor, color, face))
}

/// Erases or paints every voxel of a colour. To add, it coats them on the side of `face`.
pub fn replace_color(editor: &mut Editor, color: u8, face: Face) -> Result<(), Refusal> {
    let shift = Placement::at(if editor.mode == Mode::Add { face.normal() } else { [0; 3] });
    editor.stroke(plain(editor.cells_where(|_, own| own == color).into_iter().map(|cell| shift.cell(cell))))
}
