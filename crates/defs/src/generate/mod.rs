//! The files that are written from the declarations.

mod luau_types;
mod reference_page;
mod schema;

pub use luau_types::luau_types;
pub use reference_page::reference_page;
pub use schema::json_schema;
