//! Keys, and the values between them.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

/// How a value goes from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ease {
    /// At an even speed.
    #[default]
    #[serde(rename = "linear")]
    Linear,
    /// It holds until the next key.
    #[serde(rename = "step")]
    Step,
    /// It starts slowly.
    #[serde(rename = "easeIn")]
    In,
    /// It ends slowly.
    #[serde(rename = "easeOut")]
    Out,
    /// It starts and ends slowly.
    #[serde(rename = "easeInOut")]
    InOut,
}

impl Ease {
    pub const ALL: &[Self] = &[Self::Linear, Self::Step, Self::In, Self::Out, Self::InOut];

    /// Its name in files and scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Step => "step",
            Self::In => "easeIn",
            Self::Out => "easeOut",
            Self::InOut => "easeInOut",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ease| ease.name() == name)
    }

    /// The share of the way that is done at the share `t` of the time, from 0 to 1.
    #[inline]
    pub fn progress(self, t: f32) -> f32 {
        match self {
            Self::Linear => t,
            Self::Step => 0.0,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
            Self::InOut => t * t * (3.0 - 2.0 * t),
        }
    }
}

/// A value at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Keyframe {
    /// Seconds from the start of the clip.
    pub time: f32,
    /// For X, Y and Z.
    pub value: [f32; 3],
    /// The way from here to the next key.
    #[serde(skip_serializing_if = "is_linear")]
    pub ease: Ease,
}

fn is_linear(ease: &Ease) -> bool {
    *ease == Ease::Linear
}

impl Keyframe {
    pub fn new(time: f32, value: [f32; 3], ease: Ease) -> Self {
        // Adding zero turns −0 into 0.
        Self { time: time + 0.0, value: value.map(|c| c + 0.0), ease }
    }
}

/// The value at `time`, if there are keys. The first holds before it, and the last after it.
#[inline]
pub(super) fn value_at(keys: &[Keyframe], time: f32) -> Option<[f32; 3]> {
    let passed = keys.partition_point(|key| key.time <= time);
    let from = keys.get(passed.saturating_sub(1))?;
    let Some(to) = keys.get(passed).filter(|_| passed > 0) else { return Some(from.value) };
    let share = from.ease.progress((time - from.time) / (to.time - from.time));
    Some(lerp(from.value, to.value, share))
}

#[inline]
pub(super) fn lerp<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    from_fn(|i| from[i] + (to[i] - from[i]) * share)
}
