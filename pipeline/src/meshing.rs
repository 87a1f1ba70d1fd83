//! Meshing for a pack: each thread's mesher, and the limits of a mesh.

use std::cell::Cell;

use voxcade_pack::{MeshMode, MeshView};
use voxcade_voxel::Mesher;

/// The most bytes in one entry of a pack.
const MAX_BYTES: usize = 1 << 30;
/// Where a greedy mesh has a quad, a watertight one has two triangles and two vertices, or more.
const LEAST_WATERTIGHT_BYTES_A_QUAD: usize = 40;
/// A voxel alone has 24 vertices and 12 triangles.
const MOST_WATERTIGHT_BYTES_A_VOXEL: usize = 336;

/// Why a model cannot go into a pack.
#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(
        "the {} mesh of a part is past the limit of 1 GiB; choose another mesh mode, or simplify the model",
        .0.name()
    )]
    MeshTooLarge(MeshMode),
    #[error("the model's meshes are past the limit of 2 GiB for a pack; simplify it, or split it")]
    MeshesTooLarge,
    #[error("the model's parts nest deeper than the limit of {limit}")]
    TooDeep { limit: usize },
}

// A thread keeps its mesher, as fresh buffers cost more than meshing a small model does.
thread_local!(static MESHER: Cell<Option<Box<Mesher>>> = const { Cell::new(None) });

/// This thread's. It is taken out, because a thread that waits for help with a large model may start on another.
pub fn take_mesher() -> Box<Mesher> {
    MESHER.take().unwrap_or_default()
}

/// For this thread's next model.
pub fn keep_mesher(mesher: Box<Mesher>) {
    MESHER.set(Some(mesher));
}

/// Has each thread free its mesher, and does not wait. After a large model that takes about as long as writing
/// the pack, for which the threads are not needed.
pub fn release_meshers() {
    rayon::spawn_broadcast(|_| drop(MESHER.take()));
}

/// Refuses to mesh what is loaded if that would take gigabytes. Only a watertight mesh can.
pub fn check_before(mesher: &mut Mesher, mode: MeshMode, occlusion: bool) -> Result<(), BakeError> {
    let is_too_large = mode == MeshMode::Watertight
        && mesher.voxel_count() * MOST_WATERTIGHT_BYTES_A_VOXEL > MAX_BYTES
        && mesher.greedy(occlusion).len() * LEAST_WATERTIGHT_BYTES_A_QUAD > MAX_BYTES;
    if is_too_large { Err(BakeError::MeshTooLarge(mode)) } else { Ok(()) }
}

/// Refuses a finished mesh before it is copied into an entry.
pub fn check_after(mesh: MeshView) -> Result<(), BakeError> {
    let bytes = size_of_val(mesh.quads)
        + size_of_val(mesh.vertices)
        + size_of_val(mesh.indices)
        + size_of_val(mesh.patches)
        + size_of_val(mesh.texels);
    if bytes > MAX_BYTES { Err(BakeError::MeshTooLarge(mesh.mode)) } else { Ok(()) }
}
