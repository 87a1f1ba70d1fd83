//! Voxels that move as one, and the faces that rays find on them.

use std::sync::Arc;

use glam::{Affine3A, IVec3, UVec3, Vec3};

use super::bricks::Bricks;
use super::reach::Reaches;
use crate::directions::Frame;
use crate::model::{box_around, corners_of};

/// How far a ray starts from the face that it leaves, and from that face's edges, in cells.
const CLEARANCE: f32 = 1.0 / 512.0;

/// A box of cells whose outermost are all empty.
pub struct Volume {
    pub bricks: Bricks,
    pub reaches: Reaches,
}

/// The side of a cell: twice the axis, and one more if it looks down that axis.
pub type Side = usize;

/// A step out of a cell through each side.
pub const STEPS: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

/// A volume in its place.
pub struct Part {
    pub volume: Arc<Volume>,
    pub to_scene: Affine3A,
    pub to_cells: Affine3A,
    /// In the scene.
    pub bounds: [Vec3; 2],
    pub frames: [Frame; 6],
    /// From each side to a point just outside it, in the scene.
    lifts: [Vec3; 6],
}

/// A point of a face.
pub struct Surface<'a> {
    pub position: Vec3,
    /// Its normal looks the way that the ray came from.
    pub frame: &'a Frame,
    /// From the position to where a ray starts that stays on that side.
    pub lift: Vec3,
    pub color: u8,
    /// Whether the ray came from within this glass.
    pub is_from_within: bool,
}

impl Part {
    pub fn new(volume: Arc<Volume>, to_scene: Affine3A) -> Self {
        let to_cells = to_scene.inverse();
        let corners = corners_of(Vec3::ZERO, volume.bricks.size().as_vec3());
        let bounds = box_around(corners.map(|corner| to_scene.transform_point3(corner)));
        let normals = to_cells.matrix3.transpose();
        let frames = STEPS.map(|step| Frame::around((normals * step.as_vec3()).normalize()));
        // Far from the scene's middle, numbers are coarser than the clearance.
        let coarseness = bounds[0].abs().max(bounds[1].abs()).max_element() * 4.0 * f32::EPSILON;
        let lifts = STEPS.map(|step| {
            let cell = to_scene.transform_vector3(step.as_vec3());
            cell * CLEARANCE.max(coarseness / cell.length())
        });
        Self { volume, to_scene, to_cells, bounds, frames, lifts }
    }

    /// The surface where a ray has entered `cell` through `side`, near `point` of the scene.
    #[inline]
    pub fn surface(&self, cell: UVec3, side: Side, point: Vec3) -> Surface<'_> {
        let step = STEPS[side];
        let outward = step.as_vec3();
        let middle = cell.as_vec3() + 0.5 + outward * 0.5;
        let half_size = (1.0 - outward.abs()) * (0.5 - CLEARANCE);
        let on_face = self.to_cells.transform_point3(point).max(middle - half_size).min(middle + half_size);
        let mut color = self.volume.bricks.get(cell);
        let is_from_within = color == 0;
        if is_from_within {
            color = self.volume.bricks.get(cell.wrapping_add_signed(step));
        }
        let position = self.to_scene.transform_point3(on_face);
        Surface { position, frame: &self.frames[side], lift: self.lifts[side], color, is_from_within }
    }
}
