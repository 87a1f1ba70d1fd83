//! The components. To add one, declare it here, put it in the list, and give it a system.

mod behaviour;
mod combat;
pub(crate) mod list;
mod movement;
mod presentation;

pub use behaviour::*;
pub use combat::*;
pub use movement::*;
pub use presentation::*;
