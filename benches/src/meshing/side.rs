//! What every mesher in the race can do.

use voxcade_voxel::{Model, Palette};

/// A mesher, with buffers that last from model to model.
pub trait Side {
    /// Wipes its grid, and fills it with the model.
    fn load(&mut self, model: &Model, palette: &Palette);

    /// Returns the number of quads. If it is given `faces`, it adds how many they cover.
    fn mesh(&mut self, faces: Option<&mut usize>) -> usize;
}
