//! The settings that trade looks for speed.

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// Hard edges, no shadows and no lines between voxels, for moving pictures on software adapters.
    Plain,
    /// Hard edges and coarse shadows.
    Low,
    /// Smooth edges and fine shadows.
    High,
}

impl Quality {
    pub(crate) fn samples(self) -> u32 {
        if self == Self::High { 4 } else { 1 }
    }

    pub(crate) fn shadow_side(self) -> u32 {
        match self {
            Self::Plain => 1,
            Self::Low => 1024,
            Self::High => 2048,
        }
    }
}
