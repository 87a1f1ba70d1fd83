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
mod patterns;
mod place;
mod posed;
mod sculpting;
mod select;
pub(crate) mod shapes;
mod small_capitals;
mod stamp;
mod target;
mod text;
mod tool;

pub use drag::{Drag, Pointer};
pub(crate) use extrude::{extrude_face, flat_stretch};
pub(crate) use fill::{flood_from, replace_color};
pub(crate) use flood::joined_voxels;
pub use options::Options;
pub use patterns::{PatternKind, PatternOptions};
pub use sculpting::SculptKind;
pub(crate) use select::is_in_outline;
pub(crate) use stamp::stamp_at;
pub use text::{Font, Lettering};
pub use tool::Tool;
