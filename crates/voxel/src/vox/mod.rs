//! MagicaVoxel's `.vox` files.
//!
//! `dot_vox` decodes them, but it drops damaged chunks in silence and trusts what it reads. So `check`
//! walks every chunk first, keeps the voxels and hands over a clean copy of the rest. `extent` measures
//! the scene, and `graph` links its nodes by their ids. The crate's writer loses chunks and varies from
//! run to run, so `write` is ours.

mod check;
mod chunk;
mod error;
mod extent;
mod graph;
mod limits;
mod read;
mod teardown;
mod voxels;
mod write;

pub use error::Error;
pub use limits::{MAX_DEPTH, MAX_NODES, MAX_TRANSLATION};
pub use read::{Loaded, default_colors, read};
pub use write::write;
