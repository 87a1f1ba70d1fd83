//! Turns a folder of models, pictures, sounds, scripts and JSON into packs. `voxbake` is its CLI.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! [`bake`] shows the stages in order: scan the folder, import each file (or take it from the cache),
//! check and resolve the definitions, and assemble each pack of the manifest.

mod assemble;
mod atlas;
mod bake;
mod body;
mod cache;
mod catalog;
mod definitions;
mod diagnostic;
#[cfg(feature = "export")]
pub mod export;
pub mod formats;
mod import;
mod imported;
mod json;
mod manifest;
mod meshing;
mod pack_file;
mod pattern;
mod picture;
mod scan;
mod stamp;
mod trimmed;

pub use assemble::BakedPack;
pub use atlas::place_boxes;
pub use bake::{Ledger, Listing, Memory, Options, Outcome, bake, rebake};
pub use cache::{Cache, Usage};
pub use catalog::AssetInfo;
pub use definitions::{Definitions, set_field};
pub use diagnostic::{Diagnostic, Location, Severity};
pub use formats::{GENERATED_MARK, decode_image};
pub use import::pack_of_scene;
pub use manifest::{MANIFEST_FILE, Manifest};
pub use pack_file::PackFile;
pub use picture::{RenderError, View, render_model};
pub use scan::{OUTPUT_FOLDER, has_source_extension, is_ignored_name, model_files, normalize};
