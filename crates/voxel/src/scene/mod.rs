//! A whole `.vox` document: models, the node tree that places them, layers, colours and materials.
//!
//! A scene keeps attributes and chunks that it does not understand, so opening and saving loses nothing.

mod attributes;
mod clip;
mod document;
mod durations;
mod facts;
mod material;
mod model;
mod node;
mod rig;

pub use attributes::Attributes;
pub use clip::{Clip, MAX_FRAMES};
pub use document::{Instance, Layer, RawChunk, Scene};
pub use durations::FrameDurations;
pub use facts::Facts;
pub use material::Material;
pub use model::Model;
pub use node::{Key, Node, NodeContent, ShapeKey};
