//! The ways to select. Shift adds to the selection, and Ctrl takes from it.

use glam::{IVec3, Vec2};
use voxcade_voxel::{Bounds, Cell};

use super::drag::Drag;
use super::extrude::flat_stretch;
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
    let cells =
        bounds.into_iter().flat_map(|bounds| editor.voxels_within(bounds)).map(|(cell, _)| cell).collect();
    update_selection(editor, drag, cells)
}

/// The voxels whose middles are seen at some points of the view. What is behind counts too.
fn seen_at(editor: &Editor, drag: &Drag, is_wanted: impl Fn(Vec2) -> bool) -> Vec<Cell> {
    editor.cells_where(|cell, _| {
        let clip = drag.to_screen * (IVec3::from(cell).as_vec3() + 0.5).extend(1.0);
        clip.w > 0.0 && is_wanted(clip.truncate().truncate() / clip.w)
    })
}

pub fn by_rectangle(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let low = drag.trail[0].screen.min(drag.now().screen);
    let high = drag.trail[0].screen.max(drag.now().screen);
    let cells = seen_at(editor, drag, |point| point.cmpge(low).all() && point.cmple(high).all());
    update_selection(editor, drag, cells)
}

/// Whether a line from the point to the right crosses the closed outline an odd number of times.
pub fn is_in_outline(point: Vec2, outline: &[Vec2]) -> bool {
    let crosses = |(from, to): &(&Vec2, &Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

pub fn by_lasso(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let outline: Vec<Vec2> = drag.trail.iter().map(|pointer| pointer.screen).collect();
    let low = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
    let high = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
    let is_inside =
        |point: Vec2| point.cmpge(low).all() && point.cmple(high).all() && is_in_outline(point, &outline);
    let cells = seen_at(editor, drag, is_inside);
    update_selection(editor, drag, cells)
}

pub fn by_face(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let cells = match drag.start() {
        Some(start) => flat_stretch(editor, start.cell, start.face, options.same_color)?,
        None => Vec::new(),
    };
    update_selection(editor, drag, cells)
}

pub fn by_color(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let wanted = drag.start().and_then(|start| start.voxel.as_ref()).map(|voxel| voxel.color);
    let cells = editor.cells_where(|_, color| Some(color) == wanted);
    update_selection(editor, drag, cells)
}

pub fn by_region(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let cells = match drag.start() {
        Some(start) => joined_voxels(editor, start.cell, options.same_color, None)?,
        None => Vec::new(),
    };
    update_selection(editor, drag, cells)
}
