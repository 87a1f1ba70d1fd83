//! Declaring a program's script functions once. The Rust signature and doc comment of each give its
//! dispatch, the checks of its arguments, its Luau type and its row in a reference page.

mod arguments;
mod macros;
mod signature;
mod types;

pub use arguments::{Argument, Arguments, OrDefault, Rest};
pub use signature::{Member, Parameter, Signature, TableType, luau_members, markdown_table};
pub use types::{LuauType, Returned};
