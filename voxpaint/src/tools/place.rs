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

/// Adds a point, and its mirror images as further points.
pub fn attachment(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(point) = point(drag) else { return Ok(()) };
    let is_taken = |name: &&str| editor.document.scene.root.descendants().any(|node| node.name() == *name);
    let name = ["muzzle", "engine"].into_iter().find(|name| !is_taken(name)).unwrap_or("point");
    for point in mirrored(point, editor.mirror) {
        editor.add_attachment(name, point.into())?;
    }
    Ok(())
}

/// A point and its images. One within half a cell of a mirror is meant to be on it, as a nose gun is.
fn mirrored(point: Vec3, mirror: [Option<i32>; 3]) -> Vec<Vec3> {
    let mut points = vec![point];
    for (axis, twice_plane) in mirror.into_iter().enumerate() {
        let Some(twice_plane) = twice_plane else { continue };
        let plane = twice_plane as f32 / 2.0;
        let is_on_plane = (point[axis] - plane).abs() <= 0.5;
        for index in 0..points.len() {
            if is_on_plane {
                points[index][axis] = plane;
            } else {
                let mut image = points[index];
                image[axis] = 2.0 * plane - image[axis];
                points.push(image);
            }
        }
    }
    points
}
