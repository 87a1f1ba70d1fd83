//! Face extrusion.

use voxcade_voxel::{Cell, Face, Placement};

use super::drag::Drag;
use super::flood::flood;
use super::options::Options;
use crate::editor::{Editor, Mode, Refusal, beside};

pub fn extrude(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start().filter(|start| start.voxel.is_some()) else { return Ok(()) };
    let distance = drag.distance_out_of(start).abs().max(1);
    extrude_face(editor, start.cell, start.face, distance, options.same_color)
}

/// The voxels whose open faces lie in one plane with a voxel's, and are joined to it.
pub fn flat_stretch(
    editor: &Editor,
    start: Cell,
    face: Face,
    same_color: bool,
) -> Result<Vec<Cell>, Refusal> {
    let color_at = editor.reader();
    let start_color = color_at(start);
    flood(start, Some(face.axis()), &editor.budget, |cell| {
        let color = color_at(cell);
        color != 0 && (!same_color || color == start_color) && color_at(beside(cell, face)) == 0
    })
}

/// Pulls the flat stretch of faces around one out by `distance` with its own colours, digs it in, or
/// paints it that deep.
pub fn extrude_face(
    editor: &mut Editor,
    start: Cell,
    face: Face,
    distance: i32,
    same_color: bool,
) -> Result<(), Refusal> {
    let color_at = editor.reader();
    let outward = |cell: Cell, steps: i32| Placement::at(face.normal().map(|step| step * steps)).cell(cell);
    let surface = flat_stretch(editor, start, face, same_color)?;
    if editor.mode == Mode::Add {
        editor.stroke(surface.into_iter().flat_map(|cell| {
            let color = color_at(cell);
            (1..=distance).map(move |step| (outward(cell, step), color))
        }))
    } else {
        editor.draw(surface.into_iter().flat_map(|cell| (0..distance).map(move |step| outward(cell, -step))))
    }
}
