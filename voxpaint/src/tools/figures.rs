//! Lines, boxes, spheres and cylinders.

use std::array::from_fn;

use glam::IVec3;
use voxcade_voxel::{Bounds, Cell};

use super::{Drag, Options, plain, shapes};
use crate::{Editor, Hit, Mode, Refusal};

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
    editor.stroke(plain(shapes::swept(shapes::line(from, to), options.size, options.is_round)))
}

pub fn cuboid(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let (Some([from, to]), Some(start)) = (drag.ends(editor.mode), drag.start()) else { return Ok(()) };
    let bounds = Bounds::around([from, to, deepened(from, start, editor.mode, options.depth)]);
    editor.stroke(plain(bounds.into_iter().flat_map(Bounds::cells)))
}

/// The box from the pressed cell out to the pointer, the same on every side.
fn around_start(drag: &Drag, mode: Mode) -> Option<(Bounds, &Hit)> {
    let (start, rim) = (drag.start()?, drag.on_start_plane(mode)?);
    let centre = start.target(mode);
    let radius = (IVec3::from(rim) - IVec3::from(centre)).as_vec3().length().round().min(127.0);
    Some((Bounds::between(centre, centre).grown(radius as i32), start))
}

pub fn sphere(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some((mut bounds, start)) = around_start(drag, editor.mode) else { return Ok(()) };
    // On the ground, a ball rests instead of sinking half in.
    if start.voxel.is_none() {
        bounds = voxcade_voxel::Placement::at(start.face.normal().map(|step| step * (bounds.size()[0] / 2)))
            .bounds(bounds);
    }
    editor.stroke(plain(shapes::rounded(bounds, [true; 3])))
}

pub fn cylinder(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some((mut bounds, start)) = around_start(drag, editor.mode) else { return Ok(()) };
    let (axis, base) = (start.face.axis(), start.target(editor.mode));
    let length = Bounds::between(base, deepened(base, start, editor.mode, options.length));
    (bounds.min[axis], bounds.max[axis]) = (length.min[axis], length.max[axis]);
    editor.stroke(plain(shapes::rounded(bounds, from_fn(|other| other != axis))))
}
