//! The handles in the viewport: those that move, turn and scale a shape or a pose, those at the ends of
//! limbs, and those of the mirrors and the radial axis.

mod grip;
mod handles;
mod options;

pub use grip::Grip;
pub use handles::{Role, handle_at, handles};
pub use options::{GizmoKind, GizmoOptions};
