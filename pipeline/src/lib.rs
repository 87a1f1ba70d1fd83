//! Turns a folder of models, pictures, sounds, scripts and JSON into packs. `voxbake` is its CLI.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! [`bake`] shows the stages in order. The modules are listed so that each imports only earlier ones.

// What every stage works with.
mod diagnostic;
mod digest;
mod emit_folder;
mod names;
mod options;

mod large_files;
mod lines;
mod schedule;

mod cache;
mod json;
mod pattern;
mod side_files;
mod stamp;

mod manifest;
mod synthesis;

// Formats.
mod collider;
mod imported;
mod meshing;
mod stance;
mod takes;

mod picture;

pub mod formats;

mod trimmed;

mod atlas;
mod import;

#[cfg(feature = "export")]
pub mod export;

// The stages: list the files, apply the manifest, import, name, link and check, assemble, write, emit.
mod scan;
mod select;

mod job;

mod catalog;
mod enter;

mod tables;

mod definitions;
mod idle;

mod block_writer;
mod old_packs;
mod pack_file;

mod assemble;

#[cfg(feature = "export")]
mod emitted;

mod amend;

mod state;
mod write;

mod bake;

#[cfg(feature = "export")]
mod emit;

pub use assemble::BakedPack;
pub use atlas::place_boxes;
pub use bake::{Outcome, bake, rebake};
pub use cache::{Cache, Pruned, Usage};
pub use catalog::AssetInfo;
pub use definitions::{Definitions, set_field};
pub use diagnostic::{CellPlace, Diagnostic, Location, Severity};
#[cfg(feature = "export")]
pub use emit::{Emit, Emitted};
pub use formats::{GENERATED_MARK, decode_image};
pub use import::pack_of_scene;
pub use imported::Labels;
pub use json::{JsonText, inner_value};
pub use manifest::{Collider, Front, LightingPreset, Lods, MANIFEST_FILE, Manifest, ModelOrigin, Rule};
pub use names::{AssetId, last_part, list_some, normalize, suggest};
pub use options::Options;
pub use pack_file::PackFile;
#[cfg(feature = "all-formats")]
pub use picture::Animation;
pub use picture::{RenderError, Tracing, View, render_model, render_pose};
pub use scan::{OUTPUT_FOLDER, SHIPPED_LIST, Scan, has_source_extension, is_ignored_name, model_files};
pub use select::{ModelFile, project_models};
pub use side_files::SideFiles;
pub use stamp::identity as file_identity;
pub use state::{BuildState, SavedState};
pub use tables::rows_schema;
pub use write::{WriteError, write_packs};
