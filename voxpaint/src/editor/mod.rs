//! A document with its history, and every operation on it. Tools, menus and scripts all come here.
//!
//! Operations change [`Editor::document`] at once. [`Editor::commit`] makes what has changed one undo
//! step, and [`Editor::revert`] throws it away, which is all that a preview is.

mod arrange;
mod boolean;
mod budget;
mod canvas;
mod chosen;
mod clipboard;
mod dabs;
mod frames;
mod import;
mod last_write;
mod layers;
mod links;
mod material;
mod merge;
mod noise;
mod oklab;
mod palette;
mod parts;
mod pattern;
mod progress;
mod ramps;
mod refusal;
mod resample;
mod rig;
mod sculpt;
mod selection;
mod state;
mod stroke;
mod symmetry;
mod transform;
mod visibility;
mod voxels;
mod warp;
mod write;

pub use arrange::Edge;
pub use boolean::Boolean;
pub use budget::OverBudget;
pub(crate) use budget::{Budget, text_bytes, volume};
pub use layers::LayerInfo;
pub use material::MaterialSetting;
pub(crate) use noise::Noise;
pub use palette::SortKey;
pub use pattern::Pattern;
pub use progress::{Progress, Stage};
pub(crate) use ramps::entries_between;
pub use refusal::Refusal;
pub(crate) use resample::beside;
pub(crate) use rig::SAME_TIME;
#[cfg(feature = "ui")]
pub(crate) use rig::tidy_time;
pub use rig::{CopiedKeys, KeyId, Keying, Limb};
pub use sculpt::Sculpt;
pub use state::{Editor, Mode};
pub use symmetry::Radial;
pub use warp::Transform;
