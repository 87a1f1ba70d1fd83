//! What can be wrong inside an entry whose checksum holds.

#[derive(Debug, thiserror::Error)]
pub enum Malformed {
    #[error("it is too short for its fields")]
    TooShort,
    #[error("its array {0} is missing or out of place")]
    Array(usize),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("its values contradict each other")]
    Values,
    #[error("its mesh mode is unknown")]
    MeshMode,
    #[error("its arrays do not fit together")]
    Mesh,
    #[error("it has no colours")]
    Palette,
    #[error("its pixels do not fill it")]
    Pixels,
    #[error("its rate or channels are impossible")]
    SampleLayout,
    #[error("its loop lies outside its samples")]
    Loop,
    #[error("its rows come to more than the limit of 1 GiB")]
    TableSize,
    #[error("its sound format is unknown")]
    SoundFormat,
    #[cfg(feature = "decode")]
    #[error(transparent)]
    Codec(#[from] voxcade_codec::Error),
}
