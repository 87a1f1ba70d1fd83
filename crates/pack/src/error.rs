//! What can go wrong with a pack.

use crate::{FORMAT_VERSION, Kind};

/// Why a pack, or an entry of one, cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be read.
    #[error("cannot read it: {0}")]
    Io(#[from] std::io::Error),
    /// It is some other kind of file.
    #[error("not a Voxcade pack; `voxbake build` makes one")]
    Foreign,
    /// It is a Git LFS pointer.
    #[error("this is a Git LFS pointer, not the pack; run `git lfs pull` to get the real file")]
    LfsPointer,
    /// A newer release wrote it.
    #[error(
        "the pack has format version {0}, but this release reads up to {FORMAT_VERSION}; use a newer release"
    )]
    TooNew(u32),
    /// It is shorter than it says.
    #[error("the pack is truncated: it has {found} bytes of {expected}; copy or bake it again")]
    Truncated {
        /// The length that it should have.
        expected: u64,
        /// The length that it has.
        found: u64,
    },
    /// Some of its bytes are wrong.
    #[error("the pack is damaged: {0}; copy or bake it again")]
    Damaged(String),
    /// It has no such entry.
    #[error("the pack has no {0} named `{1}`")]
    Missing(Kind, String),
    /// The samples of a compressed sound were asked for, but this crate is built without its feature `decode`.
    #[error("the sound `{0}` is stored compressed; call `compressed_sound`, or turn on the feature `decode`")]
    NotDecoded(String),
    /// Two entries to be written are of one kind and have the same name, or names with the same hash.
    #[error("the {0} names `{1}` and `{2}` have the same hash; rename one")]
    Collision(Kind, String, String),
    /// An entry to be written is past the limit of 1 GiB, or its name is past the limit of 4 KiB.
    #[error("the {0} `{1}` is past the limit of 1 GiB for an entry or 4 KiB for a name")]
    TooLarge(Kind, String),
    /// Its entries together are past the limit of 2 GiB, counted before compression.
    #[error("the pack's entries come to {0} bytes, past the limit of 2 GiB; split it into several packs")]
    TooFull(u64),
}

impl Error {
    pub(crate) fn in_entry(kind: Kind, name: &str, cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{kind} `{name}`: {cause}"))
    }
}
