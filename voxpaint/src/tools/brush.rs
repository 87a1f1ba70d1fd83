//! The voxel brush, and the way that any brush goes.

use voxcade_voxel::{Bounds, Cell, Face};

use super::drag::Drag;
use super::options::Options;
use super::shapes;
use crate::editor::{Editor, Mode, Refusal};

/// Where the brush touches the model or the ground.
#[derive(Clone, Copy)]
struct Touch {
    cell: Cell,
    face: Face,
}

/// Seen from afar, one small step of the pointer crosses several cells. A jump in depth is no such gap.
fn is_one_movement(from: Touch, to: Touch) -> bool {
    let axis = to.face.axis();
    let on_one_plane = from.face == to.face && from.cell[axis] == to.cell[axis];
    on_one_plane || Bounds::between(from.cell, from.cell).grown(2).contains(to.cell)
}

pub fn brush(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    // A stroke that begins on the model does not spill onto the ground behind it.
    let stays_on_model = drag.start().is_some_and(|start| start.voxel.is_some());
    editor.draw(shapes::swept(path(drag, editor.mode, stays_on_model), options.size, options.is_round))
}

/// The cells that a broad brush covers on its way over the model.
pub(super) fn broad_stroke(options: &Options, drag: &Drag) -> Vec<Cell> {
    shapes::swept(path(drag, Mode::Paint, true), options.broad_size, true).collect()
}

fn path(drag: &Drag, mode: Mode, stays_on_model: bool) -> Vec<Cell> {
    let mut path = Vec::new();
    let mut last = None;
    for pointer in &drag.trail {
        let hit = pointer.hit.as_ref().filter(|hit| hit.voxel.is_some() || !stays_on_model);
        let here = hit.map(|hit| Touch { cell: hit.target(mode), face: hit.face });
        match (last, here) {
            (Some(from), Some(to)) if is_one_movement(from, to) => {
                path.extend(shapes::line(from.cell, to.cell).skip(1));
            }
            (_, Some(to)) => path.push(to.cell),
            (_, None) => {}
        }
        last = here;
    }
    path
}
