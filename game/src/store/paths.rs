//! The folders within the data folder.

use std::path::PathBuf;

pub use voxcade_files::slug;

use crate::platform::files::data_dir;

pub fn saves() -> PathBuf {
    data_dir().join("saves")
}

pub fn replays() -> PathBuf {
    data_dir().join("replays")
}

pub fn pack_copies() -> PathBuf {
    data_dir().join("packs")
}

pub fn hangar() -> PathBuf {
    data_dir().join("hangar")
}
