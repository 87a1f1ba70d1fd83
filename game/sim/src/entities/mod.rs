//! Entities: their tables, their places in the scene graph, and making, changing and removing them.

mod floats;
mod identity;
pub mod lifecycle;
pub mod overrides;
pub mod spawn;
mod store;
mod table;

pub(crate) use floats::FloatField;
pub use identity::{Identity, MAX_DEPTH, MAX_ENTITIES, Slots};
pub use store::Entities;
pub(crate) use table::AnyTable;
pub use table::{Table, Tables};
