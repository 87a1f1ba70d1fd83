//! What the viewport shows besides voxels: the grid, the canvas, mirror planes, the cursor and the reference.

use std::array::from_fn;

use glam::{IVec3, Vec3};
use voxcade_render::{Frame, GpuAtlas, LinePoint, Quad};
use voxcade_voxel::Bounds;

use super::axes::y_up;
use crate::editor::Mode;
use crate::ui::view::{Reference, View};
use crate::ui::workspace::Workspace;

pub const AXIS_COLORS: [[u8; 3]; 3] = [[240, 100, 100], [120, 210, 110], [110, 160, 255]];

/// Cells between the stronger lines of the grid.
const MAJOR_SPACING: i32 = 8;
/// From further than this, lines a cell apart would be a grey blur.
const FINE_GRID_DISTANCE: f32 = 330.0;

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

fn add_grid(frame: &mut Frame, canvas: Bounds, camera_distance: f32) {
    let aabb = Aabb::around(canvas);
    let floor = aabb.flattened(2, aabb.low.z);
    let spacing = if camera_distance > FINE_GRID_DISTANCE { MAJOR_SPACING } else { 1 };
    for axis in 0..2 {
        for level in (canvas.min[axis]..=canvas.max[axis] + 1).filter(|level| level % spacing == 0) {
            let color = if level == 0 {
                axis_color(1 - axis, 90)
            } else if level % MAJOR_SPACING == 0 {
                white(20)
            } else {
                white(7)
            };
            let line = floor.flattened(axis, level as f32);
            add_line(frame, line.low, line.high, color);
        }
    }
    add_outline(frame, aabb, white(12));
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

/// The picture lies just behind a side of the canvas. An upright one stands on the floor.
fn add_reference(frame: &mut Frame, canvas: Aabb, reference: &Reference) {
    let is_upright = reference.axis != 2;
    let right = [Vec3::Y, Vec3::NEG_X, Vec3::X][reference.axis];
    let up = if is_upright { Vec3::Z } else { Vec3::Y };
    let [width, height] = reference.size.map(|side| side as f32);
    let across = right * reference.width;
    let down = -up * reference.width * height / width;
    let mut middle = (canvas.low + canvas.high) / 2.0;
    middle[reference.axis] = canvas.low[reference.axis] - 0.05;
    if is_upright {
        middle.z = canvas.low.z - down.z / 2.0;
    }
    let sheet = Sheet { corner: middle - (across + down) / 2.0, across, down };
    add_sheet(frame, sheet, &reference.atlas, reference.size, white(reference.opacity));
}

fn add_cursor(frame: &mut Frame, workspace: &Workspace) {
    let Some(hit) = &workspace.pointer.hover else { return };
    let mode = if workspace.tool.has_modes() { workspace.editor.mode } else { Mode::Paint };
    let cell = hit.target(mode);
    let color = if mode == Mode::Erase { [255, 90, 80, 255] } else { white(255) };
    add_outline(frame, Aabb::around(Bounds::between(cell, cell)), color);
}

pub fn add(frame: &mut Frame, workspace: &Workspace, view: &View, canvas: Bounds, white_pixel: &GpuAtlas) {
    if view.grid {
        add_grid(frame, canvas, view.orbit.distance);
    }
    for (axis, twice_level) in workspace.editor.mirror.into_iter().enumerate() {
        if let Some(twice_level) = twice_level {
            add_mirror(frame, Aabb::around(canvas), axis, twice_level as f32 / 2.0, white_pixel);
        }
    }
    if let Some(reference) = &view.reference {
        add_reference(frame, Aabb::around(canvas), reference);
    }
    add_cursor(frame, workspace);
}
