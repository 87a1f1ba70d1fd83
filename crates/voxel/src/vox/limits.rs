//! What a file may hold.

/// The deepest that nodes may nest.
pub const MAX_DEPTH: usize = 256;
/// The most nodes in a scene, counting a node once for each place where it is used.
pub const MAX_NODES: usize = 1 << 18;
/// The most voxels in a scene, counting a model once for each node that shows it.
pub const MAX_VOXELS: u64 = 1 << 30;
/// The furthest that a node may be from its parent along an axis.
pub const MAX_TRANSLATION: i32 = 1 << 21;
/// The most keys and text in a scene, counting a node's once for each place where it is used.
pub const MAX_COPIED_BYTES: u64 = 256 << 20;
/// Voxel coordinates are bytes, but some exporters state a larger box to shift a model's middle.
pub const MAX_STATED_SIDE: u32 = 2048;
/// The most cells in the boxes of a file's compressed models.
pub const MAX_UNPACKED_CELLS: usize = 1 << 30;
/// The most voxels in a file's compressed models.
pub const MAX_UNPACKED_VOXELS: usize = 1 << 26;
