//! The way in to every mode: load voxels, then mesh them.

use super::geometry::{Mesh, Quad};
use super::greedy::Greedy;
use super::kernel::Kernel;
use super::mode::MeshMode;
use super::slice::Slicer;
use super::volume::Volume;
use super::{optimal, textured, watertight};
use crate::{Bounds, Cell, CellMap, Grid, Palette, Run, Voxel, threads};

/// Meshes one grid after another, reusing its buffers.
///
/// An opaque voxel has a face wherever its neighbour is empty or glass; a glass voxel, wherever its
/// neighbour is empty.
#[derive(Default)]
pub struct Mesher {
    volume: Volume,
    slicer: Slicer,
    greedy: Greedy,
}

impl Mesher {
    /// One for each set of instructions that the processor has, with its name. The first is the default, and
    /// the last uses no vector instructions of its own. Their meshes are the same.
    pub fn for_each_kernel() -> Vec<(&'static str, Self)> {
        let with = |(name, kernel)| {
            let mut mesher = Self::default();
            mesher.volume.kernel = kernel;
            (name, mesher)
        };
        Kernel::available().map(with).collect()
    }

    /// Takes `grid` as what to mesh.
    pub fn load_grid(&mut self, grid: &Grid, palette: &Palette) {
        self.volume.load_grid(grid, palette);
    }

    /// Takes a list of voxels in a grid of `size` as what to mesh. Of two in one cell, the last wins.
    pub fn load_voxels(&mut self, size: [usize; 3], voxels: &[Voxel], palette: &Palette) {
        self.volume.load_voxels(size, voxels, palette);
    }

    /// The same for the voxels between the two corners of `extent`, turned from Z up to Y up. The grid is just
    /// that box, so (x, y, z) goes to (x − lowest x, z − lowest z, highest y − y).
    pub fn load_turned(&mut self, extent: [[u8; 3]; 2], voxels: &[Voxel], palette: &Palette) {
        self.volume.load_turned(extent, voxels, palette);
    }

    /// Takes the cells in `own` as what to mesh, and those around them as neighbours. Cells outside
    /// `clip` count as empty.
    pub fn load_cells(&mut self, cells: &CellMap, own: Bounds, clip: Option<Bounds>, palette: &Palette) {
        self.volume.load_cells(cells, own, clip, palette);
    }

    /// Adds a voxel that hides and shades faces but gets none, in the loaded grid or next to it.
    /// It replaces any voxel in that cell.
    pub fn add_neighbour(&mut self, cell: Cell, color: u8) {
        self.volume.add_neighbour(cell, color);
    }

    /// How many voxels are loaded, without neighbours.
    pub fn voxel_count(&mut self) -> usize {
        self.volume.with_masks().words().map(|word| word.meshed.count_ones() as usize).sum()
    }

    /// The loaded voxels, as [`Grid::runs`] gives them.
    pub fn runs(&mut self) -> Vec<Run> {
        self.volume.with_masks().runs()
    }

    /// Meshes what is loaded in [`MeshMode::Greedy`].
    pub fn greedy(&mut self, occlusion: bool) -> Vec<Quad> {
        self.greedy.cover(self.volume.with_masks(), occlusion)
    }

    /// Meshes what is loaded.
    pub fn mesh(&mut self, mode: MeshMode, occlusion: bool) -> Mesh {
        mesh(self.volume.with_masks(), &mut self.slicer, &mut self.greedy, mode, occlusion)
    }

    /// Both [`Self::runs`] and [`Self::mesh`].
    pub fn runs_and_mesh(&mut self, mode: MeshMode, occlusion: bool) -> (Vec<Run>, Mesh) {
        let volume = self.volume.with_masks();
        let mut mesh = || mesh(volume, &mut self.slicer, &mut self.greedy, mode, occlusion);
        if volume.is_large() { threads::join(|| volume.runs(), mesh) } else { (volume.runs(), mesh()) }
    }
}

fn mesh(volume: &Volume, slicer: &mut Slicer, greedy: &mut Greedy, mode: MeshMode, occlusion: bool) -> Mesh {
    let mut mesh = Mesh { mode, occlusion, ..Mesh::default() };
    match mode {
        MeshMode::Greedy => mesh.quads = greedy.cover(volume, occlusion),
        MeshMode::Optimal => slicer.each(volume, occlusion, |slice| optimal::merge(slice, &mut mesh.quads)),
        MeshMode::Watertight => watertight::triangulate(slicer, volume, &mut mesh),
        MeshMode::Textured => textured::bake(slicer, volume, &mut mesh),
    }
    mesh
}
