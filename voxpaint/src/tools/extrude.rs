//! Face extrusion.

use glam::IVec3;
use voxcade_voxel::{Cell, Face, Placement};

use super::{Drag, Options, shapes};
use crate::{Editor, Mode, Refusal};

pub fn extrude(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start().filter(|start| start.voxel.is_some()) else { return Ok(()) };
    let along = |pointer: &super::Pointer| {
        pointer.ray.along(start.middle(), IVec3::from(start.face.normal()).as_vec3())
    };
    let distance = (along(drag.now()) - along(&drag.trail[0])).abs().round().clamp(1.0, 255.0);
    extrude_face(editor, start.cell, start.face, distance as i32, options.same_color)
}

/// Pulls the flat stretch of faces around one out by `distance` with its own colours, digs it in, or
/// paints it that deep.
pub fn extrude_face(
    editor: &mut Editor,
    cell: Cell,
    face: Face,
    distance: i32,
    same_color: bool,
) -> Result<(), Refusal> {
    let (color, mode) = (editor.reader(), editor.mode);
    let moved =
        move |cell: Cell, steps: i32| Placement::at(face.normal().map(|step| step * steps)).cell(cell);
    let is_open = |other: Cell| {
        color(other) != 0 && color(moved(other, 1)) == 0 && (!same_color || color(other) == color(cell))
    };
    let faces = shapes::flood(cell, &shapes::neighbours(Some(face.axis())), is_open);
    let column = |&cell: &Cell| {
        let own = color(cell);
        (0..distance).map(move |step| {
            if mode == Mode::Add { (moved(cell, step + 1), own) } else { (moved(cell, -step), 0) }
        })
    };
    editor.stroke(faces.iter().flat_map(column))
}
