//! What a build is asked to do.

use std::path::PathBuf;

use voxcade_pack::MeshMode;

/// What to bake.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The source folder.
    pub dir: PathBuf,
    /// The cache folder, if one is to be used.
    pub cache: Option<PathBuf>,
    /// Whether the cache is only read.
    pub frozen_cache: bool,
    /// Packs that references may point into.
    pub base: Vec<PathBuf>,
    /// A mesh mode for every model, whatever the manifest says.
    pub mesh: Option<MeshMode>,
}
