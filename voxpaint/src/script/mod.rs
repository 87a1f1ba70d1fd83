//! Luau scripts, with the same operations as the tools.

mod arguments;
mod bridge;
mod console;
mod generators;
mod parameters;
mod reference;
mod thread;
mod vox;

pub use console::{Console, LIMITS};
pub use generators::Generator;
pub use parameters::{Parameter, Parameters, Scale, Value};
pub use reference::{declarations, function_names, help, reference_tables};
pub use thread::{ConsoleThread, Ran};
