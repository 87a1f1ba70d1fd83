//! Voxels turned and stretched off the grid, and put back on it.

use glam::{DAffine3, DMat3, DVec3, IVec3};
use voxcade_voxel::{Bounds, Cell, CellMap, Face};

/// Decides the same way everywhere for a cell whose middle falls on a voxel's face.
const NUDGE: f64 = 1e-6;

pub fn middle_of(cell: Cell) -> DVec3 {
    IVec3::from(cell).as_dvec3() + 0.5
}

pub fn cell_at(point: DVec3) -> Cell {
    (point + NUDGE).floor().as_ivec3().into()
}

pub fn beside(cell: Cell, face: Face) -> Cell {
    (IVec3::from(cell) + IVec3::from(face.normal())).into()
}

/// Anticlockwise, as seen from the positive end of the axis.
pub fn turn_about(axis: usize, degrees: f64) -> DMat3 {
    DMat3::from_axis_angle(DVec3::AXES[axis], degrees.to_radians())
}

/// A turn or a stretch that leaves `centre` where it is.
pub fn around(centre: DVec3, matrix: DMat3) -> DAffine3 {
    DAffine3::from_mat3_translation(matrix, centre - matrix * centre)
}

/// Each cell takes the voxel that its middle falls in, so a wall stays closed. A voxel of a rod may cover
/// no middle, and when shrinking any voxel may, so those also take the cell that they land in.
pub fn resampled(voxels: &[(Cell, u8)], transform: DAffine3) -> Vec<(Cell, u8)> {
    let source: CellMap = voxels.iter().copied().collect();
    let mut reader = source.reader();
    let back = transform.inverse();
    let matrix = transform.matrix3;
    let reach = (matrix.x_axis.abs() + matrix.y_axis.abs() + matrix.z_axis.abs()) / 2.0;
    let shrinks = [matrix.x_axis, matrix.y_axis, matrix.z_axis].iter().any(|axis| axis.length() < 0.999);

    let mut covered = Vec::new();
    let mut landed = Vec::new();
    for (cell, color) in source.iter() {
        let middle = transform.transform_point3(middle_of(cell));
        let near = Bounds { min: cell_at(middle - reach), max: cell_at(middle + reach) };
        let is_covered = |&target: &Cell| cell_at(back.transform_point3(middle_of(target))) == cell;
        covered.extend(near.cells().filter(is_covered).map(|target| (target, color)));

        let is_open = |face: Face| reader.get(beside(cell, face)) == 0;
        let open = Face::ALL.map(is_open);
        let thin_axes = open.chunks(2).filter(|sides| sides == &[true, true]).count();
        if thin_axes >= if shrinks { 1 } else { 2 } {
            landed.push((cell_at(middle), color));
        }
    }
    let result: CellMap = landed.into_iter().chain(covered).collect();
    result.iter().collect()
}

/// The box that `bounds` reaches into once it is transformed.
pub fn transformed_bounds(bounds: Bounds, transform: DAffine3) -> Bounds {
    let size = IVec3::from(bounds.size()).as_dvec3();
    let middle = transform.transform_point3(IVec3::from(bounds.min).as_dvec3() + size / 2.0);
    let reach = transform.matrix3.abs() * size / 2.0;
    Bounds::between(cell_at(middle - reach + 0.5), cell_at(middle + reach - 0.5 - 2.0 * NUDGE))
}
