//! One quad a face, written to be obviously right. The fast meshers are tested against it.

use std::array::from_fn;

use super::geometry::{CORNERS, Face, Quad};
use crate::{Cell, Grid, Palette};

/// Every visible face of `grid` as a quad of its own.
pub fn reference_mesh(grid: &Grid, palette: &Palette, occlusion: bool) -> Vec<Quad> {
    let opaque = |cell: Cell| grid.get(cell) != 0 && !palette[grid.get(cell)].is_glass();
    let mut quads = Vec::new();
    for voxel in grid.voxels() {
        let swatch = palette[voxel.color];
        for face in Face::ALL {
            let front: Cell = from_fn(|axis| voxel.cell()[axis] + face.normal()[axis]);
            let is_hidden = if swatch.is_glass() { grid.get(front) != 0 } else { opaque(front) };
            if is_hidden {
                continue;
            }
            let beside = |u: i32, v: i32| opaque(from_fn(|axis| front[axis] + face.xyz(0, u, v)[axis]));
            let mut shade = 0;
            for (corner, step) in CORNERS.into_iter().enumerate() {
                let [u, v] = step.map(|step| step as i32 * 2 - 1);
                let around = [beside(u, 0), beside(0, v), beside(u, v)];
                let level = if around[0] && around[1] { 3 } else { around.into_iter().map(u8::from).sum() };
                shade |= level << (2 * corner);
            }
            let occlusion = if occlusion && swatch.takes_occlusion() { shade } else { 0 };
            quads.push(Quad {
                cell: voxel.position,
                face: face as u8,
                extra: [0, 0],
                color: voxel.color,
                occlusion,
            });
        }
    }
    quads
}
