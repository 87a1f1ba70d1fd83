//! A document with its history, and every operation on it. Tools, menus and scripts all come here.
//!
//! Operations change [`Editor::document`] at once. [`Editor::commit`] makes what has changed one undo
//! step, and [`Editor::revert`] throws it away, which is all that a preview is.

mod budget;
mod canvas;
mod frames;
mod import;
mod last_write;
mod material;
mod merge;
mod oklab;
mod palette;
mod parts;
mod refusal;
mod selection;
mod state;
mod transform;
mod visibility;
mod voxels;
mod write;

pub use budget::OverBudget;
pub(crate) use budget::{Budget, text_bytes, volume};
pub use material::MaterialSetting;
pub use palette::SortKey;
pub use refusal::Refusal;
pub use state::{Editor, Mode};
pub use visibility::HiddenLayer;
