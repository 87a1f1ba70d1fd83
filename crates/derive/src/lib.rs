//! The derive macros that turn one declaration into parsing, checks, schema, snapshots and docs.
//! Use them through `voxcade-defs`.
//!
//! Internal to Voxcade: this API may change in any release.

mod choice;
mod record;
mod text;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Makes a struct a `Record`, with `Default`. Its doc comments become the reference text.
///
/// A field may have `#[field(…)]` with:
/// - `default = EXPR`, which stored data relies on and so must never change;
/// - `range = LOW..=HIGH`, for every number in it;
/// - `most = COUNT`, for the items of a list;
/// - `required`;
/// - `state`: the game keeps it, and definitions cannot set it;
/// - `kept`: it stays as it is when a state or an effect that set it ends;
/// - `verb`: exactly one of the fields marked so must be given;
/// - `names = ROLE` or `declares = ROLE`: its text refers to a `Label`, or is one.
#[proc_macro_derive(Record, attributes(field))]
pub fn derive_record(input: TokenStream) -> TokenStream {
    record::derive(&parse_macro_input!(input as DeriveInput))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Makes an enum of plain variants a `Field`, written as a camelCase word. The first is the default.
#[proc_macro_derive(Choice)]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    choice::derive(&parse_macro_input!(input as DeriveInput))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
