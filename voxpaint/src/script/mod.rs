//! Luau scripts, with the same operations as the tools.

mod arguments;
mod bridge;
mod console;
mod reference;
mod vox;

pub use console::{Console, LIMITS};
pub use reference::{declarations, function_names, help, reference_tables};
