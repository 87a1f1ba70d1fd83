//! Turning voxels into surfaces.
//!
//! Every mode starts alike: [`volume`] keeps the cells beside bit masks of them, and [`slice`] finds
//! the visible faces of one plane, 64 at a time. The modes differ in how they merge a plane's faces.

mod geometry;
mod greedy;
mod optimal;
mod reference;
mod slice;
mod textured;
mod volume;
mod watertight;

pub use geometry::{Face, Mesh, MeshView, OCCLUSION_LIGHT, Patch, Quad, Triangles, Vertex};
pub use reference::reference_mesh;

use crate::{Cell, Grid, Palette, Voxel};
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
}

impl Mesher {
    /// Takes `grid` as what to mesh.
    pub fn load_grid(&mut self, grid: &Grid, palette: &Palette) {
        self.volume.load_grid(grid, palette);
    }

    /// Takes a list of voxels in a grid of `size` as what to mesh. Of two in one cell, the last wins.
    pub fn load_voxels(&mut self, size: [usize; 3], voxels: &[Voxel], palette: &Palette) {
        self.volume.load_voxels(size, voxels, palette);
    }

    /// Adds a voxel that hides and shades faces but gets none, in the loaded grid or next to it.
    /// It replaces any voxel in that cell.
    pub fn add_neighbour(&mut self, cell: Cell, color: u8) {
        self.volume.add_neighbour(cell, color);
    }

    /// Meshes what is loaded in [`MeshMode::Greedy`].
    pub fn greedy(&mut self, occlusion: bool) -> Vec<Quad> {
        let mut quads = Vec::new();
        self.slicer.each(&self.volume, occlusion, |slice| greedy::merge(slice, &mut quads));
        quads
    }

    /// Meshes what is loaded.
    pub fn mesh(&mut self, mode: MeshMode, occlusion: bool) -> Mesh {
        let mut mesh = Mesh { mode, occlusion, ..Mesh::default() };
        match mode {
            MeshMode::Greedy => mesh.quads = self.greedy(occlusion),
            MeshMode::Optimal => {
                self.slicer.each(&self.volume, occlusion, |slice| optimal::merge(slice, &mut mesh.quads));
            }
            MeshMode::Watertight => watertight::triangulate(&mut self.slicer, &self.volume, &mut mesh),
            MeshMode::Textured => textured::bake(&mut self.slicer, &self.volume, &mut mesh),
        }
        mesh
    }
}
