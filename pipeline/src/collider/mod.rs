//! Collision shapes around the first frame of a model, as convex solids.

mod boxes;
mod hull;

use std::array::from_fn;

use voxcade_pack::{Model, Pack};
use voxcade_voxel::{Bounds, Cell, CellMap, Grid};

use crate::manifest::Collider;

/// Each box is a node of a file, and a body in an engine.
const MAX_BOXES: usize = 1 << 18;
/// The most voxels in all parts together, which are laid into one map.
const MAX_VOXELS: usize = 1 << 29;

/// Over the corners of a box, whose bits 0, 1 and 2 say whether they are high in X, Y and Z.
#[rustfmt::skip]
const BOX_TRIANGLES: [[u32; 3]; 12] = [
    [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5],
    [0, 1, 5], [0, 5, 4], [2, 6, 7], [2, 7, 3],
    [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];

/// Why a model gets no collider.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ColliderError {
    #[error(transparent)]
    Pack(#[from] voxcade_pack::Error),
    #[error("the model has more than the limit of {MAX_VOXELS} voxels for a collider")]
    TooManyVoxels,
    #[error("the model's collider needs more than the limit of {MAX_BOXES} boxes; choose `hull`")]
    TooManyBoxes,
}

/// A closed, convex solid.
pub struct Solid {
    /// With the suffix by which Godot's importer makes a convex shape of a mesh, and drops the mesh.
    pub name: String,
    /// Points of the grid, in the model's space.
    pub points: Vec<Cell>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// None for a model without voxels.
pub fn solids(pack: &Pack, model: &Model, collider: Collider) -> Result<Vec<Solid>, ColliderError> {
    let cells = first_frame(pack, model)?;
    match collider {
        Collider::Hull => {
            let solid =
                |(points, triangles)| Solid { name: "hull-convcolonly".to_owned(), points, triangles };
            Ok(hull::around(&cells).map(solid).into_iter().collect())
        }
        Collider::Boxes => {
            let boxes = boxes::cover(&cells);
            if boxes.len() > MAX_BOXES {
                return Err(ColliderError::TooManyBoxes);
            }
            Ok(boxes.into_iter().enumerate().map(box_solid).collect())
        }
    }
}

fn box_solid((number, Bounds { min, max }): (usize, Bounds)) -> Solid {
    let corner = |bits: usize| from_fn(|axis| if bits >> axis & 1 == 1 { max[axis] + 1 } else { min[axis] });
    Solid {
        name: format!("box{number}-convcolonly"),
        points: (0..8).map(corner).collect(),
        triangles: BOX_TRIANGLES.into(),
    }
}

fn first_frame(pack: &Pack, model: &Model) -> Result<CellMap, ColliderError> {
    let mut cells = CellMap::default();
    let mut count = 0;
    for (_, name, placement) in model.shapes_at(0) {
        let shape = pack.shape(name)?;
        count += shape.voxel_count();
        if count > MAX_VOXELS {
            return Err(ColliderError::TooManyVoxels);
        }
        let grid = Grid::from_runs(shape.size, shape.runs);
        cells.extend(grid.voxels().map(|voxel| (placement.cell(voxel.cell()), voxel.color)));
    }
    Ok(cells)
}
