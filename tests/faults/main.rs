//! All three programs on a bad day: killed, short of disk or memory, run twice at once, or given hostile files.
//! The limits are set with `prlimit` and `setpriv`, from util-linux.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

// Making inputs.
#[allow(dead_code)]
#[path = "../voxbake/aseprite_file.rs"]
mod aseprite_file;
#[allow(dead_code)]
#[path = "../voxbake/mesh_file.rs"]
mod mesh_file;
#[allow(dead_code)]
#[path = "../voxbake/model_files/mod.rs"]
mod model_files;
mod rig;

// One topic each.
mod art_limits;
mod build_limits;
mod limits;
mod mesh_limits;
mod model_limits;
mod names;
mod output;
mod releases;
mod run_limits;
mod writes;
