//! The first frame of a model as one surface, in an object for each part.

use std::array::from_fn;

use voxcade_pack::{MeshMode, Placement};
use voxcade_voxel::{Bounds, CellMap, Grid, MAX_SIDE, Mesher};

use crate::formats::baked::{BakedModel, ExportError, Surface};

/// The text of this many takes about 2 GB.
const MAX_TRIANGLES: usize = 1 << 25;
/// Shading and textures add lines to each.
const MAX_DETAILED_TRIANGLES: usize = MAX_TRIANGLES / 3 * 2;

pub struct Object<'a> {
    pub name: String,
    pub surface: Surface<'a>,
    /// From the surface to the model.
    pub placement: Placement,
}

/// The objects so far, which are within the limit.
#[derive(Default)]
struct Objects<'a> {
    list: Vec<Object<'a>>,
    triangles: usize,
}

impl<'a> Objects<'a> {
    fn push(&mut self, object: Object<'a>) -> Result<(), ExportError> {
        let mesh = object.surface.view();
        let is_detailed = mesh.occlusion || mesh.mode == MeshMode::Textured;
        let limit = if is_detailed { MAX_DETAILED_TRIANGLES } else { MAX_TRIANGLES };
        self.triangles += mesh.triangle_count();
        if self.triangles > limit {
            return Err(ExportError::ObjTooLarge { limit });
        }
        self.list.push(object);
        Ok(())
    }
}

/// The parts of the first frame, without the faces and voxels that they hide of each other.
pub fn objects<'a>(source: &BakedModel<'a>) -> Result<Vec<Object<'a>>, ExportError> {
    let shown: Vec<_> = source.model.shapes_at(0).collect();
    let name_of = |part: usize| source.model.parts[part].name.clone();
    let mut objects = Objects::default();
    if let [(part, shape, placement)] = shown[..] {
        objects.push(Object { name: name_of(part), surface: source.surface(shape)?, placement })?;
        return Ok(objects.list);
    }
    let mut whole = CellMap::default();
    let mut parts = Vec::new();
    let mut mode = MeshMode::Greedy;
    // Backwards, because the later of two parts keeps a cell that both fill.
    for &(part, shape, placement) in shown.iter().rev() {
        let shape = source.pack.shape(shape)?;
        let grid = Grid::from_runs(shape.size, shape.runs);
        let placed = grid.voxels().map(|voxel| (placement.cell(voxel.cell()), voxel.color));
        let own: CellMap = placed.filter(|&(cell, _)| whole.get(cell) == 0).collect();
        whole.extend(own.iter());
        parts.push((name_of(part), own));
        mode = source.mesh_mode.unwrap_or(shape.mesh.mode);
    }
    // Only one mesh of everything has no T-junction where parts meet.
    let fits_one_grid = |bounds: Bounds| bounds.size().iter().all(|&side| side as usize <= MAX_SIDE);
    if mode == MeshMode::Watertight && whole.bounds().is_some_and(fits_one_grid) {
        parts = vec![("model".to_owned(), whole.clone())];
    }
    let mut mesher = Mesher::default();
    for (name, own) in parts.into_iter().rev() {
        let Some((grid, low)) = Grid::around(own.iter()) else { continue };
        mesher.load_grid(&grid, source.palette);
        let bounds = Bounds { min: low, max: from_fn(|axis| low[axis] + grid.size()[axis] as i32 - 1) };
        for (cell, color) in whole.within(bounds.grown(1)) {
            let cell = from_fn(|axis| cell[axis] - low[axis]);
            if grid.get(cell) == 0 {
                mesher.add_neighbour(cell, color);
            }
        }
        let surface = source.remesh(&mut mesher, mode)?;
        if surface.view().triangle_count() > 0 {
            objects.push(Object { name, surface, placement: Placement::at(low) })?;
        }
    }
    Ok(objects.list)
}
