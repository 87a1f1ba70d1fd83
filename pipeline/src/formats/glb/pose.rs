//! Where a node is in its parent, in glTF's terms.

use glam::{IVec3, Mat3, Quat, Vec3, Vec4};
use serde_json::{Value, json};
use voxcade_pack::{Channel, Model, Part, PartKey, Rotation};

use crate::formats::baked::{scale_of, zero_of};

/// The property of a node that a channel of keys drives.
pub fn path_of(channel: Channel) -> &'static str {
    match channel {
        Channel::Position => "translation",
        Channel::Rotation => "rotation",
        Channel::Scale => "scale",
    }
}

/// A turn on the grid, and a move.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub translation: Vec3,
    pub turn: Rotation,
}

impl Place {
    pub fn of(model: &Model, part: &Part, key: &PartKey) -> Self {
        let placement = key.placement();
        let parent_pivot = part.parent.map_or(zero_of(model), |parent| model.parts[parent].pivot.into());
        let in_voxels = Vec3::from(placement.point(part.pivot)) - parent_pivot;
        Self { translation: in_voxels * scale_of(model), turn: placement.rotation }
    }

    /// Only a rotation uses the fourth number. A mirror is a rotation and a scale of −1 along X.
    pub fn value(self, channel: Channel) -> Vec4 {
        let mirrors = self.turn.mirrors();
        match channel {
            Channel::Position => self.translation.extend(0.0),
            Channel::Rotation => {
                let turn = if mirrors { self.turn * Rotation::mirror(0) } else { self.turn };
                let [x, y, z] = turn.rows().map(|row| IVec3::from(row).as_vec3());
                Quat::from_mat3(&Mat3::from_cols(x, y, z).transpose()).normalize().into()
            }
            Channel::Scale => Vec4::new(if mirrors { -1.0 } else { 1.0 }, 1.0, 1.0, 0.0),
        }
    }

    /// A node that lies here.
    pub fn node(self, name: &str) -> Value {
        let mut node = if name.is_empty() { json!({}) } else { json!({"name": name}) };
        for channel in Channel::ALL {
            let value = self.value(channel);
            if value != Self::default().value(channel) {
                let width = if channel == Channel::Rotation { 4 } else { 3 };
                node[path_of(channel)] = value.to_array()[..width].into();
            }
        }
        node
    }
}
