//! What a declaration turns into.

mod check;
mod color;
mod digest;
mod field;
mod luau_types;
mod name;
mod reference_page;
mod schema;
mod shape;
mod shared;

pub use check::{Findings, Mention, Problem, Step, Target, check, descend, nearest};
pub use color::Color;
pub use digest::Digest;
pub(crate) use field::digest_map;
pub use field::{Choice, Field, Mismatch, Record};
pub use luau_types::luau_types;
pub use name::{EntityId, Name, Ref, Referent, to};
pub use reference_page::reference_page;
pub use schema::json_schema;
pub use shape::{FieldShape, Label, MAX_NUMBER, RecordShape, Shape, tidy};
pub use shared::Shared;
