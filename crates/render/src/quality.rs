//! The settings that trade looks for speed.

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    /// For moving pictures on software adapters: hard edges, no shadows and no lines between voxels. Point
    /// lights are flat pools, and distant scenery is kept as a picture while it is still.
    Low,
    /// Hard edges and coarse shadows.
    Medium,
    /// Smooth edges, and fine shadows that soften with distance.
    High,
}

/// What decides the shaders and the targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub quality: Quality,
    /// Whether it has point lights, contact shading, ripples and light beyond white. Without them, a picture
    /// costs less and keeps to its palette.
    pub is_cinematic: bool,
}

impl Style {
    pub(crate) fn samples(self) -> u32 {
        if self.quality == Quality::High { 4 } else { 1 }
    }

    pub(crate) fn has_shadows(self) -> bool {
        self.quality != Quality::Low
    }

    pub(crate) fn has_contact_shading(self) -> bool {
        self.is_cinematic && self.quality == Quality::High
    }

    pub(crate) fn shadow_side(self) -> u32 {
        match self.quality {
            Quality::Low => 1,
            Quality::Medium if !self.is_cinematic => 1024,
            Quality::Medium | Quality::High => 2048,
        }
    }

    /// Of the map of heights that contact shading reads.
    pub(crate) fn height_side(self) -> u32 {
        if self.has_contact_shading() { 1024 } else { 1 }
    }

    /// How many times the bloom is halved. Each level spreads it twice as far.
    pub(crate) fn bloom_levels(self) -> u32 {
        if self.is_cinematic && self.quality != Quality::Low { 5 } else { 3 }
    }
}
