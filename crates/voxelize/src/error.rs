//! Why a mesh cannot be taken in, or voxelised.

/// Why a mesh cannot be taken in, or voxelised.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("it has no faces")]
    NoFaces,
    #[error("a face uses a vertex that the file does not have")]
    StrayVertex,
    #[error("a vertex has no finite position")]
    NotFinite,
    #[error("it has more than the limit of {limit} triangles")]
    TooManyTriangles { limit: usize },
    #[error("it has more than the limit of {limit} vertices")]
    TooManyVertices { limit: usize },
    #[error("a face has more than the limit of {limit} corners")]
    TooManyCorners { limit: usize },
    #[error("the size must be from 1 to {limit}")]
    Size { limit: u32 },
    #[error("it has {count} objects, past the limit of {limit} parts; voxelise it as one part")]
    TooManyParts { count: usize, limit: usize },
    #[error("at this size its faces cross more than the limit of {limit} cells; choose a smaller size")]
    TooMuchSurface { limit: u64 },
    #[error("at this size a solid spans more than the limit of {limit} cells; choose a smaller size")]
    TooMuchVolume { limit: u64 },
}
