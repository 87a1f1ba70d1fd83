//! MagicaVoxel's `.vox` files.
//!
//! `dot_vox` decodes them, but it drops damaged chunks in silence and trusts what it reads. So `check`
//! walks every chunk first, keeps the voxels and hands over a clean copy of the rest. `extent` measures
//! the scene, and `graph` links its nodes by their ids. The crate's writer loses chunks and varies from
//! run to run, so `write` is ours.

mod cells;
mod check;
mod chunk;
mod extent;
mod graph;
mod read;
mod write;

pub use read::{Loaded, default_colors, read};
pub use write::write;

/// The deepest that nodes may nest.
pub const MAX_DEPTH: usize = 256;
/// The most nodes in a scene, counting a node once for each place where it is used.
pub const MAX_NODES: usize = 1 << 18;
/// The most voxels in a scene, counting a model once for each node that shows it.
const MAX_VOXELS: u64 = 1 << 30;
/// The furthest that a node may be from its parent along an axis.
pub const MAX_TRANSLATION: i32 = 1 << 21;

/// Why a file cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// It is some other kind of file.
    #[error("{0}")]
    Foreign(&'static str),
    /// One of its chunks is damaged, or is past a limit.
    #[error("chunk {chunk} at byte {offset}: {cause}")]
    Chunk {
        /// The chunk's four-letter name.
        chunk: String,
        /// Where the chunk starts in the file.
        offset: usize,
        /// What is wrong with it.
        cause: String,
    },
}
