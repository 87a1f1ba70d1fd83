//! The painter. [`Document`], [`Editor`] and the [`tools`] know no window; [`ui`] is laid over them.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! Everything here is Z up, as `.vox` files are. Tools work in the scene's cells, and the editor
//! turns those into the cells of the part that is being edited.
#![allow(missing_docs)]

mod document;
mod editor;
pub mod export;
pub mod files;
pub mod flight;
mod history;
pub mod job;
pub mod meshes;
pub mod operation;
pub mod rendering;
pub mod script;
pub mod tools;
#[cfg(feature = "ui")]
pub mod ui;

pub use document::{Cel, Document, Hit, HitVoxel, NodePath, Pose, Ray, VisiblePart};
pub use editor::{
    Boolean, CopiedKeys, Edge, Editor, KeyId, Keying, LayerInfo, Limb, MaterialSetting, Mode, OverBudget,
    Pattern, Progress, Radial, Refusal, Sculpt, SortKey, Stage, Transform,
};
pub use history::{History, Playhead};
