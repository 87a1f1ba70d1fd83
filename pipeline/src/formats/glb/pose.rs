//! A part at one key, in glTF's terms.

use glam::{IVec3, Mat3, Quat, Vec3};
use voxcade_pack::{Model, Part, PartKey, Rotation};

use crate::formats::baked::{scale_of, zero_of};

/// A shape, and where it is in its part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shown<'a> {
    pub shape: &'a str,
    pub offset: [i32; 3],
}

impl<'a> Shown<'a> {
    pub fn at(key: &'a PartKey) -> Option<Self> {
        Some(Self { shape: key.shape.as_deref()?, offset: key.offset })
    }
}

/// One of the properties that place a node.
#[derive(Clone, Copy)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

impl Property {
    pub const ALL: [Self; 3] = [Self::Translation, Self::Rotation, Self::Scale];

    pub fn name(self) -> &'static str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
        }
    }

    /// What a node has that does not state it.
    pub fn default_value(self) -> &'static [f32] {
        match self {
            Self::Translation => &[0.0; 3],
            Self::Rotation => &[0.0, 0.0, 0.0, 1.0],
            Self::Scale => &[1.0; 3],
        }
    }

    /// A mirror is a rotation and a scale of −1 along X.
    pub fn value(self, model: &Model, part: &Part, key: &PartKey) -> Vec<f32> {
        let placement = key.placement();
        let mirrors = placement.rotation.mirrors();
        match self {
            Self::Translation => {
                let parent_pivot =
                    part.parent.map_or(zero_of(model), |parent| model.parts[parent].pivot.into());
                let in_voxels = Vec3::from(placement.point(part.pivot)) - parent_pivot;
                (in_voxels * scale_of(model)).to_array().into()
            }
            Self::Rotation => {
                let turn =
                    if mirrors { placement.rotation * Rotation::mirror(0) } else { placement.rotation };
                let [x, y, z] = turn.rows().map(|row| IVec3::from(row).as_vec3());
                Quat::from_mat3(&Mat3::from_cols(x, y, z).transpose()).normalize().to_array().into()
            }
            Self::Scale => vec![if mirrors { -1.0 } else { 1.0 }, 1.0, 1.0],
        }
    }
}
