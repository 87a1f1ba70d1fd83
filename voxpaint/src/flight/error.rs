//! What can keep a model out of the game.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum FlightError {
    #[error("There is nothing to fly yet: the first frame has no voxels.")]
    NoVoxels,
    #[error("{}: cannot run the game: {cause}. Install it beside voxpaint.", program.display())]
    NoGame { program: PathBuf, cause: io::Error },
    /// With what the game said.
    #[error("The game gave no pack: {0}")]
    NoPack(String),
    #[error("The model cannot be baked: {0}")]
    Bake(String),
    #[error(transparent)]
    File(#[from] voxcade_files::FileError),
    #[error("cannot work in a temporary folder: {0}")]
    Temporary(#[from] io::Error),
}
