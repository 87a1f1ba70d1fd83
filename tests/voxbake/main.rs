//! End-to-end tests of the real `voxbake`. Each makes its own inputs in a folder of its own.
#![allow(clippy::unwrap_used)]

// Making inputs and reading outputs.
mod art;
mod aseprite_file;
mod glb_file;
mod mesh_file;
mod model_files;
mod obj_file;
mod project;
mod rigged;
mod sound_file;

// One topic each.
mod amended;
mod animations;
mod aseprite;
mod atlas;
mod builds;
mod cache;
mod codegen;
mod colliders;
mod commands;
mod compressed_sound;
mod corpus;
mod definitions;
mod editors;
mod edits;
mod emit;
mod emit_safety;
mod errors;
mod export;
mod fonts;
mod gltf;
mod idle;
mod languages;
mod lods;
mod manifest;
mod mesh_rules;
mod meshes;
mod messages;
mod models;
mod mods;
mod outputs;
mod paths;
mod pictures;
mod released;
mod rig_gltf;
mod rig_pictures;
mod rigs;
mod saved_files;
mod scale;
mod schema;
mod script_mistakes;
mod set;
mod skipped;
mod sound;
mod stance;
mod state;
mod tables;
mod traced;
mod true_color;
mod typefaces;
mod validator;
mod voxel_frames;
mod watch;
