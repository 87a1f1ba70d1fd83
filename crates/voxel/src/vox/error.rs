//! Refused files.

/// Why a file cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// It is some other kind of file.
    #[error("{0}")]
    Foreign(&'static str),
    /// One of its chunks is damaged, or is past a limit.
    #[error("chunk {chunk} at byte {offset}: {cause}")]
    Chunk {
        /// The chunk's four-letter name.
        chunk: String,
        /// Where the chunk starts in the file.
        offset: usize,
        cause: String,
    },
}
