//! Rigs: parts that move, turn and scale by keys on a timeline.
//!
//! A key is a change from the rest pose, along the axes of the whole model and about the part's pivot.
//! So a pose gives each part a *deformation*: the way from where a point of it rests in the model to
//! where it is seen. Everything that shows a rig gets it from [`Track::sample`] and [`deform`], whose
//! arithmetic gives the same bits on every platform.

mod affine;
mod clip;
mod curve;
mod pose;
mod track;

pub use affine::Affine;
pub use clip::{MAX_CLIP_SECONDS, RigClip, RigEvent};
pub use curve::{Ease, Keyframe};
pub use pose::{Bone, PartPose, deform};
pub use track::{Channel, RotationOrder, Track};
