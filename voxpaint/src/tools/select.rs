//! The four ways to select. Shift adds to the selection, and Ctrl takes from it.

use glam::IVec3;
use voxcade_voxel::{Bounds, Cell};

use super::{Drag, Options, shapes};
use crate::{Editor, Mode, Refusal};

fn choose(editor: &mut Editor, drag: &Drag, cells: Vec<Cell>) -> Result<(), Refusal> {
    if !drag.shift && !drag.command {
        editor.deselect();
    }
    editor.select(cells, !drag.command);
    Ok(())
}

pub fn by_box(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let bounds = drag.ends(Mode::Paint).map(|[from, to]| Bounds::between(from, to));
    choose(editor, drag, editor.cells_where(|cell, _| bounds.is_some_and(|bounds| bounds.contains(cell))))
}

/// Selects through the model: what is behind counts too.
pub fn by_rectangle(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let (a, b) = (drag.trail[0].screen, drag.now().screen);
    let is_inside = |cell: Cell, _| {
        let clip = drag.to_screen * (IVec3::from(cell).as_vec3() + 0.5).extend(1.0);
        let point = clip.truncate().truncate() / clip.w;
        clip.w > 0.0 && point.cmpge(a.min(b)).all() && point.cmple(a.max(b)).all()
    };
    choose(editor, drag, editor.cells_where(is_inside))
}

pub fn by_color(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let wanted = drag.start().and_then(|start| start.voxel.as_ref()).map(|voxel| voxel.1);
    choose(editor, drag, editor.cells_where(|_, color| Some(color) == wanted))
}

pub fn by_region(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let color = editor.reader();
    let region = |start: Cell| {
        shapes::flood(start, &shapes::neighbours(None), |cell| {
            color(cell) != 0 && (!options.same_color || color(cell) == color(start))
        })
    };
    choose(editor, drag, drag.start().map(|start| region(start.cell)).unwrap_or_default())
}
