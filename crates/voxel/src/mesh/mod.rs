//! Turning voxels into surfaces.
//!
//! Every mode starts alike: [`volume`] keeps the cells beside bit [`masks`] of them, which give the visible
//! faces 512 at a time. [`greedy`] merges those where they lie; the other modes take them a plane at a
//! time from [`slice`].

mod aligned;
mod bits;
mod comparing;
mod geometry;
mod greedy;
mod kernel;
mod lanes;
mod masks;
mod mesher;
mod mode;
mod optimal;
mod reference;
mod scatter;
mod shading;
mod slice;
mod textured;
mod volume;
mod watertight;

pub use geometry::{Face, Mesh, MeshView, Patch, Quad, Triangles, Vertex};
pub use mesher::Mesher;
pub use mode::MeshMode;
pub use reference::reference_mesh;
