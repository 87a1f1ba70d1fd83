//! What is being painted. A clone shares nearly everything, so previews and undo work on clones.

mod cel;
mod colors;
mod convert;
mod joints;
mod keys;
mod pose;
mod ray;
mod tree;

pub use cel::Cel;
pub(crate) use cel::fits_a_part;
pub(crate) use colors::hex_color;
pub(crate) use joints::set_body;
pub(crate) use keys::{key_for_frame, place_always, reorder_frames};
pub use pose::Pose;
#[cfg(feature = "ui")]
pub(crate) use pose::deformed_bounds;
pub(crate) use pose::undone;
pub use ray::{Hit, HitVoxel, Ray};
pub(crate) use tree::visit;
pub use tree::{Document, NodePath, VisiblePart};
