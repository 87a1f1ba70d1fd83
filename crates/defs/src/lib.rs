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
//! let findings = check(&Lamp::value_type(), &mut written);
//! assert_eq!(findings.problems[0].message, "`peakPower` must be from 0 to 4, but it is 9");
//! ```

#![allow(missing_docs)]

extern crate self as voxcade_defs;

mod check;
// The doc comments in `components` and `tables` are the text of the reference page and the schemas.
#[warn(missing_docs)]
pub mod components;
mod generate;
mod labels;
mod reflect;
mod spelling;
#[warn(missing_docs)]
mod tables;

pub use check::{Findings, Mention, Problem, Step, Target, check, descend};
pub use components::overrides::{Component, ComponentKind, Override};
pub use generate::{json_schema, luau_types, reference_page};
pub use labels::built_in_labels;
pub use reflect::*;
pub use serde_json::Value;
pub use spelling::nearest;
pub use tables::*;
pub use voxcade_derive::{Choice, Record};
pub use voxcade_pack::{Kind, name_hash};
