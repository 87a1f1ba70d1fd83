//! Luau scripts. The VM keeps nothing from one call to the next: each handler is handed its state from
//! the tables, and what it changed is written back. So a snapshot needs no help from a script.

mod api;
mod audience;
mod call;
mod columns;
mod context;
mod fields;
mod handlers;
mod members;
mod names;
mod properties;
mod reference;
mod runtime;
mod storage;
mod surroundings;
mod values;

pub use context::{Context, Scripts};
pub use handlers::{run_handlers, run_updates};
pub use members::SystemTable;
pub use properties::read_property;
pub use reference::{script_reference, script_types};
pub use runtime::Runtime;
pub use values::entity_number;
