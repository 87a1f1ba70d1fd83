//! The rig: clips, keys, joints, and the pose that the artist sees.
//!
//! Voxels and the selection stay in the cells of the rest pose. A pose changes only where they are seen.

mod angles;
mod baking;
mod clips;
mod copying;
mod joints;
mod keys;
mod posing;
mod reach;
mod rest;
mod twins;

pub use clips::MAX_NAME_CHARACTERS;
pub use copying::CopiedKeys;
#[cfg(feature = "ui")]
pub use keys::tidy_time;
pub use keys::{KeyId, SAME_TIME};
pub use posing::Keying;
pub use reach::Limb;
