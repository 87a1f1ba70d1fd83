//! The values of the rule keys that fit a model to an engine. `export` has a flag for each.

use serde_json::Value;
use voxcade_defs::{Choice, Digest, Field, Mismatch, ValueType};

/// The side of a model that is its face, in the axes of a `.vox` file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the words say it")]
pub enum Front {
    #[default]
    PosY,
    NegY,
    PosX,
    NegX,
}

impl Choice for Front {
    const ALL: &[Self] = &[Self::PosY, Self::NegY, Self::PosX, Self::NegX];
    const WORDS: &[(&str, &str)] = &[
        ("+y", "The model stays as it is."),
        ("-y", "The side that MagicaVoxel shows first."),
        ("+x", "To the right of that."),
        ("-x", "To the left of it."),
    ];
}

/// What lies at (0, 0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum ModelOrigin {
    /// The root's pivot if it has one, else the middle of the bounds.
    Pivot,
    /// The middle of the bounds.
    Center,
    /// The middle of the underside of the bounds.
    Bottom,
}

/// A collision shape around the first frame.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Collider {
    /// Boxes that cover the voxels exactly, without overlap.
    Boxes,
    /// The convex hull.
    Hull,
}

/// Some levels of detail, written as how many there are or as a list of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lods {
    /// Bit N is level N.
    bits: u32,
}

impl Lods {
    /// The coarsest level. One of its voxels is as wide as the largest shape.
    pub const MAX_LEVEL: u32 = 8;

    /// In rising order, without level 0, which is the model itself.
    pub fn levels(self) -> impl Iterator<Item = u32> {
        (1..=Self::MAX_LEVEL).filter(move |level| self.bits >> level & 1 == 1)
    }
}

impl Field for Lods {
    fn value_type() -> ValueType {
        ValueType::Any
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let level = |value: &Value| match value.as_u64() {
            Some(level) if level <= Self::MAX_LEVEL.into() => Ok(level),
            _ => Err(Mismatch::new("must be a whole number from 0 to 8, or a list of those")),
        };
        let levels: Vec<u64> = match value {
            Value::Array(items) => items.iter().map(level).collect::<Result<_, _>>()?,
            count => (1..=level(count)?).collect(),
        };
        Ok(Self { bits: levels.iter().fold(0, |bits, level| bits | 1 << level) })
    }

    fn to_value(&self) -> Value {
        self.levels().collect()
    }

    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(self.bits.into());
    }
}
