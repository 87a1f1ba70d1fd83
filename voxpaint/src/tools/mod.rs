//! Tools: what a press, a drag and a hover mean. Each turns a [`Drag`] into operations of the editor.
//!
//! A tool always starts from the committed document, and the pointer always meets that document. So a
//! hover is a press that is never committed, and a stroke cannot pile onto itself.

mod brush;
mod drag;
mod extrude;
mod figures;
mod fill;
mod flood;
mod options;
mod place;
mod select;
pub(crate) mod shapes;
mod stamp;
mod tool;

pub use drag::{Drag, Pointer};
pub(crate) use extrude::extrude_face;
pub(crate) use fill::{flood_from, replace_color};
pub(crate) use flood::joined_voxels;
pub use options::Options;
pub(crate) use stamp::stamp_at;
pub use tool::Tool;
