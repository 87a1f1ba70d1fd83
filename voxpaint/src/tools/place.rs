//! Moving things, and placing pivots and attachment points.

use glam::{IVec3, Vec3};

use super::{Drag, Options};
use crate::{Editor, Mode, Refusal};

/// Moves the selection, or with none the whole part: across the pressed face, or with Shift out of it.
pub fn drag_along(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let (Some(start), Some(across)) = (drag.start(), drag.on_start_plane(Mode::Paint)) else { return Ok(()) };
    let normal = IVec3::from(start.face.normal());
    let along = |pointer: &super::Pointer| pointer.ray.along(start.middle(), normal.as_vec3());
    let outward = normal * (along(drag.now()) - along(&drag.trail[0])).round().clamp(-255.0, 255.0) as i32;
    match if drag.shift { outward } else { IVec3::from(across) - IVec3::from(start.target(Mode::Paint)) } {
        IVec3::ZERO => Ok(()),
        by if editor.document.selection.is_empty() => editor.move_part(by.into()),
        by => editor.move_selection(by.into()),
    }
}

/// The point of a face under the pointer, to the nearest half cell.
fn point(drag: &Drag) -> Option<Vec3> {
    let (hit, ray) = (drag.now().hit.as_ref()?, drag.now().ray);
    let axis = hit.face.axis();
    Some((ray.on_plane(axis, hit.middle()[axis]).unwrap_or(hit.middle()) * 2.0).round() / 2.0)
}

pub fn pivot(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    point(drag).map_or(Ok(()), |point| editor.set_pivot(point.into()))
}

pub fn attachment(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let is_taken = |name: &&str| editor.document.scene.root.descendants().any(|node| node.name() == *name);
    let name = ["muzzle", "engine"].into_iter().find(|name| !is_taken(name)).unwrap_or("point");
    point(drag).map_or(Ok(()), |point| editor.add_attachment(name, point.into()))
}
