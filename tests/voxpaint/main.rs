//! Tests of the painter: its editor, its window through pointer and key events, and the real program.
#![allow(clippy::unwrap_used)]

// Making inputs.
mod documents;
#[allow(dead_code)]
#[path = "../voxbake/mesh_file.rs"]
mod mesh_file;
#[allow(dead_code)]
#[path = "../voxbake/model_files/mod.rs"]
mod model_files;
mod painter;

// One topic each.
mod corpus;
mod files;
mod fixtures;
mod flying;
mod formats;
mod frames;
mod generators;
mod growing;
mod history;
mod keyboards;
mod keys;
mod meshes;
mod outliner;
mod pages;
mod palettes;
mod pictures;
mod posing;
mod random_edits;
mod rendering;
mod rigs;
mod script_limits;
mod scripts;
mod sculpting;
mod selection;
mod several;
mod stray_presses;
mod tabs;
mod tools;
mod turning;
mod view;
#[cfg(target_os = "linux")]
mod window;
