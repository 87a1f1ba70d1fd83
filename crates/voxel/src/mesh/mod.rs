//! Turning voxels into surfaces.
//!
//! Every mode starts alike: [`volume`] keeps the cells beside bit masks of them, which give the visible
//! faces 64 at a time. [`greedy`] merges those where they lie; the other modes take them a plane at a
//! time from [`slice`].

mod geometry;
mod greedy;
mod kernel;
mod optimal;
mod reference;
mod shading;
mod slice;
mod textured;
mod volume;
mod watertight;

pub use geometry::{Face, Mesh, MeshView, Patch, Quad, Triangles, Vertex};
pub use reference::reference_mesh;

use crate::{Bounds, Cell, CellMap, Grid, Palette, Run, Voxel, threads};
use greedy::Greedy;
use kernel::Kernel;
use slice::Slicer;
use volume::Volume;

/// How faces are merged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeshMode {
    /// Few quads, found quickly.
    #[default]
    Greedy,
    /// The fewest quads that can cover each region of like faces.
    Optimal,
    /// Triangles that meet only at their corners, so that no seam sparkles.
    Watertight,
    /// Quads that span colours, with a texture.
    Textured,
}

impl MeshMode {
    /// Every mode, in the order of the numbers that packs store.
    pub const ALL: &[Self] = &[Self::Greedy, Self::Optimal, Self::Watertight, Self::Textured];

    /// The mode's name in flags and manifests.
    pub fn name(self) -> &'static str {
        ["greedy", "optimal", "watertight", "textured"][self as usize]
    }
}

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
    /// One that uses no vector instructions of its own. Its meshes are the same.
    pub fn portable() -> Self {
        let mut mesher = Self::default();
        mesher.volume.kernel = Kernel::Portable;
        mesher
    }

    /// Takes `grid` as what to mesh.
    pub fn load_grid(&mut self, grid: &Grid, palette: &Palette) {
        self.volume.load_grid(grid, palette);
    }

    /// Takes a list of voxels in a grid of `size` as what to mesh. Of two in one cell, the last wins.
    pub fn load_voxels(
        &mut self,
        size: [usize; 3],
        voxels: impl IntoIterator<Item = Voxel>,
        palette: &Palette,
    ) {
        self.volume.load_voxels(size, voxels.into_iter(), palette);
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
        self.volume.survey().words.iter().map(|word| word.meshed.count_ones() as usize).sum()
    }

    /// The loaded voxels, as [`Grid::runs`] gives them.
    pub fn runs(&mut self) -> Vec<Run> {
        self.volume.survey().runs()
    }

    /// Meshes what is loaded in [`MeshMode::Greedy`].
    pub fn greedy(&mut self, occlusion: bool) -> Vec<Quad> {
        self.greedy.cover(self.volume.survey(), occlusion)
    }

    /// Meshes what is loaded.
    pub fn mesh(&mut self, mode: MeshMode, occlusion: bool) -> Mesh {
        mesh(self.volume.survey(), &mut self.slicer, &mut self.greedy, mode, occlusion)
    }

    /// Both [`Self::runs`] and [`Self::mesh`].
    pub fn runs_and_mesh(&mut self, mode: MeshMode, occlusion: bool) -> (Vec<Run>, Mesh) {
        let volume = self.volume.survey();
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
