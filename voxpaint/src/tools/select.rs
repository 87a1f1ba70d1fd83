//! The four ways to select. Shift adds to the selection, and Ctrl takes from it.

use glam::IVec3;
use voxcade_voxel::{Bounds, Cell};

use super::drag::Drag;
use super::flood::joined_voxels;
use super::options::Options;
use crate::editor::{Editor, Mode, Refusal};

fn update_selection(editor: &mut Editor, drag: &Drag, cells: Vec<Cell>) -> Result<(), Refusal> {
    if !drag.shift && !drag.command {
        editor.deselect();
    }
    editor.select(cells, !drag.command);
    Ok(())
}

pub fn by_box(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let bounds = drag.ends(Mode::Paint).map(|[from, to]| Bounds::between(from, to));
    let cells = editor.cells_where(|cell, _| bounds.is_some_and(|bounds| bounds.contains(cell)));
    update_selection(editor, drag, cells)
}

/// Selects through the model: what is behind counts too.
pub fn by_rectangle(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let low = drag.trail[0].screen.min(drag.now().screen);
    let high = drag.trail[0].screen.max(drag.now().screen);
    let cells = editor.cells_where(|cell, _| {
        let clip = drag.to_screen * (IVec3::from(cell).as_vec3() + 0.5).extend(1.0);
        let point = clip.truncate().truncate() / clip.w;
        clip.w > 0.0 && point.cmpge(low).all() && point.cmple(high).all()
    });
    update_selection(editor, drag, cells)
}

pub fn by_color(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let wanted = drag.start().and_then(|start| start.voxel.as_ref()).map(|voxel| voxel.color);
    let cells = editor.cells_where(|_, color| Some(color) == wanted);
    update_selection(editor, drag, cells)
}

pub fn by_region(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let cells = match drag.start() {
        Some(start) => joined_voxels(editor, start.cell, options.same_color)?,
        None => Vec::new(),
    };
    update_selection(editor, drag, cells)
}
