//! The keys of one part in one clip.

use serde::{Deserialize, Serialize};

use super::clip::MAX_CLIP_SECONDS;
use super::curve::{Keyframe, value_at};
use super::pose::{PartPose, quaternion_of};
use crate::Rotation;

/// What a key can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Channel {
    /// Voxels along X, Y and Z.
    Position,
    /// Degrees about X, Y and Z, anticlockwise as seen from each axis's positive end.
    Rotation,
    /// Times the size along X, Y and Z.
    Scale,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Position, Self::Rotation, Self::Scale];

    /// Its name in files and scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
        }
    }

    /// The value that changes nothing.
    pub fn rest(self) -> [f32; 3] {
        match self {
            Self::Position | Self::Rotation => [0.0; 3],
            Self::Scale => [1.0; 3],
        }
    }

    /// What each of a key's three numbers may be.
    pub fn range(self) -> std::ops::RangeInclusive<f32> {
        match self {
            Self::Position | Self::Rotation => -1e6..=1e6,
            Self::Scale => 0.0..=1000.0,
        }
    }

    /// Whether `keys` are within range, and each is later than the one before.
    pub fn allows(self, keys: &[Keyframe]) -> bool {
        let is_in_range = |key: &Keyframe| {
            (0.0..=MAX_CLIP_SECONDS).contains(&key.time) && key.value.iter().all(|c| self.range().contains(c))
        };
        keys.iter().all(is_in_range) && keys.is_sorted_by(|a, b| a.time < b.time)
    }

    /// What `value` becomes when the model is turned or mirrored.
    pub fn turned(self, value: [f32; 3], turn: Rotation) -> [f32; 3] {
        let turned = turn.apply(value);
        match self {
            Self::Rotation if turn.mirrors() => turned.map(|degrees| -degrees),
            Self::Position | Self::Rotation => turned,
            Self::Scale => turned.map(f32::abs),
        }
    }
}

/// The axes that a rotation turns about, first to last. They stay fixed while the part turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RotationOrder {
    #[default]
    Xyz,
    Xzy,
    Yxz,
    Yzx,
    Zxy,
    Zyx,
}

impl RotationOrder {
    pub const ALL: [Self; 6] = [Self::Xyz, Self::Xzy, Self::Yxz, Self::Yzx, Self::Zxy, Self::Zyx];

    /// 0 is X, 1 is Y and 2 is Z.
    pub fn axes(self) -> [usize; 3] {
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][self as usize]
    }

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"][self as usize]
    }

    fn turned(self, turn: Rotation) -> Self {
        // For each old axis, the new one that it lies along.
        let new_axes = turn.inverse().apply([1, 2, 3]).map(|axis: i32| axis.unsigned_abs() as usize - 1);
        let axes = self.axes().map(|axis| new_axes[axis]);
        Self::ALL.into_iter().find(|order| order.axes() == axes).unwrap_or(self)
    }
}

/// The keys of one part in one clip. Each channel has its own, in order of time.
///
/// Angles are interpolated one by one, so a key of 720 degrees is two whole turns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Track {
    /// See [`Channel::Position`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub position: Vec<Keyframe>,
    /// See [`Channel::Rotation`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rotation: Vec<Keyframe>,
    /// See [`Channel::Scale`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scale: Vec<Keyframe>,
    /// How the three angles of a rotation combine.
    pub order: RotationOrder,
}

impl Track {
    #[inline]
    pub fn keys(&self, channel: Channel) -> &[Keyframe] {
        match channel {
            Channel::Position => &self.position,
            Channel::Rotation => &self.rotation,
            Channel::Scale => &self.scale,
        }
    }

    pub fn keys_mut(&mut self, channel: Channel) -> &mut Vec<Keyframe> {
        match channel {
            Channel::Position => &mut self.position,
            Channel::Rotation => &mut self.rotation,
            Channel::Scale => &mut self.scale,
        }
    }

    pub fn is_empty(&self) -> bool {
        Channel::ALL.iter().all(|&channel| self.keys(channel).is_empty())
    }

    /// Whether every channel [allows](Channel::allows) its keys.
    pub fn is_valid(&self) -> bool {
        Channel::ALL.iter().all(|&channel| channel.allows(self.keys(channel)))
    }

    /// Adds a key, in place of one at the same time.
    pub fn set_key(&mut self, channel: Channel, key: Keyframe) {
        let keys = self.keys_mut(channel);
        let index = keys.partition_point(|other| other.time < key.time);
        match keys.get_mut(index) {
            Some(other) if other.time == key.time => *other = key,
            _ => keys.insert(index, key),
        }
    }

    /// One channel at `time`. The first key holds before it, and the last after it.
    #[inline]
    pub fn value(&self, channel: Channel, time: f32) -> [f32; 3] {
        value_at(self.keys(channel), time).unwrap_or(channel.rest())
    }

    /// The part's pose at `time`, which [`RigClip::time_at`](crate::RigClip::time_at) gives.
    pub fn sample(&self, time: f32) -> PartPose {
        PartPose {
            position: self.value(Channel::Position, time),
            rotation: quaternion_of(self.value(Channel::Rotation, time), self.order),
            scale: self.value(Channel::Scale, time),
        }
    }

    /// The same motion, for a model that has been turned or mirrored.
    pub fn turned(&self, turn: Rotation) -> Self {
        let mut turned = self.clone();
        turned.order = self.order.turned(turn);
        for channel in Channel::ALL {
            for key in turned.keys_mut(channel) {
                *key = Keyframe::new(key.time, channel.turned(key.value, turn), key.ease);
            }
        }
        turned
    }
}
