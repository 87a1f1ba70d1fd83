//! Lines, boxes, spheres and cylinders.

use std::array::from_fn;

use glam::IVec3;
use voxcade_voxel::{Bounds, Cell, Placement};

use super::drag::{Drag, REACH};
use super::options::Options;
use super::shapes::{self, Solid};
use crate::document::Hit;
use crate::editor::{Editor, Mode, Refusal};

/// The cell `depth` deep from `cell`: out of the pressed face to add, and into it otherwise.
fn deepened(cell: Cell, start: &Hit, mode: Mode, depth: i32) -> Cell {
    let sign = if mode == Mode::Add || start.voxel.is_none() { 1 } else { -1 };
    from_fn(|axis| cell[axis] + start.face.normal()[axis] * sign * (depth - 1))
}

pub fn line(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some([from, mut to]) = drag.ends(editor.mode) else { return Ok(()) };
    if drag.shift {
        let longest = (IVec3::from(to) - IVec3::from(from)).abs().max_position();
        to = from_fn(|axis| if axis == longest { to[axis] } else { from[axis] });
    }
    editor.draw(shapes::swept(shapes::line(from, to), options.size, options.is_round))
}

pub fn cuboid(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start() else { return Ok(()) };
    let Some([from, to]) = drag.ends(editor.mode) else { return Ok(()) };
    let thickness = Bounds::between(from, deepened(from, start, editor.mode, options.depth));
    editor.draw(Bounds::between(from, to).union(thickness).cells())
}

/// The box from the pressed cell out to the pointer, the same on every side.
fn around_start(drag: &Drag, mode: Mode) -> Option<Bounds> {
    let centre = drag.start()?.target(mode);
    let rim = drag.on_start_plane(mode)?;
    let radius = (IVec3::from(rim) - IVec3::from(centre)).as_vec3().length().round() as i32;
    Some(Bounds::between(centre, centre).grown(radius.min(REACH / 2)))
}

pub fn sphere(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start() else { return Ok(()) };
    let Some(mut bounds) = around_start(drag, editor.mode) else { return Ok(()) };
    // On the ground, a ball rests instead of sinking half in.
    if start.voxel.is_none() {
        let radius = bounds.size()[0] / 2;
        bounds = Placement::at(start.face.normal().map(|step| step * radius)).bounds(bounds);
    }
    editor.draw(Solid::ellipsoid(bounds).cells())
}

pub fn cylinder(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start() else { return Ok(()) };
    let Some(mut bounds) = around_start(drag, editor.mode) else { return Ok(()) };
    let axis = start.face.axis();
    let base = start.target(editor.mode);
    let length = Bounds::between(base, deepened(base, start, editor.mode, options.length));
    bounds.min[axis] = length.min[axis];
    bounds.max[axis] = length.max[axis];
    editor.draw(Solid::cylinder(bounds, axis).cells())
}
