//! Moving things, and placing pivots and attachment points.

use glam::{IVec3, Vec3};

use super::drag::Drag;
use super::options::Options;
use crate::editor::{Editor, Mode, Refusal};

/// Moves the selection, or with none the whole part: across the pressed face, or with Shift out of it.
pub fn drag_along(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(start) = drag.start() else { return Ok(()) };
    let Some(across) = drag.on_start_plane(Mode::Paint) else { return Ok(()) };
    let by = if drag.shift {
        IVec3::from(start.face.normal()) * drag.distance_out_of(start)
    } else {
        IVec3::from(across) - IVec3::from(start.target(Mode::Paint))
    };
    if by == IVec3::ZERO {
        Ok(())
    } else if editor.document.selection.is_empty() {
        editor.move_part(by.into())
    } else {
        editor.move_selection(by.into())
    }
}

/// Chooses the part that is pressed, or with Shift or Ctrl adds it to the chosen ones or takes it out.
pub fn choose(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(voxel) = drag.start().and_then(|start| start.voxel.as_ref()) else { return Ok(()) };
    if drag.shift || drag.command {
        editor.toggle_chosen(voxel.part.clone());
    } else {
        editor.choose(voxel.part.clone());
    }
    Ok(())
}

/// The point of a face under the pointer, to the nearest half cell.
fn point(drag: &Drag) -> Option<Vec3> {
    let pointer = drag.now();
    let hit = pointer.hit.as_ref()?;
    let axis = hit.face.axis();
    let exact = pointer.ray.on_plane(axis, hit.middle()[axis]).unwrap_or(hit.middle());
    Some((exact * 2.0).round() / 2.0)
}

pub fn pivot(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(point) = point(drag) else { return Ok(()) };
    editor.set_pivot(point.into())
}

/// Adds a point, and its mirror images as further points.
pub fn attachment(editor: &mut Editor, _: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some(point) = point(drag) else { return Ok(()) };
    let is_free = |name: &&str| editor.document.find(name).is_none();
    let name = ["muzzle", "engine"].into_iter().find(is_free).unwrap_or("point");
    let mut keyed_part =
        Some(editor.part.clone()).filter(|part| editor.cel().is_some() && editor.has_keys(part));
    for point in mirrored(point, editor.mirror) {
        editor.add_attachment(name, point.into())?;
        // The later points are put beside this one, and so follow the part too.
        if let Some(part) = keyed_part.take() {
            editor.parent_to(&part)?;
        }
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
