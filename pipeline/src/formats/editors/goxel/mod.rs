//! Goxel's `.gox`: chunks, as in a PNG. Blocks of 16³ voxels are stored as pictures, and layers place them.
//! Its axes are ours.

mod blocks;
mod chunks;
mod image;
mod layers;
mod read;
mod write;

pub use chunks::SIGNATURE;
pub use read::{extras, read};
pub use write::{losses, write};
