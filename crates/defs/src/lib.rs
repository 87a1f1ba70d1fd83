//! Components, prefabs, levels and the other tables of a game, each declared once.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! A declaration is a struct with `#[derive(Record)]`. Parsing, checks, JSON Schema, snapshots, state
//! hashes and the reference page all follow from it.
//!
//! ```
//! use voxcade_defs::{Field, Record, check};
//!
//! /// A lamp.
//! #[derive(Clone, Record)]
//! struct Lamp {
//!     /// How bright it is.
//!     #[field(default = 1.0, range = 0..=4)]
//!     peak_power: f32,
//! }
//!
//! let mut written = serde_json::json!({"peakPower": 9});
//! assert_eq!(check(&Lamp::shape(), &mut written).problems[0].message, "`peakPower` must be from 0 to 4, but it is 9");
//! ```

extern crate self as voxcade_defs;

pub mod components;
mod reflect;
mod tables;

pub use components::list::{Component, ComponentKind, Override};
pub use reflect::*;
pub use serde_json::Value;
pub use tables::*;
pub use voxcade_derive::{Choice, Record};
pub use voxcade_pack::{Kind, name_hash};

/// The fields of a JSON object, in sorted order.
pub type Map = serde_json::Map<String, Value>;
