//! The stamp: the clipboard as a brush.

use std::array::from_fn;

use voxcade_voxel::{Cell, Face, Placement};

use super::drag::Drag;
use super::options::Options;
use crate::editor::{Editor, Mode, Refusal};

pub fn stamp(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(hit) = &drag.now().hit else { return Ok(()) };
    let is_outward = editor.mode == Mode::Add || hit.voxel.is_none();
    let towards = Face::along(hit.face.axis(), hit.face.is_positive() == is_outward);
    stamp_at(editor, hit.target(editor.mode), towards)
}

/// Stamps the clipboard so that it stands on `cell`, centred, and reaches towards `face`.
pub fn stamp_at(editor: &mut Editor, cell: Cell, face: Face) -> Result<(), Refusal> {
    let clipboard = editor.clipboard.clone();
    editor.budget.charge_scan(&clipboard, 1)?;
    let bounds = clipboard.bounds().ok_or(Refusal::NothingToStamp)?;
    let foot: Cell = from_fn(|axis| match face.normal()[axis] {
        0 => bounds.min[axis] + bounds.size()[axis] / 2,
        1 => bounds.min[axis],
        _ => bounds.max[axis],
    });
    let shift = Placement::at(from_fn(|axis| cell[axis] - foot[axis]));
    editor.budget.charge_scan(&clipboard, 0)?;
    editor.stroke(clipboard.iter().map(|(cell, color)| (shift.cell(cell), color)))
}
