//! Meshes of cels, in blocks, so that an edit remeshes only the blocks that it touches.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use voxcade_voxel::{Bounds, Cell, CellMap, MeshMode, Mesher, Palette, Triangles, Voxel};

const SIDE: i32 = 32;

/// The meshes of one map of cells. `M` is a mesh as the renderer holds it.
#[derive(Clone)]
pub struct BlockMeshes<M> {
    cells: CellMap,
    clip: Option<Bounds>,
    /// By each block's lowest cell: its mesh, if it has faces, and its voxel count.
    blocks: BTreeMap<Cell, (Option<M>, usize)>,
}

impl<M> Default for BlockMeshes<M> {
    fn default() -> Self {
        Self { cells: CellMap::default(), clip: None, blocks: BTreeMap::new() }
    }
}

fn blocks_in(bounds: Bounds) -> impl Iterator<Item = Cell> {
    Bounds { min: bounds.min.map(|c| c.div_euclid(SIDE)), max: bounds.max.map(|c| c.div_euclid(SIDE)) }
        .cells()
        .map(|block| block.map(|c| c * SIDE))
}

impl<M> BlockMeshes<M> {
    /// Catches up with `cells`, of which only those in `clip` show. Returns how many blocks it meshed.
    pub fn update(
        &mut self,
        cells: &CellMap,
        clip: Option<Bounds>,
        palette: &Palette,
        mesher: &mut Mesher,
        upload: impl Fn(&Triangles) -> Option<M>,
    ) -> usize {
        let reach = |corner: Cell, clip: Option<Bounds>| {
            let bounds = Bounds { min: corner, max: corner.map(|c| c + SIDE - 1) }.grown(1);
            clip.map_or(Some(bounds), |clip| bounds.intersection(clip))
        };
        // A voxel also shades and hides the faces of its neighbours.
        let mut stale: BTreeSet<Cell> =
            cells.differences(&self.cells).flat_map(|changed| blocks_in(changed.grown(1))).collect();
        if clip != self.clip {
            stale.extend(
                cells
                    .rough_bounds()
                    .into_iter()
                    .flat_map(blocks_in)
                    .filter(|&corner| reach(corner, clip) != reach(corner, self.clip)),
            );
        }
        if stale.is_empty() {
            return 0;
        }
        (self.cells, self.clip) = (cells.clone(), clip);
        let (mut meshed, mut own, mut around) = (0, Vec::new(), Vec::new());
        for corner in stale {
            own.clear();
            around.clear();
            for (cell, color) in reach(corner, clip).into_iter().flat_map(|bounds| cells.within(bounds)) {
                let local: Cell = from_fn(|axis| cell[axis] - corner[axis]);
                if local.iter().all(|c| (0..SIDE).contains(c)) {
                    own.push(Voxel { position: local.map(|c| c as u8), color })
                } else {
                    around.push((local, color))
                }
            }
            self.blocks.remove(&corner);
            if !own.is_empty() {
                mesher.load_voxels([SIDE as usize; 3], &own, palette);
                around.iter().for_each(|&(cell, color)| mesher.add_neighbour(cell, color));
                self.blocks.insert(
                    corner,
                    (upload(&mesher.mesh(MeshMode::Greedy, true).view().triangles()), own.len()),
                );
                meshed += 1;
            }
        }
        meshed
    }

    /// Each mesh, with the cell that its origin is at.
    pub fn meshes(&self) -> impl Iterator<Item = (Cell, &M)> {
        self.blocks.iter().filter_map(|(&corner, (mesh, _))| Some((corner, mesh.as_ref()?)))
    }

    /// How many voxels show.
    pub fn voxel_count(&self) -> usize {
        self.blocks.values().map(|block| block.1).sum()
    }
}
