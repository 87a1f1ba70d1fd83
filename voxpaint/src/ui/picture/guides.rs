//! What the viewport shows besides voxels: the grid, the canvas, mirror planes, the cursor and the reference.

use std::array::from_fn;
use std::f32::consts::TAU;

use glam::{Affine3A, IVec3, Mat4, Quat, Vec3};
use voxcade_render::{Frame, GpuAtlas, LinePoint, Quad};
use voxcade_voxel::Bounds;

use super::axes::y_up;
use crate::document::Pose;
use crate::editor::{Mode, Radial};
use crate::files::settings::Reference;
use crate::tools::Tool;
use crate::ui::view::View;
use crate::ui::workspace::Workspace;

pub const AXIS_COLORS: [[u8; 3]; 3] = [[240, 100, 100], [120, 210, 110], [110, 160, 255]];

/// Cells between the stronger lines of the grid.
const MAJOR_SPACING: i32 = 8;
/// From further than this, lines a cell apart would be a grey blur.
const FINE_GRID_DISTANCE: f32 = 330.0;
/// The most lines of the grid in each direction.
const MAX_LINES: i32 = 1024;

/// A box in the scene.
#[derive(Clone, Copy)]
struct Aabb {
    low: Vec3,
    high: Vec3,
}

impl Aabb {
    fn around(cells: Bounds) -> Self {
        Self { low: IVec3::from(cells.min).as_vec3(), high: (IVec3::from(cells.max) + 1).as_vec3() }
    }

    /// Its section with the plane at `level` along `axis`.
    fn flattened(mut self, axis: usize, level: f32) -> Self {
        self.low[axis] = level;
        self.high[axis] = level;
        self
    }
}

/// A rectangle in the scene.
struct Sheet {
    corner: Vec3,
    across: Vec3,
    down: Vec3,
}

fn axis_color(axis: usize, alpha: u8) -> [u8; 4] {
    let [r, g, b] = AXIS_COLORS[axis];
    [r, g, b, alpha]
}

fn white(alpha: u8) -> [u8; 4] {
    [255, 255, 255, alpha]
}

fn add_line(frame: &mut Frame, from: Vec3, to: Vec3, color: [u8; 4]) {
    frame.lines.push([from, to].map(|end| LinePoint { position: y_up().transform_point3(end), color }));
}

fn add_outline(frame: &mut Frame, aabb: Aabb, color: [u8; 4]) {
    for corner in 0..8 {
        let is_high = |axis: usize| (corner >> axis) & 1 == 1;
        let from = Vec3::from(from_fn(|axis| if is_high(axis) { aabb.high[axis] } else { aabb.low[axis] }));
        for axis in (0..3).filter(|&axis| !is_high(axis)) {
            let mut to = from;
            to[axis] = aabb.high[axis];
            add_line(frame, from, to, color);
        }
    }
}

fn add_sheet(frame: &mut Frame, sheet: Sheet, atlas: &GpuAtlas, [width, height]: [u32; 2], tint: [u8; 4]) {
    let quad = Quad {
        corner: y_up().transform_vector3(sheet.corner),
        across: y_up().transform_vector3(sheet.across),
        down: y_up().transform_vector3(sheet.down),
        source: [0.0, 0.0, width as f32, height as f32],
        tint,
        additive: 0.0,
    };
    frame.sprites.push((atlas.clone(), quad));
}

/// The side of a box along an axis that is further from the camera.
fn far_side(aabb: Aabb, axis: usize, view: &View) -> f32 {
    if (view.orbit.rotation() * Vec3::Z)[axis] >= 0.0 { aabb.low[axis] } else { aabb.high[axis] }
}

/// It lies on the ground. Seen from the side, where that is edge on, it stands behind the model.
fn add_grid(frame: &mut Frame, floor: Bounds, view: &View) {
    let aabb = Aabb::around(floor);
    let across = view.orbit.straight_axis().unwrap_or(2);
    let sheet = aabb.flattened(across, if across == 2 { aabb.low.z } else { far_side(aabb, across, view) });
    let mut spacing = if view.orbit.distance > FINE_GRID_DISTANCE { MAJOR_SPACING } else { 1 };
    while floor.size().iter().any(|side| side / spacing > MAX_LINES) {
        spacing *= MAJOR_SPACING;
    }
    for axis in (0..3).filter(|&axis| axis != across) {
        for step in -(-floor.min[axis]).div_euclid(spacing)..=(floor.max[axis] + 1).div_euclid(spacing) {
            let level = step * spacing;
            let color = if level == 0 {
                axis_color(3 - across - axis, 90)
            } else if level % MAJOR_SPACING == 0 {
                white(20)
            } else {
                white(7)
            };
            let line = sheet.flattened(axis, level as f32);
            add_line(frame, line.low, line.high, color);
        }
    }
}

/// The axis, and a spoke on the canvas's side for each copy.
fn add_radial(frame: &mut Frame, canvas: Aabb, radial: Radial) {
    let axis = radial.axis;
    let color = axis_color(axis, 110);
    let mut foot = radial.centre().as_vec3();
    foot[axis] = canvas.low[axis];
    add_line(frame, foot, foot + Vec3::AXES[axis] * (canvas.high[axis] + 2.0 - foot[axis]), color);
    let spoke = Vec3::AXES[(axis + 1) % 3] * (canvas.high - canvas.low) / 2.0;
    for copy in 0..radial.count {
        let turn = Quat::from_axis_angle(Vec3::AXES[axis], TAU * copy as f32 / radial.count as f32);
        add_line(frame, foot, foot + turn * spoke, color);
    }
}

fn add_mirror(frame: &mut Frame, canvas: Aabb, axis: usize, level: f32, white_pixel: &GpuAtlas) {
    let plane = canvas.flattened(axis, level);
    let size = canvas.high - canvas.low;
    let sheet = Sheet {
        corner: plane.low,
        across: Vec3::AXES[(axis + 1) % 3] * size,
        down: Vec3::AXES[(axis + 2) % 3] * size,
    };
    add_sheet(frame, sheet, white_pixel, [1, 1], axis_color(axis, 9));
    add_outline(frame, plane, axis_color(axis, 80));
}

/// The picture lies behind the model, and its place goes by the origin, so that it stays as canvases grow.
/// A view along an axis shows only its own.
pub fn add_reference(
    frame: &mut Frame,
    workspace: &Workspace,
    view: &View,
    reference: &Reference,
    atlas: &GpuAtlas,
    size: [u32; 2],
) {
    if view.orbit.straight_axis().is_some_and(|axis| axis != reference.axis) {
        return;
    }
    let floor = Aabb::around(workspace.floor());
    let is_upright = reference.axis != 2;
    let right = [Vec3::Y, Vec3::NEG_X, Vec3::X][reference.axis];
    let up = if is_upright { Vec3::Z } else { Vec3::Y };
    let [width, height] = size.map(|side| side as f32);
    let across = right * reference.width;
    let down = -up * reference.width * height / width;
    let mut middle = right * reference.offset[0] + up * reference.offset[1];
    middle[reference.axis] =
        far_side(Aabb { low: floor.low - 0.05, high: floor.high + 0.05 }, reference.axis, view);
    if is_upright {
        middle.z += floor.low.z - down.z / 2.0;
    }
    let sheet = Sheet { corner: middle - (across + down) / 2.0, across, down };
    add_sheet(frame, sheet, atlas, size, white(reference.opacity));
}

/// Adds something where a pose puts it.
fn add_deformed(frame: &mut Frame, deformation: Affine3A, add: impl FnOnce(&mut Frame)) {
    let first_line = frame.lines.len();
    let first_sprite = frame.sprites.len();
    add(frame);
    let transform = y_up() * Mat4::from(deformation) * y_up().transpose();
    for point in frame.lines[first_line..].iter_mut().flatten() {
        point.position = transform.transform_point3(point.position);
    }
    for (_, quad) in &mut frame.sprites[first_sprite..] {
        quad.corner = transform.transform_point3(quad.corner);
        quad.across = transform.transform_vector3(quad.across);
        quad.down = transform.transform_vector3(quad.down);
    }
}

fn add_cursor(frame: &mut Frame, workspace: &Workspace, pose: &Pose) {
    let Some(hit) = &workspace.pointer.hover else { return };
    let mode = if workspace.tool.has_modes() { workspace.editor.mode } else { Mode::Paint };
    let cell = Aabb::around(Bounds::between(hit.target(mode), hit.target(mode)));
    let color = if mode == Mode::Erase { [255, 90, 80, 255] } else { white(255) };
    add_deformed(frame, hit.deformation(pose), |frame| add_outline(frame, cell, color));
}

pub fn add(
    frame: &mut Frame,
    workspace: &Workspace,
    pose: &Pose,
    view: &View,
    floor: Bounds,
    white_pixel: &GpuAtlas,
) {
    if view.grid {
        add_grid(frame, floor, view);
    }
    if workspace.tool != Tool::Pose {
        add_deformed(frame, pose.of(&workspace.editor.part), |frame| {
            add_canvas(frame, workspace, view, white_pixel)
        });
        add_cursor(frame, workspace, pose);
    }
}

/// With its mirrors and its radial axis.
fn add_canvas(frame: &mut Frame, workspace: &Workspace, view: &View, white_pixel: &GpuAtlas) {
    let canvas = workspace.canvas();
    if view.grid {
        add_outline(frame, Aabb::around(canvas), white(12));
    }
    for (axis, twice_level) in workspace.editor.mirror.into_iter().enumerate() {
        if let Some(twice_level) = twice_level {
            add_mirror(frame, Aabb::around(canvas), axis, twice_level as f32 / 2.0, white_pixel);
        }
    }
    if let Some(radial) = workspace.editor.radial {
        add_radial(frame, Aabb::around(canvas), radial);
    }
}
