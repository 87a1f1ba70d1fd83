//! The records of emitted files: in their index, and in the build state.

use serde::{Deserialize, Serialize};

use crate::digest::Memo;
use crate::stamp::FileDigests;

/// `index.json`.
#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// It comes first, where a scan looks for it.
    pub generator: String,
    pub version: u32,
    /// Sorted by kind and name.
    pub assets: Vec<EmittedAsset>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct EmittedAsset {
    pub kind: String,
    pub name: String,
    pub files: Vec<EmittedFile>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EmittedFile {
    /// Within the folder, with `/`.
    pub path: String,
    pub bytes: u64,
    /// BLAKE3, in hexadecimal.
    pub hash: String,
}

/// What one conversion gave: a model, a sound, a table, or an atlas with its sprites.
#[derive(Serialize, Deserialize)]
pub struct Converted {
    /// The first has all the files.
    pub assets: Vec<EmittedAsset>,
    pub warnings: Vec<String>,
}

/// What emitting keeps for the next build.
#[derive(Default, Serialize, Deserialize)]
pub struct EmitState {
    /// Of the files that were found in the folder.
    pub files: FileDigests,
    pub conversions: Memo<Converted>,
}
