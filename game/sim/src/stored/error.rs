//! What can be wrong with a stored run.

/// Why a save or a replay cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    /// It is some other kind of file.
    #[error("not a Voxcade {0}")]
    Foreign(&'static str),
    /// A newer release wrote it.
    #[error("it has {0} version {1}, which is newer than this release; use a newer release")]
    TooNew(&'static str, u32),
    /// It ends too early to be of use.
    #[error("the file is truncated")]
    Truncated,
    /// Some of its bytes are wrong.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// Its bytes are as they were written, but this release cannot make sense of them.
    #[error("the file cannot be read: {0}; a newer release may have written it")]
    Unreadable(String),
}

pub fn damaged(cause: impl ToString) -> StoredError {
    StoredError::Damaged(cause.to_string())
}

/// The error for a chunk that has passed its check, and still makes no sense.
pub fn unreadable(cause: impl ToString) -> StoredError {
    StoredError::Unreadable(cause.to_string())
}
