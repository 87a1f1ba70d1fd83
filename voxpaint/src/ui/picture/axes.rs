//! From the document's space to the renderer's.

use glam::Mat4;
use voxcade_voxel::{Placement, Rotation};

pub fn y_up() -> Mat4 {
    matrix(Rotation::Z_UP_TO_Y_UP.into())
}

pub fn matrix(placement: Placement) -> Mat4 {
    Mat4::from_cols_array_2d(&placement.columns())
}
