//! What the viewport shows besides voxels: the grid, the canvas, mirror planes, the cursor and the reference.

use glam::{IVec3, Vec3};
use voxcade_render::{Frame, GpuAtlas, LinePoint, Quad};
use voxcade_voxel::Bounds;

use super::y_up;
use crate::Mode;
use crate::ui::view::View;
use crate::ui::workspace::Workspace;

pub const AXIS_COLORS: [[u8; 3]; 3] = [[240, 100, 100], [120, 210, 110], [110, 160, 255]];

fn corners(bounds: Bounds) -> [Vec3; 2] {
    [IVec3::from(bounds.min), IVec3::from(bounds.max) + 1].map(IVec3::as_vec3)
}

fn line(frame: &mut Frame, ends: [Vec3; 2], color: [u8; 4]) {
    frame.lines.push(ends.map(|end| LinePoint { position: y_up().transform_point3(end), color }));
}

fn outline(frame: &mut Frame, [low, high]: [Vec3; 2], color: [u8; 4]) {
    let corner = |bits: usize| {
        Vec3::from(std::array::from_fn(|axis| if bits >> axis & 1 == 0 { low[axis] } else { high[axis] }))
    };
    for (bits, axis) in (0..8)
        .flat_map(|bits| (0..3).map(move |axis| (bits, axis)))
        .filter(|(bits, axis)| bits >> axis & 1 == 0)
    {
        line(frame, [corner(bits), corner(bits | 1 << axis)], color);
    }
}

fn sheet(
    frame: &mut Frame,
    atlas: &GpuAtlas,
    size: [u32; 2],
    [corner, across, down]: [Vec3; 3],
    tint: [u8; 4],
) {
    let [corner, across, down] = [corner, across, down].map(|vector| y_up().transform_vector3(vector));
    frame.sprites.push((
        atlas.clone(),
        Quad {
            corner,
            across,
            down,
            source: [0.0, 0.0, size[0] as f32, size[1] as f32],
            tint,
            additive: 0.0,
        },
    ));
}

pub fn add(frame: &mut Frame, workspace: &Workspace, view: &View, canvas: Bounds, white: &GpuAtlas) {
    let [low, high] = corners(canvas);
    if view.grid {
        // From afar, lines a cell apart would be a grey blur.
        let every = if view.orbit.distance > 330.0 { 8 } else { 1 };
        for axis in 0..2 {
            for at in (canvas.min[axis]..=canvas.max[axis] + 1).filter(|at| at % every == 0) {
                let (mut ends, [r, g, b]) = ([low, high.with_z(low.z)], AXIS_COLORS[1 - axis]);
                ends.iter_mut().for_each(|end| end[axis] = at as f32);
                line(
                    frame,
                    ends,
                    if at == 0 { [r, g, b, 90] } else { [255, 255, 255, if at % 8 == 0 { 20 } else { 7 }] },
                );
            }
        }
        outline(frame, [low, high], [255, 255, 255, 12]);
    }
    for (axis, plane) in workspace
        .editor
        .mirror
        .into_iter()
        .enumerate()
        .filter_map(|(axis, plane)| Some((axis, plane? as f32 / 2.0)))
    {
        let ([r, g, b], mut ends) = (AXIS_COLORS[axis], [low, high]);
        ends.iter_mut().for_each(|end| end[axis] = plane);
        let [across, down] = [1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * (high - low));
        sheet(frame, white, [1, 1], [ends[0], across, down], [r, g, b, 9]);
        outline(frame, ends, [r, g, b, 80]);
    }
    if let Some(reference) = &view.reference {
        let (right, up) = [(Vec3::Y, Vec3::Z), (Vec3::NEG_X, Vec3::Z), (Vec3::X, Vec3::Y)][reference.axis];
        let (across, down) = (
            right * reference.width,
            -up * reference.width * reference.size[1] as f32 / reference.size[0] as f32,
        );
        let mut middle = (low + high) / 2.0;
        middle[reference.axis] = low[reference.axis] - 0.05;
        middle.z = if reference.axis == 2 { middle.z } else { low.z - down.z / 2.0 };
        sheet(
            frame,
            &reference.atlas,
            reference.size,
            [middle - (across + down) / 2.0, across, down],
            [255, 255, 255, reference.opacity],
        );
    }
    if let Some(hit) = &workspace.pointer.hover {
        let mode = if workspace.tool.has_modes() { workspace.editor.mode } else { Mode::Paint };
        let cell = hit.target(mode);
        outline(
            frame,
            corners(Bounds::between(cell, cell)),
            if mode == Mode::Erase { [255, 90, 80, 255] } else { [255; 4] },
        );
    }
}
