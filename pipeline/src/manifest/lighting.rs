//! The `lighting` key of a traced sprite.

use voxcade_defs::Choice;

/// The sun and sky of a traced picture.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum LightingPreset {
    /// A high, warm sun in a blue sky.
    Day,
    /// A broad white lamp, which keeps colours true.
    Studio,
    /// A low, golden sun, with long violet shadows.
    Sunset,
    /// A bright grey sky, and only a hint of the sun.
    Overcast,
    /// The moon, so that glowing voxels light the scene.
    Night,
}

impl LightingPreset {
    /// An sRGB background that suits it.
    pub fn backdrop(self) -> [u8; 3] {
        match self {
            Self::Day => [196, 212, 232],
            Self::Studio => [226, 226, 229],
            Self::Sunset => [224, 172, 152],
            Self::Overcast => [204, 208, 214],
            Self::Night => [22, 28, 50],
        }
    }
}
