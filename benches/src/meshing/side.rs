//! What every mesher in the race can do.

use voxcade_voxel::{Model, Palette};

/// A mesher, with buffers that last from model to model.
pub trait Side {
    /// Returns the number of quads. If it is given `faces`, it adds how many they cover.
    fn mesh(&mut self, model: &Model, palette: &Palette, faces: Option<&mut usize>) -> usize;
}
