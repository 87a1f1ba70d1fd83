//! The Luau sandbox. Scripts get no files, clock, network or process, and their steps, work and memory
//! are limited.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! The seam between Rust and the VM is narrow: plain data ([`Datum`]) crosses it through one call in
//! ([`Sandbox::call`]) and one call out ([`Host::call`]), and a host may fill and read a buffer where it lies.
//! A program declares its API with [`functions!`],
//! and hands it to scripts in a prelude of its own that is written in Luau. Behind the seam is the
//! reference VM, or in wasm one that is plain Rust.

#[cfg(target_family = "wasm")]
mod allocator;
mod api;
mod arctangent;
mod bulk;
mod convert;
mod datum;
mod error;
mod host;
mod json;
mod maths;
mod meter;
mod modules;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod portable;
#[cfg(not(target_family = "wasm"))]
mod raw;
mod rows;
mod watchdog;

pub use api::{
    Argument, Arguments, LuauType, Member, OrDefault, Parameter, Rest, Returned, Signature, TableType,
    luau_members, markdown_table,
};
pub use bulk::BULK_SIGNATURES;
pub use datum::Datum;
pub use error::{CallError, DataError, Exceeded, ScriptError};
pub use host::Host;
pub use meter::{Limits, Meter};
pub use modules::{
    Declaration, GAME_LIMITS, HANDLERS, Modules, Property, PropertyType, ReadTable, WORLD_TYPES, Wanted,
    required_script,
};
#[cfg(not(target_family = "wasm"))]
pub use native::Sandbox;
#[cfg(target_family = "wasm")]
pub use portable::Sandbox;
pub use rows::table_datum;
