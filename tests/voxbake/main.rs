//! End-to-end tests of the real `voxbake`. Each makes its own inputs in a folder of its own.
#![allow(clippy::unwrap_used)]

// Making inputs and reading outputs.
mod art;
mod aseprite_file;
mod obj_file;
mod project;
mod sound_file;

// One topic each.
mod animations;
mod aseprite;
mod atlas;
mod builds;
mod cache;
mod codegen;
mod commands;
mod corpus;
mod definitions;
mod edits;
mod errors;
mod export;
mod gltf;
#[cfg(unix)]
mod ledger;
mod manifest;
mod messages;
mod models;
mod mods;
mod pictures;
mod saved_files;
mod schema;
mod set;
mod sound;
mod watch;
