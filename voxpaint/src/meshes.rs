//! Meshes of cels. An edit remeshes only the small cubes that it touches; eight cubes are drawn as one block.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use voxcade_voxel::{Bounds, Cell, CellMap, Mesh, Mesher, Palette, Quad, Triangles};

/// Cells along a cube's side.
const CUBE: i32 = 16;
const BLOCK: i32 = 2 * CUBE;

/// A cube that has voxels.
#[derive(Clone)]
struct Cube {
    /// Placed in its block.
    quads: Arc<[Quad]>,
    voxel_count: usize,
}

/// The meshes of one map of cells. `M` is a mesh as the renderer holds it.
#[derive(Clone)]
pub struct BlockMeshes<M> {
    cells: CellMap,
    clip: Option<Bounds>,
    /// By their lowest cells.
    cubes: BTreeMap<Cell, Cube>,
    voxels: usize,
    /// Each block that has faces, by its lowest cell.
    blocks: BTreeMap<Cell, M>,
}

impl<M> Default for BlockMeshes<M> {
    fn default() -> Self {
        Self {
            cells: CellMap::default(),
            clip: None,
            cubes: BTreeMap::new(),
            voxels: 0,
            blocks: BTreeMap::new(),
        }
    }
}

/// The lowest cell of each cube that `bounds` reaches into.
fn cubes_in(bounds: Bounds) -> impl Iterator<Item = Cell> {
    let cube_of = |cell: Cell| cell.map(|c| c.div_euclid(CUBE));
    let cubes = Bounds { min: cube_of(bounds.min), max: cube_of(bounds.max) };
    cubes.cells().map(|cube| cube.map(|c| c * CUBE))
}

fn box_from(corner: Cell, side: i32) -> Bounds {
    Bounds { min: corner, max: corner.map(|c| c + side - 1) }
}

impl<M> BlockMeshes<M> {
    /// Catches up with `cells`, of which only those in `clip` show. Returns how many blocks it renewed.
    pub fn update(
        &mut self,
        cells: &CellMap,
        clip: Option<Bounds>,
        palette: &Palette,
        mesher: &mut Mesher,
        upload: impl Fn(&Triangles) -> Option<M>,
    ) -> usize {
        let stale = self.stale_cubes(cells, clip);
        if stale.is_empty() {
            return 0;
        }
        self.cells = cells.clone();
        self.clip = clip;
        let mut renewed = BTreeSet::new();
        for corner in stale {
            let block = corner.map(|c| c - c.rem_euclid(BLOCK));
            if let Some(old) = self.cubes.remove(&corner) {
                self.voxels -= old.voxel_count;
                renewed.insert(block);
            }
            mesher.load_cells(cells, box_from(corner, CUBE), clip, palette);
            let voxel_count = mesher.voxel_count();
            if voxel_count > 0 {
                let placed = |quad: Quad| {
                    let cell = from_fn(|axis| quad.cell[axis] + (corner[axis] - block[axis]) as u8);
                    Quad { cell, ..quad }
                };
                let quads = mesher.greedy(true).into_iter().map(placed).collect();
                self.cubes.insert(corner, Cube { quads, voxel_count });
                self.voxels += voxel_count;
                renewed.insert(block);
            }
        }
        for &block in &renewed {
            match self.block_mesh(block).and_then(|mesh| upload(&mesh.view().triangles())) {
                Some(mesh) => self.blocks.insert(block, mesh),
                None => self.blocks.remove(&block),
            };
        }
        renewed.len()
    }

    fn block_mesh(&self, block: Cell) -> Option<Mesh> {
        let cubes = cubes_in(box_from(block, BLOCK)).filter_map(|corner| self.cubes.get(&corner));
        let quads: Vec<Quad> = cubes.flat_map(|cube| cube.quads.iter().copied()).collect();
        (!quads.is_empty()).then(|| Mesh { occlusion: true, quads, ..Mesh::default() })
    }

    fn stale_cubes(&self, cells: &CellMap, clip: Option<Bounds>) -> BTreeSet<Cell> {
        // A voxel also shades and hides the faces of its neighbours.
        let mut stale: BTreeSet<Cell> =
            cells.differences(&self.cells).flat_map(|changed| cubes_in(changed.grown(1))).collect();
        if clip != self.clip {
            let reach = |corner: Cell, clip: Option<Bounds>| {
                let bounds = box_from(corner, CUBE).grown(1);
                clip.map_or(Some(bounds), |clip| bounds.intersection(clip))
            };
            let all = cells.rough_bounds().into_iter().flat_map(cubes_in);
            stale.extend(all.filter(|&corner| reach(corner, clip) != reach(corner, self.clip)));
        }
        stale
    }

    /// Each mesh, with the cell that its origin is at.
    pub fn meshes(&self) -> impl Iterator<Item = (Cell, &M)> {
        self.blocks.iter().map(|(&corner, mesh)| (corner, mesh))
    }

    /// How many voxels show.
    pub fn voxel_count(&self) -> usize {
        self.voxels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_and_clips_give_the_meshes_of_a_fresh_start() {
        let mut mesher = Mesher::default();
        let mut kept = BlockMeshes::default();
        let mut update = |meshes: &mut BlockMeshes<_>, cells: &CellMap, clip| {
            meshes.update(cells, clip, &Palette::default(), &mut mesher, |all| Some(all.vertices.clone()))
        };
        let mut cells: CellMap = Bounds::between([-20; 3], [17; 3]).cells().map(|cell| (cell, 1)).collect();
        assert_eq!(update(&mut kept, &cells, None), 8);
        for (corner, side, color, top) in
            [([-1, 15, 16], 2, 0, 99), ([15; 3], 18, 2, 31), ([0; 3], 40, 0, -1)]
        {
            cells.extend(box_from(corner, side).cells().map(|cell| (cell, color)));
            let clip = Bounds::between([-99; 3], [99, 99, top]);
            let mut fresh = BlockMeshes::default();
            assert!(update(&mut kept, &cells, Some(clip)) > 0);
            assert_eq!(update(&mut kept, &cells, Some(clip)), 0);
            update(&mut fresh, &cells, Some(clip));
            assert!(kept.meshes().eq(fresh.meshes()));
            assert_eq!(kept.voxel_count(), cells.within(clip).count());
        }
    }
}
