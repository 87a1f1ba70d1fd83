//! The choice of mesher.

/// How faces are merged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeshMode {
    /// Few quads, found quickly.
    #[default]
    Greedy,
    /// The fewest quads that can cover each region of like faces.
    Optimal,
    /// Triangles that meet only at their corners, so that no seam sparkles.
    Watertight,
    /// Quads that span colours, with a texture.
    Textured,
}

impl MeshMode {
    /// Every mode, in the order of the numbers that packs store.
    pub const ALL: &[Self] = &[Self::Greedy, Self::Optimal, Self::Watertight, Self::Textured];

    /// The mode's name in flags and manifests.
    pub fn name(self) -> &'static str {
        match self {
            Self::Greedy => "greedy",
            Self::Optimal => "optimal",
            Self::Watertight => "watertight",
            Self::Textured => "textured",
        }
    }
}
