//! Voxel grids, palettes, scenes, rigs and meshers, and `.vox` files behind the `vox` feature.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! A cell holds a palette index, and 0 means empty. Grids and meshers work in any right-handed
//! axes; a [`Scene`] is Z up, as `.vox` files are.
//!
//! ```
//! use voxcade_voxel::{Grid, Mesher, Palette};
//!
//! let mut bar = Grid::new([5, 1, 1]);
//! for x in 0..5 {
//!     bar.set([x, 0, 0], 1);
//! }
//! let mut mesher = Mesher::default();
//! mesher.load_grid(&bar, &Palette::default());
//! assert_eq!(mesher.greedy(true).len(), 6);
//! ```

#![allow(missing_docs)]

mod bounds;
mod cell_map;
mod grid;
mod mesh;
mod palette;
mod placement;
mod rig;
mod scene;
mod threads;
#[cfg(feature = "vox")]
pub mod vox;

pub use bounds::{Bounds, Cell};
pub use cell_map::{CellMap, CellPatch, CellReader};
pub use grid::{Grid, MAX_SIDE, Run, Voxel};
pub use mesh::{Face, Mesh, MeshMode, MeshView, Mesher, Patch, Quad, Triangles, Vertex, reference_mesh};
pub use palette::{Palette, Swatch, linear_to_srgb};
pub use placement::{Placement, Rotation};
pub use rig::{
    Affine, Bone, Channel, Ease, Keyframe, MAX_CLIP_SECONDS, PartPose, RigClip, RigEvent, RotationOrder,
    Track, deform,
};
pub use scene::{
    Attributes, Clip, Facts, FrameDurations, Instance, Key, Layer, MAX_FRAMES, Material, Model, Node,
    NodeContent, RawChunk, Scene, ShapeKey,
};
