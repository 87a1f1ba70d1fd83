//! The types that declarations are made of, and their descriptions. It knows no particular component.

mod color;
mod digest;
mod field;
mod name;
mod shared;
mod text_or;
mod value_type;

pub use color::{COLOR_PATTERN, Color};
pub use digest::Digest;
pub(crate) use field::digest_map;
pub use field::{Choice, Field, Map, Mismatch, Record};
pub use name::{EntityId, Name, Ref, Referent, to};
pub use shared::Shared;
pub use text_or::TextOr;
pub use value_type::{FieldInfo, Label, MAX_NUMBER, RecordInfo, ValueType, tidy};
